// Finds all that one written argument is used for, in every instantiation and
// through every wrapper, since an edit of it reaches them all.

#ifndef CUDA_TIDY_FIX_BLAS_ARGUMENTUSES_H
#define CUDA_TIDY_FIX_BLAS_ARGUMENTUSES_H

#include "fix/FixContext.h"
#include "rules/Forwarding.h"

namespace cuda_tidy::fix {

class ArgumentUses {
public:
  struct Use {
    rules::CallSite Site;
    /// The argument, by its name in the contract.
    llvm::StringRef Name;
    /// From the routine's call out to the function that the run started in.
    llvm::SmallVector<rules::Spelled, 2> Chain;
  };

  explicit ArgumentUses(const FixContext &Ctx);

  /// The arguments of BLAS calls that are this text, or are passed on from it.
  llvm::ArrayRef<Use> of(const clang::Expr &Written) const;
  /// Whether a wrapper also counts up to its parameter, or hands it to other
  /// code than BLAS.
  bool hasOtherMeaning(const clang::ParmVarDecl &Parameter) const;

private:
  const FixContext &Ctx;
  llvm::DenseMap<clang::SourceLocation, std::vector<Use>> ByPlace;
};

} // namespace cuda_tidy::fix

#endif
