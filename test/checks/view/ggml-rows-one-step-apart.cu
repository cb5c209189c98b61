// The kernel takes all rows to be nb[1] apart, also from one matrix to the next.
// RUN: %{check} -- -isystem %{ggml}/include
#include <ggml.h>

__global__ void clear(char *x, int64_t cols, int64_t rows, size_t rowBytes) {
  for (int64_t r = blockIdx.x; r < rows; r += gridDim.x)
    for (int64_t c = threadIdx.x; c < cols; c += blockDim.x) reinterpret_cast<float *>(x + r * rowBytes)[c] = 0;
}

void checked(ggml_tensor *t) {
  GGML_ASSERT(ggml_is_contiguous_1(t));
  clear<<<64, 256>>>(static_cast<char *>(t->data), t->ne[0], ggml_nrows(t), t->nb[1]);
}

void assumed(ggml_tensor *t) {
  GGML_ASSERT(t->nb[0] == sizeof(float));
  // CHECK: :[[@LINE+1]]:42: warning: some strides of 't' are passed on, but nothing says that stride 3 is dense; fails for a view with gaps between its elements or rows (kb: {{.*}}) [cuda-view-unchecked]
  clear<<<64, 256>>>(static_cast<char *>(t->data), t->ne[0], ggml_nrows(t), t->nb[1]);
}

// FIXED: GGML_ASSERT((t->ne[3] <= 1 || t->nb[3] == t->nb[1] * t->ne[1] * t->ne[2]) && (t->ne[2] <= 1 || t->nb[2] == t->nb[1] * t->ne[1]));
// FIX-ON: note
