// ggml counts dimensions from the innermost, and strides in bytes.
// RUN: %{check} -- -isystem %{ggml}/include
#include <ggml.h>

__global__ void clear(char *x, int64_t cols, size_t rowBytes) {
  for (int64_t c = threadIdx.x; c < cols; c += blockDim.x)
    reinterpret_cast<float *>(x + blockIdx.x * rowBytes)[c] = 0;
}

void assumed(ggml_tensor *t) {
  // CHECK: :[[@LINE+1]]:48: warning: 't' is used as dense memory, but nothing says that it is; fails for a view with gaps between its elements or rows (kb: {{.*}}) [cuda-view-unchecked]
  clear<<<t->ne[1], 256>>>(static_cast<char *>(t->data), t->ne[0], t->ne[0] * sizeof(float));
}

void passed(ggml_tensor *t) {
  GGML_ASSERT(t->nb[0] == sizeof(float));
  clear<<<t->ne[1], 256>>>(static_cast<char *>(t->data), t->ne[0], t->nb[1]);
}

void checked(ggml_tensor *t) {
  GGML_ASSERT(ggml_is_contiguous(t));
  clear<<<t->ne[1], 256>>>(static_cast<char *>(t->data), t->ne[0], t->ne[0] * sizeof(float));
}

// FIXED: GGML_ASSERT(ggml_is_contiguous(t));
// FIX-ON: note
