// Carries out what a contract says a function or field does.

#ifndef CUDA_TIDY_ANALYSIS_EFFECTS_H
#define CUDA_TIDY_ANALYSIS_EFFECTS_H

#include "analysis/Interpreter.h"

namespace cuda_tidy::analysis {

class ListView;

class Effects {
public:
  /// The value of the call; null if the contract does not fit its arguments.
  static const Value *apply(Interpreter &Running, const kb::Function &Contract,
                            const Call &Made);
  /// A pointer to a new allocation of Count times Each bytes. Count may be
  /// null.
  static const Value *newBuffer(Interpreter &Running, const clang::Expr &Site,
                                const Int *Count, const Int *Each,
                                const Value *Contents,
                                const Int *Pitch = nullptr);

private:
  using Effect = kb::Effect;

  Effects(Interpreter &Running, const kb::Function &Contract, const Call &Made)
      : Running(Running), Mem(Running.Mem), Owner(Running.Owner),
        Terms(Running.Terms), Geometry(*Running.Seen.Geometry),
        Contract(Contract), Made(Made), Type(Made.At->getType()) {}

  // Effects.cpp: roles, results and plain values.
  const Argument *argument(llvm::StringRef Role) const;
  const Value *value(llvm::StringRef Role);
  /// Null if the role is absent, or is an optional that is empty.
  const Int *integer(llvm::StringRef Role);
  std::optional<int64_t> constant(llvm::StringRef Role);
  const Value *give(const Value *Result);
  const Value *give(Condition Result);
  const Value *giveAddress(const Value *Address);
  const Value *opaque() { return Running.opaqueResult(Made, true); }
  const Value *onValues();
  const Value *identity();
  const Value *fields();
  const Int *pick(Effect Which, const Int &First, const Int &Second);
  const Value *extreme();
  const Value *clamp();
  const Value *checkedArithmetic();
  const Value *checkedCast();
  const Value *hardwareCount();

  // MemoryEffects.cpp
  const Value *onMemory();
  const Int *length();
  const Value *allocate();
  const Value *copy();
  const Value *readInput();
  void fillWithInput(const Value *Address, clang::QualType Pointee);
  LaunchShape launchShape();
  const Value *launch();
  Call kernelCall(const Argument &Kernel, const Callable *Target);
  const Value *newDescriptor();
  const Value *setAttribute();

  // ListEffects.cpp
  const Value *onLists();
  const Value *onList(const ListView &List);
  const Value *onOptional();
  const Value *newList();
  const Value *sameLists();
  const Value *productOfAll();
  /// Nothing unless the list is short, and its length known.
  std::optional<llvm::SmallVector<const Int *, 4>>
  items(const Value *List, clang::QualType Element);
  std::optional<llvm::SmallVector<Term, 4>> items(const Value *List);

  // TensorEffects.cpp
  const Value *onTensors();
  const Value *tensorIn(llvm::StringRef Role);
  Condition hasDenseRows(const Tensor &Self);
  const Value *ask(const Tensor &Self);
  const Value *data(const Tensor &Self);
  const Value *dimensions(const Tensor &Self);
  const Value *total(const Tensor &Self);
  const Value *derive(const Tensor *Self);
  bool describeView(Tensor &Draft);
  void describeShape(Tensor &Draft);
  const Value *make(Tensor Draft, Term Format = {});
  Term format();

  Interpreter &Running;
  Memory &Mem;
  Store &Owner;
  symbolic::Algebra &Terms;
  Tensors &Geometry;
  const kb::Function &Contract;
  const Call &Made;
  /// Of the result.
  clang::QualType Type;
};

} // namespace cuda_tidy::analysis

#endif
