#include "shapes.h"

#if defined(FROM_HOST_FLAGS) && __CUDA_ARCH__ == 860
void *grid(int rows, int cols) { return malloc(rows * cols * sizeof(Element)); }
#endif

__global__ void clear(Element *x) { x[threadIdx.x] = 0; }
