// Records the pointers into tensors and padded rows that leave the host code,
// and the integers that go with them.

#ifndef CUDA_TIDY_MODELS_MEMORYUSES_H
#define CUDA_TIDY_MODELS_MEMORYUSES_H

#include "models/ModelContext.h"

namespace cuda_tidy::models {

MemoryUse beginUse(ModelContext &Ctx, MemoryUse::Kind By, const Call &Use);
/// Adds what a value holds, or points to.
void gather(ModelContext &Ctx, MemoryUse &Into, const Value *Any,
            MemoryUse::Access Does, unsigned Depth = 0);
void finishUse(ModelContext &Ctx, MemoryUse Gathered);
/// All three, for a function that is not followed.
void useArguments(ModelContext &Ctx, MemoryUse::Kind By, const Call &Use);
/// Those that outlive the trace's root, in its result or its object.
void noteKeptPointers(ModelContext &Ctx, const Value *Result);

/// Whether a tensor's memory is that of a dense copy which nothing holds.
bool dangles(Machine &Running, const Tensor &Used);

/// What each active call could name here, for the fixes.
std::vector<Named> namesInScope(Machine &Running);

inline bool isReadOnly(const Argument &Given) {
  return Given.Type->isPointer() && Given.Type->pointee().IsConst;
}

} // namespace cuda_tidy::models

#endif
