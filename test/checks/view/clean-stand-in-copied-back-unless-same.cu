// Correct: the dense stand-in is copied back whenever it is a different tensor, or is returned to
// the caller.
// RUN: %{check}
#include <ATen/core/Tensor.h>
#include <ATen/Dispatch.h>
#include <ATen/ops/empty.h>
#include <ATen/ops/empty_like.h>
#include <ATen/ops/zeros.h>
#include <ATen/ops/zeros_like.h>
#include <cstdint>
#include <optional>
#include <vector>

#define GRID_LOOP(i, n) \
  for (int64_t i = int64_t{blockIdx.x} * blockDim.x + threadIdx.x; i < (n); i += int64_t{gridDim.x} * blockDim.x)

__global__ void clip(float* x, int64_t n) {
  GRID_LOOP(i, n) x[i] = fminf(x[i], 6.f);
}
static void write_back(at::Tensor& target, const at::Tensor& work) {
  if (!work.is_same(target)) target.copy_(work);
}
void clip_(at::Tensor& x) {
  auto work = x.contiguous();
  clip<<<64, 256>>>(work.data_ptr<float>(), work.numel());
  write_back(x, work);
}
std::tuple<at::Tensor, int64_t> clip_consuming(at::Tensor x) {
  auto work = x.contiguous();
  clip<<<64, 256>>>(work.data_ptr<float>(), work.numel());
  return std::make_tuple(work, work.numel());
}

// SITES: 2 proven, 0 undecided
