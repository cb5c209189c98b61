// The operands trade places for row-major data but the transpose flags stay put, so neither leading
// dimension fits and the call fails or mixes up elements.
// RUN: %{check}
#include <cublas_v2.h>

void verify(cublasStatus_t);
struct Buffer {
  float *device;
};

namespace bad {
class Backend {
  cublasHandle_t blas;

public:
  // Row-major: out[rows, units] = in[rows, depth] * weights[units, depth]^T.
  void linear(const Buffer &in, const Buffer &weights, Buffer &out, int rows, int units, int depth) {
    float one = 1, zero = 0;
    verify(cublasSgemm(blas,
                       // CHECK: :[[@LINE+1]]:24: warning: the leading dimensions fit the opposite of transa and transb; fails for units=2, depth=1 (kb: {{.*}}) [cuda-blas-leading-dimension]
                       CUBLAS_OP_N, CUBLAS_OP_T,
                       units, rows, depth, &one,
                       weights.device, depth,
                       in.device, depth, &zero,
                       out.device, units));
  }
};
} // namespace bad

namespace good {
class Backend {
  cublasHandle_t blas;

public:
  // Row-major: out[rows, units] = in[rows, depth] * weights[units, depth]^T.
  void linear(const Buffer &in, const Buffer &weights, Buffer &out, int rows, int units, int depth) {
    float one = 1, zero = 0;
    verify(cublasSgemm(blas,
                       CUBLAS_OP_T, CUBLAS_OP_N,
                       units, rows, depth, &one,
                       weights.device, depth,
                       in.device, depth, &zero,
                       out.device, units));
  }
};
} // namespace good

// FIXED: CUBLAS_OP_T, CUBLAS_OP_N,
// FIX-ON: note
