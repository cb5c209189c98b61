// Runs the interpreter with all that contracts say of libraries.

#ifndef CUDA_TIDY_MODELS_LIBRARYMODELS_H
#define CUDA_TIDY_MODELS_LIBRARYMODELS_H

#include "interp/Machine.h"
#include "models/Library.h"

namespace cuda_tidy::models {

std::unique_ptr<domain::FunctionTrace> makeTrace(interp::Unit &Shared,
                                                 const Library &Libraries,
                                                 const ir::Function &Root,
                                                 domain::Scenario Plan = {});

} // namespace cuda_tidy::models

#endif
