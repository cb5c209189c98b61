// A guard that refuses sizes whose product does not fit a type.

#ifndef CUDA_TIDY_FIX_SIZE_RANGECHECK_H
#define CUDA_TIDY_FIX_SIZE_RANGECHECK_H

#include "fix/Guard.h"
#include "fix/size/Syntax.h"

namespace cuda_tidy::fix {

/// A product that a warning is about, as syntax.
struct WrittenProduct {
  const rules::OverflowingProduct &Verdict;
  llvm::SmallVector<const clang::Expr *, 1> Instances;
};

struct RangeCheck {
  struct Factor {
    /// Ready to be an operand.
    std::string Text;
    /// What the text repeats; null for a number.
    const clang::Expr *Source = nullptr;
    std::optional<Integer> Constant;
  };
  using Product = llvm::SmallVector<Factor, 4>;

  /// Whether passing this check implies passing the other.
  bool implies(const RangeCheck &Other) const;
  /// Invalid if a factor cannot be evaluated a second time, or not there.
  Patch patch(const FixContext &Ctx) const;

  /// The check goes before the statement around this.
  const clang::Expr *Before;
  /// It is the sum of these that has to fit.
  llvm::SmallVector<Product, 1> Sum;
  Integer Limit;
};

/// Adds the factors of an expression. A variable that only names a 32-bit
/// product stands for that product's factors.
void addFactors(const FixContext &Ctx, const clang::Expr &Value,
                RangeCheck::Product &Into);
/// Refuses a 64-bit value above Limit.
Patch guardValue(const FixContext &Ctx, const clang::Expr &Value,
                 Integer Limit);
/// Whether no variable in an expression is assigned to after it is declared.
/// InMemoryToo also rules out all that a call or a store could change.
bool isUnchanging(const FixContext &Ctx, const clang::Stmt &Value,
                  bool InMemoryToo);

} // namespace cuda_tidy::fix

#endif
