// A call that makes a tensor from another, or changes one in place.

#ifndef CUDA_TIDY_MODELS_TENSORCALL_H
#define CUDA_TIDY_MODELS_TENSORCALL_H

#include "models/ContractCall.h"

namespace cuda_tidy::models {

class TensorCall : public ContractCall {
public:
  using How = Tensor::Derivation;
  using Shape = llvm::SmallVector<Term, 4>;

  explicit TensorCall(const ContractCall &Use) : ContractCall(Use) {}

  /// Completes a draft. It has its parent's dtype, unless it says otherwise.
  const Tensor *make(Tensor Draft, Term Format = {}) const;
  /// A new handle to a tensor, or to an unknown one for null.
  const Value *hold(const Tensor *Made) const;
  /// The call's result, given what it makes of each tensor that "self" may be.
  /// With the constant "in_place", "self" becomes that.
  const Value *
  transform(llvm::function_ref<const Tensor *(const Tensor &)> Make) const;

  std::optional<int64_t> rankOf(const Tensor &Of) const;
  /// A constant, counted from the start if the rank is known.
  std::optional<int64_t> dimension(llvm::StringRef Role,
                                   const Tensor &Of) const;
  /// The same for one dimension or a list of them. It needs the rank.
  std::optional<llvm::SmallVector<int64_t, 4>> dimensions(llvm::StringRef Role,
                                                          int64_t Rank) const;
  /// The one tensor that plays a role, or null.
  const Tensor *tensor(llvm::StringRef Role) const;
  /// Gives a draft the shape that "size" lists, or that of "model".
  void takeShape(Tensor &Draft) const;
  /// The simplest term for `Test ? Then : Else` on this path.
  Term pick(Condition Test, Term Then, Term Else) const;
  PathCondition path() const { return Mem.Now.Path; }
};

} // namespace cuda_tidy::models

#endif
