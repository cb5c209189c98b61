// Records where host code steps through a tensor's memory itself.

#ifndef CUDA_TIDY_MODELS_HOSTLOOPS_H
#define CUDA_TIDY_MODELS_HOSTLOOPS_H

#include "models/ModelContext.h"

namespace cuda_tidy::models {

/// Element is a subscript or a dereference, and gave Address.
void noteHostAccess(ModelContext &Ctx, const Node &Element,
                    const Value *Address);

/// For a library's function. Two pointers into one tensor, side by side, are a
/// range that it walks, as std::sort does.
void noteHostRange(ModelContext &Ctx, const Call &Use);

} // namespace cuda_tidy::models

#endif
