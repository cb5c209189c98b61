// Correct: all three strides of x are passed, whatever the rank of the table beside it.
// RUN: %{check}
#include <ATen/core/Tensor.h>

void rotate(const float *table, int64_t t0, int64_t t1, int64_t t2, int64_t t3, float *x,
            int64_t x0, int64_t x1, int64_t x2);

void apply(const at::Tensor &table, at::Tensor &x) {
  rotate(table.data_ptr<float>(), table.stride(0), table.stride(1), table.stride(2), table.stride(3),
         x.data_ptr<float>(), x.stride(0), x.stride(1), x.stride(2));
}

// SITES: 2 proven, 0 undecided
