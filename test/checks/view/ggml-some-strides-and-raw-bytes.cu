// A kernel that takes some of ggml's strides must not be made to demand all, and a copy of raw
// bytes needs none.
// RUN: %{check} -- -isystem %{ggml}/include
#include <ggml.h>

__global__ void clear(char *x, int64_t cols, size_t rowBytes) {
  for (int64_t c = threadIdx.x; c < cols; c += blockDim.x)
    reinterpret_cast<float *>(x + blockIdx.x * rowBytes)[c] = 0;
}

void rowsOnly(ggml_tensor *t) {
  // CHECK: :[[@LINE+1]]:48: warning: some strides of 't' are passed on, but nothing says that stride 0 is dense; fails for a view with gaps between its elements or rows (kb: {{.*}}) [cuda-view-unchecked]
  clear<<<t->ne[1], 256>>>(static_cast<char *>(t->data), t->ne[0], t->nb[1]);
}

void upload(ggml_tensor *t, const void *bytes, size_t offset, size_t size) {
  cudaMemcpy(static_cast<char *>(t->data) + offset, bytes, size, cudaMemcpyHostToDevice);
}

void save(const ggml_tensor *t, void *bytes) {
  cudaMemcpy(bytes, t->data, ggml_nbytes(t), cudaMemcpyDeviceToHost);
}

void elements(const ggml_tensor *t, float *values) {
  // CHECK: :[[@LINE+1]]:22: warning: 't' is used as dense memory, but nothing says that it is; fails for a view with gaps between its elements or rows (kb: {{.*}}) [cuda-view-unchecked]
  cudaMemcpy(values, t->data, ggml_nelements(t) * sizeof(float), cudaMemcpyDeviceToHost);
}

static void clearAll(ggml_tensor *t) {
  clear<<<t->ne[1], 256>>>(static_cast<char *>(t->data), t->ne[0], t->ne[0] * sizeof(float));
}

void filledByHand(const ggml_tensor *model, void *packed) {
  ggml_tensor slice = *model;
  slice.data = packed;
  slice.nb[0] = sizeof(float);
  slice.nb[1] = slice.ne[0] * sizeof(float);
  clearAll(&slice);
}

// FIXED: GGML_ASSERT(t->ne[0] <= 1 || t->nb[0] == ggml_element_size(t));
// FIXED: GGML_ASSERT(ggml_is_contiguous(t));
// FIX-ON: note note
