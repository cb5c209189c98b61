// The step through a view may be worked out by hand, or come from another view of its memory.

// RUN: %{check}

#include <ATen/ATen.h>

void flat(const float *cells, long count);
void rows(const float *cells, long count, long length, long step);

void add_to_diagonal(at::Tensor a) {
  TORCH_CHECK(a.dim() == 2 && a.is_contiguous() && a.size(0) == a.size(1));
  float *cells = a.diagonal().data_ptr<float>();
  const long n = a.size(0);
  for (long i = 0; i < n; ++i)
    cells[i * (n + 1)] += 1;
}

void as_rows(at::Tensor x) {
  TORCH_CHECK(x.dim() == 3 && x.stride(-1) == 1);
  const auto table = x.view({-1, x.size(-1)});
  rows(x.data_ptr<float>(), table.size(0), table.size(1), table.stride(0));
}

void parts_of_single_rows(at::Tensor x) {
  TORCH_CHECK(x.dim() == 2 && x.is_contiguous());
  for (const auto &row : x.split(1, 0))
    for (const auto &part : row.chunk(3, 1))
      flat(part.data_ptr<float>(), part.numel());
}

class Linear {
public:
  explicit Linear(at::Tensor weight) {
    TORCH_CHECK(weight.dim() == 2);
    transposed = weight.contiguous().t();
  }
  void upload() {
    const auto weight = transposed.t();
    flat(weight.data_ptr<float>(), weight.numel());
  }

private:
  at::Tensor transposed;
};

// SITES: 2 proven, 2 undecided
