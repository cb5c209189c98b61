// What the size rules find.

#ifndef CUDA_TIDY_RULES_SIZE_VERDICTS_H
#define CUDA_TIDY_RULES_SIZE_VERDICTS_H

#include "analysis/Observations.h"

namespace cuda_tidy::rules {

struct OverflowingProduct {
  /// One multiplication as written, in each instantiation and expansion in
  /// which it overflows.
  llvm::SmallVector<const clang::Expr *, 1> Instances;
  /// The largest value that survives the way to its use.
  symbolic::Integer Limit;
  analysis::SizeUse::Kind UsedAs;
};

struct ProductsOverflow {
  std::vector<OverflowingProduct> Products;
  /// The local variable that is a factor of them all, if the warning is there.
  const clang::ValueDecl *Root = nullptr;
  /// They already have the widest type that a size can have.
  bool AlreadyWidest = false;
};

struct ValueCut {
  struct Cut {
    /// A cast, a compound assignment, or a library call that accumulates.
    const clang::Expr *Conversion;
    /// Its operand, or what a caller passed for that.
    const clang::Expr *Value;
  };

  llvm::SmallVector<Cut, 1> Cuts;
  symbolic::Integer Limit;
};

} // namespace cuda_tidy::rules

#endif
