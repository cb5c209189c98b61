// A copy of a slice has no gaps, and a result like a tensor keeps its unit inner stride.

// RUN: %{check}

#include <ATen/ATen.h>

void use(const void *cells, int64_t rows, int64_t columns);
void use(const void *cells, int64_t first, int64_t second, int64_t third);

void other_dtype(const at::Tensor &x) {
  TORCH_CHECK(x.dim() == 2 && x.is_contiguous() && x.scalar_type() == at::kHalf);
  const at::Tensor y = x.narrow(1, 0, 4).to(at::kFloat);
  use(y.data_ptr(), y.size(0), y.size(1));
}

void other_device(const at::Tensor &x) {
  TORCH_CHECK(x.dim() == 2 && x.is_contiguous());
  const at::Tensor y = x.narrow(1, 0, 4).to(at::kCUDA);
  use(y.data_ptr(), y.size(0), y.size(1));
}

at::Tensor like(const at::Tensor &x) {
  TORCH_CHECK(x.dim() == 3 && x.stride(2) == 1);
  const at::Tensor y = at::empty_like(x);
  use(y.data_ptr(), y.stride(0), y.stride(1), y.size(2));
  return y;
}

void moved_at_any_rank(const at::Tensor &x) {
  TORCH_CHECK(x.is_contiguous());
  const at::Tensor y = x.movedim(0, -1).movedim(-1, 0);
  use(y.data_ptr(), y.size(0), y.size(1));
}

// SITES: 3 proven, 1 undecided
