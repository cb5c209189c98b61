// The benchmark's small file: one kernel and its launcher, as in an extension.
#include <ATen/ATen.h>

__global__ void scaleRows(const float *in, const float *scale, float *out,
                          int rows, int cols) {
  int row = blockIdx.x;
  for (int col = threadIdx.x; col < cols; col += blockDim.x)
    out[row * cols + col] = in[row * cols + col] * scale[row];
}

at::Tensor scale_rows(const at::Tensor &input, const at::Tensor &scale) {
  TORCH_CHECK(input.dim() == 2 && scale.is_contiguous());
  at::Tensor flipped = input.transpose(0, 1);
  at::Tensor out = at::empty(flipped.sizes(), input.options());
  int rows = flipped.size(0), cols = flipped.size(1);
  scaleRows<<<rows, 256>>>(flipped.data_ptr<float>(), scale.data_ptr<float>(),
                           out.data_ptr<float>(), rows, cols);
  return out;
}
