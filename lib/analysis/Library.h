// Tells library code from the user's, and finds the contract of a declaration.

#ifndef CUDA_TIDY_ANALYSIS_LIBRARY_H
#define CUDA_TIDY_ANALYSIS_LIBRARY_H

#include "kb/Contracts.h"
#include "clang/AST/Decl.h"

namespace cuda_tidy::analysis {

/// Without template arguments and inline namespaces, as contracts write it.
std::string contractName(const clang::NamedDecl &Declaration);
/// The names of the parameters, from whichever declarations give them.
llvm::SmallVector<llvm::StringRef, 16>
parameterNames(const clang::FunctionDecl &Function);

class Library {
public:
  struct Contract {
    const kb::Routine *Routine = nullptr;
    const kb::Function *Function = nullptr;
  };

  /// A user's contract that does not fit the declaration it names.
  struct Misfit {
    const clang::NamedDecl *Declaration;
    std::string Place, Parameter;
  };

  Library(const clang::SourceManager &Sources, const kb::Contracts &Known)
      : Known(Known), Sources(Sources) {}

  bool contains(clang::SourceLocation Place);
  bool contains(const clang::Decl &Declaration);
  /// The definition, if it is the user's and parsed.
  const clang::FunctionDecl *bodyOf(const clang::FunctionDecl &Function);

  /// Of a function or a field.
  Contract contractOf(const clang::NamedDecl &Declaration);
  const kb::TensorType *tensorType(clang::QualType Type);
  /// Whether contracts give the class a length.
  bool isList(const clang::RecordDecl &Record);
  bool isHardwareType(clang::QualType Type) const;

  const kb::Contracts &Known;
  std::vector<Misfit> Misfits;

private:
  bool containsFile(clang::FileID File);
  Contract findContract(const clang::NamedDecl &Declaration);

  const clang::SourceManager &Sources;
  llvm::DenseMap<clang::FileID, bool> Files;
  llvm::DenseMap<const clang::Decl *, bool> Lists;
  llvm::DenseMap<const clang::Decl *, Contract> Contracts;
  llvm::DenseMap<const clang::Decl *, const kb::TensorType *> TensorTypes;
};

} // namespace cuda_tidy::analysis

#endif
