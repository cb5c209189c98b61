// The state that lowering shares: which part of the IR stands for which part of
// the syntax, and what is still to be lowered.

#ifndef CUDA_TIDY_LOWER_LOWERING_H
#define CUDA_TIDY_LOWER_LOWERING_H

#include "lower/LoweredUnit.h"
#include "lower/TestedResults.h"
#include "clang/AST/TypeOrdering.h"

namespace cuda_tidy::lower {

class Lowering {
public:
  Lowering(LoweredUnit &Unit, const ErasedAsserts &Asserts);

  ir::Node &node(ir::Opcode Op, const clang::Stmt &From,
                 llvm::ArrayRef<const ir::Node *> Operands = {},
                 const ir::Declaration *Named = nullptr);
  ir::Place place(clang::SourceLocation At);
  /// The file of an imported place is read when it is first asked for.
  clang::SourceLocation location(ir::Place At);

  /// Bodies, initialisers and the members of classes wait until the part that
  /// named them is done. So the stack stays as shallow as one function is deep.
  void later(std::function<void()> Job) { Waiting.push_back(std::move(Job)); }
  void finish();

  LoweredUnit &Unit;
  ir::Module &Code;
  clang::ASTContext &Context;
  const ErasedAsserts &Asserts;
  TestedResults Results;

  llvm::DenseMap<clang::QualType, const ir::Type *> Types;
  llvm::DenseMap<const clang::Decl *, const ir::Class *> Classes;
  /// By their first declaration.
  llvm::DenseMap<const clang::Decl *, ir::Declaration *> Declarations;
  llvm::StringMap<const ir::Variable *> UnresolvedNames;
  /// Expressions that more than one node refers to.
  llvm::DenseMap<const clang::Expr *, const ir::Node *> Shared;

  // By Id.
  std::vector<const clang::Stmt *> NodeSyntax;
  std::vector<const clang::ValueDecl *> VariableSyntax;
  std::vector<const clang::FunctionDecl *> FunctionSyntax;
  std::vector<const clang::RecordDecl *> ClassSyntax;

  /// The function whose nodes are being made, as Node::In has it.
  const ir::Function *Inside = nullptr;
  /// How many nodes enclose the one that is being made.
  unsigned Depth = 0;

private:
  uint32_t fileIndex(clang::FileID File);
  clang::SourceLocation importedLocation(ir::Place At);

  llvm::DenseMap<clang::FileID, uint32_t> FileIndices;
  std::vector<clang::FileID> Files{clang::FileID()};
  llvm::StringMap<clang::FileID> ImportedFiles;
  std::deque<std::function<void()>> Waiting;
};

/// What lies deeper is left out, to spare the stack. The interpreter gives up
/// sooner, and says so.
constexpr unsigned MaxDepth = 1000;

} // namespace cuda_tidy::lower

#endif
