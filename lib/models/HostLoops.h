// Records where host code steps through a tensor's memory itself.

#ifndef CUDA_TIDY_MODELS_HOSTLOOPS_H
#define CUDA_TIDY_MODELS_HOSTLOOPS_H

#include "models/ModelContext.h"

namespace cuda_tidy::models {

/// Element is a subscript or a dereference, and gave Address.
void noteHostAccess(ModelContext &Ctx, const Node &Element,
                    const Value *Address);

} // namespace cuda_tidy::models

#endif
