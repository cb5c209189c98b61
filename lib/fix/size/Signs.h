// Tells from its text whether a value can be below zero. In unsigned arithmetic
// such a value wraps, and would wrap to another one in 64 bits.

#ifndef CUDA_TIDY_FIX_SIZE_SIGNS_H
#define CUDA_TIDY_FIX_SIZE_SIGNS_H

#include "fix/size/Stores.h"

namespace cuda_tidy::fix {

enum class Sign {
  NonNegative,
  /// Unless a signed parameter or field is negative.
  IfSizesAre,
  /// It is signed, and comes from memory or from a function.
  Unknown,
  /// Something is subtracted on the way to it.
  Difference,
  /// A negative constant goes into it, or one such as UINT_MAX.
  Negative
};

/// Whether one gives more reason to doubt a value than the other.
bool isWorse(Sign Left, Sign Right);
inline Sign worse(Sign Left, Sign Right) {
  return isWorse(Right, Left) ? Right : Left;
}
/// Whether it may be negative even if no size is.
inline bool mayBeNegative(Sign Its) {
  return Its != Sign::NonNegative && Its != Sign::IfSizesAre;
}

class Signs {
public:
  Signs(const FixContext &Ctx, const Stores &Flow) : Ctx(Ctx), Flow(Flow) {}

  Sign of(const clang::Expr &Value) const;
  Sign of(const clang::ValueDecl &Holder) const;

private:
  Sign of(const clang::BinaryOperator &Op) const;
  Sign ofWhole(const clang::Expr &Part) const;
  Sign afterChanges(const clang::ValueDecl &Holder) const;

  const FixContext &Ctx;
  const Stores &Flow;
  mutable llvm::DenseMap<const clang::ValueDecl *, Sign> Settled;
  /// Only for the current question, since a cycle leaves some of them too low.
  mutable llvm::DenseMap<const clang::ValueDecl *, Sign> Visited;
  mutable unsigned Depth = 0;
};

} // namespace cuda_tidy::fix

#endif
