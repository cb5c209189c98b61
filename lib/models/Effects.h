// Carries out what a contract says a function or field does. kb/Effects.def
// puts each effect in one of these groups.

#ifndef CUDA_TIDY_MODELS_EFFECTS_H
#define CUDA_TIDY_MODELS_EFFECTS_H

#include "models/ContractCall.h"

namespace cuda_tidy::models {

// These give the value of the call, or null if the contract does not fit its
// arguments.
const Value *applyToValues(const ContractCall &Use);
const Value *applyToTuples(const ContractCall &Use);
const Value *applyToMemory(const ContractCall &Use);
const Value *applyToSmartPointers(const ContractCall &Use);
const Value *applyToLists(const ContractCall &Use);
const Value *applyToRanges(const ContractCall &Use);
const Value *applyToOptionals(const ContractCall &Use);
const Value *applyToTensorQuestions(const ContractCall &Use);
const Value *applyToTensorMakers(const ContractCall &Use);
const Value *applyToTensorViews(const ContractCall &Use);
const Value *applyToTensorShapes(const ContractCall &Use);
const Value *applyToLaunches(const ContractCall &Use);

/// The object that a library builds from forwarded arguments. Null unless just
/// one constructor fits them.
const Value *constructFrom(const ContractCall &Use, const ir::Type &Built,
                           llvm::ArrayRef<Argument> Given);

/// A pointer to a new allocation of Count times Each bytes. Count may be null.
const Value *newBuffer(Machine &Running, const Node &Site, const Int *Count,
                       const Int *Each, const Value *Contents,
                       const Int *Pitch = nullptr);

} // namespace cuda_tidy::models

#endif
