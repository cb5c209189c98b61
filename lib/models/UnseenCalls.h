// What is assumed of a call that is neither followed nor covered by a contract.

#ifndef CUDA_TIDY_MODELS_UNSEENCALLS_H
#define CUDA_TIDY_MODELS_UNSEENCALLS_H

#include "models/ModelContext.h"

namespace cuda_tidy::models {

const Value *callUnseen(ModelContext &Ctx, const Call &Use);
const Value *unseenResult(ModelContext &Ctx, const Call &Use, bool IsLibrary);
/// Makes unknown what a callee could store through an argument.
void havocWritable(Memory &Mem, const Argument &Given);
/// Runs a lambda that a library is given, and may call.
void runCallback(Machine &Running, const Callable &Callback, const Call &Use);
/// Makes an object that is passed by reference unknown; a tensor, for all who
/// hold it.
void forget(Machine &Running, const Argument &Given, const Node &Changer);

} // namespace cuda_tidy::models

#endif
