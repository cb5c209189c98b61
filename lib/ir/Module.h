// The user's code of one translation unit, and the declarations that it names.

#ifndef CUDA_TIDY_IR_MODULE_H
#define CUDA_TIDY_IR_MODULE_H

#include "ir/Node.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/Support/StringSaver.h"
#include <deque>
#include <memory>
#include <unordered_map>

namespace cuda_tidy::ir {

/// Tells what the user wrote. Few nodes are ever quoted, and spelling them all
/// would cost more than analysing them, so a module asks when it needs to know.
class Speller {
public:
  virtual ~Speller() = default;
  virtual Extent extentOf(const Node &Written) = 0;
  virtual Spelling spellingOf(const Node &Written) = 0;
  /// The name by which other modules know a function or a global.
  virtual std::string keyOf(const Declaration &Named) = 0;
  /// Empty for a class that no other file can have.
  virtual std::string keyOf(const Class &Named) = 0;
};

class Module {
public:
  /// The types that contracts speak of.
  struct BuiltinTypes {
    const Type *Bool = &NoType, *Int64 = &NoType, *Size = &NoType,
               *Address = &NoType;

    static auto fields(auto &B) {
      return std::tie(B.Bool, B.Int64, B.Size, B.Address);
    }
  };

  Module() = default;
  Module(const Module &) = delete;

  // Each new part gets the next Id of its kind.
  Type &addType();
  Class &addClass();
  Variable &addVariable();
  Function &addFunction();
  Node &addNode();
  /// Makes a node the parent of its operands, unless it only refers to them.
  void setOperands(Node &Of, llvm::ArrayRef<const Node *> Operands);
  llvm::ArrayRef<const Node *> save(llvm::ArrayRef<const Node *> Operands);
  llvm::StringRef save(llvm::StringRef Text) { return Names.save(Text); }

  const Extent &extentOf(const Node &Written) const;
  const Spelling &spellingOf(const Node &Written) const;
  /// The USR of a declaration or a class.
  std::string keyOf(const auto &Named) const { return Source->keyOf(Named); }
  bool isImported(Place At) const {
    return !Files[At.File].ImportedFrom.empty();
  }
  /// In the order in which the compiler reads them. False if one is nowhere.
  bool isBefore(Place Left, Place Right) const;

  /// The functions that are analysed: each instantiation of a template, or its
  /// pattern if it has none. A lambda is a part of the function around it. The
  /// initialiser of a global or a field is the body of a function of its name.
  std::vector<const Function *> Roots;
  BuiltinTypes Builtin;
  /// The first stands for nowhere.
  std::vector<SourceFile> Files{1};
  std::deque<Type> Types;
  std::deque<Class> Classes;
  std::deque<Variable> Variables;
  std::deque<Function> Functions;
  std::deque<Node> Nodes;
  std::unique_ptr<Speller> Source;

private:
  llvm::BumpPtrAllocator Bytes;
  llvm::UniqueStringSaver Names{Bytes};
  mutable std::unordered_map<uint32_t, Extent> Extents;
  mutable std::unordered_map<uint32_t, Spelling> Spellings;
};

} // namespace cuda_tidy::ir

#endif
