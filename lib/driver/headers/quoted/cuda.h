// Keeps a project's own "cuda.h" from clang's CUDA wrapper, which asks for the
// toolkit's by that name. Everyone else gets what they would have got.

#ifdef CUDA_TIDY_WANTS_TOOLKIT_CUDA_H
#include CUDA_TIDY_TOOLKIT_CUDA_H
#else
#include_next "cuda.h"
#endif
