// A DLPack tensor is dense only if its strides are absent or packed.
// RUN: %{check}
#include <dlpack/dlpack.h>

__global__ void twice(float *x, int64_t n) {
  for (int64_t i = threadIdx.x; i < n; i += blockDim.x) x[i] *= 2;
}

bool unchecked(const DLTensor *t) {
  if (t->ndim != 1) return false;
  // CHECK: :[[@LINE+1]]:42: warning: 't' is used as dense memory, but nothing says that it is; fails for x[::2], with sizes [2], strides [2] (kb: {{.*}}) [cuda-view-unchecked]
  twice<<<1, 256>>>(static_cast<float *>(t->data), t->shape[0]);
  return true;
}

bool checked(const DLTensor *t) {
  if (t->ndim != 1 || (t->strides && t->strides[0] != 1)) return false;
  twice<<<1, 256>>>(static_cast<float *>(t->data), t->shape[0]);
  return true;
}
// FIX-ON: words
