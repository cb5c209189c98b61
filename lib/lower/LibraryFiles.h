// Tells library code from the user's.

#ifndef CUDA_TIDY_LOWER_LIBRARYFILES_H
#define CUDA_TIDY_LOWER_LIBRARYFILES_H

#include "kb/Contracts.h"
#include "clang/AST/Decl.h"

namespace cuda_tidy::lower {

/// Without template arguments and inline namespaces, as contracts write it.
std::string contractName(const clang::NamedDecl &Declaration);
/// The names of the parameters, from whichever declarations give them.
llvm::SmallVector<llvm::StringRef, 16>
parameterNames(const clang::FunctionDecl &Function);

class LibraryFiles {
public:
  LibraryFiles(const clang::SourceManager &Sources,
               const kb::Contracts &Contracts)
      : Contracts(Contracts), Sources(Sources) {}

  bool contains(clang::SourceLocation Place) const;
  bool contains(const clang::Decl &Declaration) const;
  /// The definition, if it is the user's and parsed.
  const clang::FunctionDecl *bodyOf(const clang::FunctionDecl &Function) const;

  const kb::Contracts &Contracts;

private:
  bool containsFile(clang::FileID File) const;

  const clang::SourceManager &Sources;
  mutable llvm::DenseMap<clang::FileID, bool> Files;
};

} // namespace cuda_tidy::lower

#endif
