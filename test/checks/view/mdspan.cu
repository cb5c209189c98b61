// Only an mdspan with layout_stride can have gaps.
// RUN: %{check}
#include <cuda/std/mdspan>

using Extents = cuda::std::dextents<int64_t, 2>;
using Strided = cuda::std::mdspan<float, Extents, cuda::std::layout_stride>;

__global__ void clear(float *x, int64_t cols, int64_t rowStep, int64_t colStep) {
  for (int64_t c = threadIdx.x; c < cols; c += blockDim.x) x[blockIdx.x * rowStep + c * colStep] = 0;
}

void assumed(Strided m) {
  // CHECK: :[[@LINE+1]]:31: warning: 'm' is used as dense memory, but nothing says that it is; fails for x[::2, ::2], with sizes [2, 2], strides [8, 2] (kb: {{.*}}) [cuda-view-unchecked]
  clear<<<m.extent(0), 256>>>(m.data_handle(), m.extent(1), m.extent(1), 1);
}

void passed(Strided m) {
  clear<<<m.extent(0), 256>>>(m.data_handle(), m.extent(1), m.stride(0), m.stride(1));
}

void packed(cuda::std::mdspan<float, Extents> m) {
  clear<<<m.extent(0), 256>>>(m.data_handle(), m.extent(1), m.extent(1), 1);
}

// FIXED: #include <stdexcept>
// FIXED: if (!m.is_exhaustive()) throw std::invalid_argument(
// FIX-ON: note
