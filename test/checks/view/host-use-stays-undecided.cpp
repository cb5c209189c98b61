// A caller that checks nothing does not prove a pointer that only a library's host code gets.
// RUN: %{check}
#include <ATen/ATen.h>
#include <numeric>

static int total(const at::Tensor &lengths) {
  const int *first = lengths.data_ptr<int>();
  return std::accumulate(first, first + lengths.numel(), 0);
}

int count(const at::Tensor &lengths) { return total(lengths); }

// SITES: 0 proven, 1 undecided
