// A constructor keeps a caller's tensor as it is, and a method uses it as dense memory.

// RUN: %{check}

#include <ATen/core/Tensor.h>

__global__ void look_up(const float *table, const float *bias, float *out) {
  out[threadIdx.x] = table[threadIdx.x] + bias[threadIdx.x];
}

class Embedding {
public:
  Embedding(at::Tensor table, const at::Tensor &bias) : table_(std::move(table)), bias_(bias.contiguous()) {}
  void forward(float *out) const;

private:
  at::Tensor table_, bias_;
};

void Embedding::forward(float *out) const {
  // CHECK: :[[@LINE+1]]:{{.*}} warning: 'table_' is used as dense memory, but nothing says that it is; fails for x[::2], with sizes [2], strides [2] {{.*}} [cuda-view-unchecked]
  look_up<<<1, 32>>>(table_.data_ptr<float>(), bias_.data_ptr<float>(), out);
}

// FIXED: look_up<<<1, 32>>>(table_.contiguous().data_ptr<float>(), bias_.data_ptr<float>(), out);
// FIX-ON: note
