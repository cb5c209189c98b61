// One call of a function that has a contract: its arguments by their roles, and
// the forms that its result can take.

#ifndef CUDA_TIDY_MODELS_CONTRACTCALL_H
#define CUDA_TIDY_MODELS_CONTRACTCALL_H

#include "models/ModelContext.h"

namespace cuda_tidy::models {

class ContractCall {
public:
  using Effect = kb::Effect;

  ContractCall(ModelContext &Ctx, const kb::Function &Contract, const Call &Use)
      : Ctx(Ctx), Running(Ctx.Running), Mem(Running.Mem), Terms(Running.Terms),
        Geometry(Running.Trace.Geometry), Contract(Contract), Use(Use),
        Type(*Use.At->Type) {}

  // These give null if the role is absent.
  const Argument *argument(llvm::StringRef Role) const;
  const Value *value(llvm::StringRef Role) const;
  /// Also null for an optional that is empty.
  const Int *integer(llvm::StringRef Role) const;
  const Int *integerIn(const Value *Passed, const ir::Type &As) const;
  std::optional<int64_t> constant(llvm::StringRef Role) const;
  /// The tensor, also if a pointer to it is passed.
  const Value *tensorIn(llvm::StringRef Role) const;
  /// The memory format that the call asks for, itself or through its options.
  Term format() const;
  /// The dtype that an argument names, itself or through options. Null if none
  /// does.
  Term dtype() const;
  /// Whether a type is an enum of dtypes. If so, the tensors get to know them.
  bool learnDtypes(const ir::Type &Enum) const;
  /// Nothing unless the list is short, and its length known.
  std::optional<llvm::SmallVector<const Int *, 4>>
  items(const Value *List, const ir::Type &Element) const;
  /// The same for a list of sizes.
  std::optional<llvm::SmallVector<Term, 4>> items(const Value *List) const;

  /// Null stays null.
  const Value *give(const Value *Result) const;
  const Value *give(Condition Result) const;
  const Value *giveAddress(const Value *Address) const;
  const Value *giveUnknown() const;
  /// Answers for each tensor that a value may be. Null if it is none.
  const Value *forEachTensor(
      const Value *Self,
      llvm::function_ref<const Value *(const TensorValue &)> Answer) const;

  ModelContext &Ctx;
  Machine &Running;
  Memory &Mem;
  symbolic::Algebra &Terms;
  Tensors &Geometry;
  const kb::Function &Contract;
  const Call &Use;
  /// Of the result.
  const ir::Type &Type;
};

} // namespace cuda_tidy::models

#endif
