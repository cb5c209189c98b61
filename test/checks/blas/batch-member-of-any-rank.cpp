// An offset by whole shapes is no block of a larger matrix. The leading dimension is the operand's own, so no edit replaces it.
// RUN: %{check}
#include <cblas.h>

struct Tensor {
  float *member(unsigned index) const {
    size_t each = 1;
    for (unsigned i = 0; i < rank; ++i)
      each *= sizes[i];
    return data + index * each;
  }
  unsigned sizes[7], rank, batch;
  float *data;
};

void gradient(const Tensor &a, const Tensor &b, Tensor &c) {
  for (unsigned i = 0; i < c.batch; ++i)
    // CHECK: :[[@LINE+1]]:112: warning: lda is 'a.sizes[0]', but A has 'c.sizes[0]' rows; fails for c.sizes[0]=2, a.sizes[0]=1 {{.*}} [cuda-blas-leading-dimension]
    cblas_sgemm(CblasColMajor, CblasNoTrans, CblasNoTrans, c.sizes[0], c.sizes[1], a.sizes[0], 1, a.member(i), a.sizes[0],
                b.member(i), b.sizes[0], 1, c.member(i), c.sizes[0]);
}

// FIX-ON: words
