// A traits class picks the routine for the element type, and the call has the wrong lda.
// RUN: %{check}
#include <cublas_v2.h>

template <class T> struct Blas;
template <> struct Blas<float> {
  static constexpr auto gemm = cublasSgemm;
};
constexpr decltype(&cublasSgemm) routines[] = {cublasSgemm};

namespace bad {
void byTraits(cublasHandle_t h, int m, int n, int k, const float *one, const float *a, const float *b, float *c) {
  // CHECK: :[[@LINE+1]]:{{.*}} warning: lda is 'k', but A has 'm' rows; {{.*}} [cuda-blas-leading-dimension]
  Blas<float>::gemm(h, CUBLAS_OP_N, CUBLAS_OP_N, m, n, k, one, a, k, b, k, one, c, m);
}
void byTable(cublasHandle_t h, int m, int n, int k, const float *one, const float *a, const float *b, float *c) {
  // CHECK: :[[@LINE+1]]:{{.*}} warning: lda is 'k', but A has 'm' rows; {{.*}} [cuda-blas-leading-dimension]
  routines[0](h, CUBLAS_OP_N, CUBLAS_OP_N, m, n, k, one, a, k, b, k, one, c, m);
}
} // namespace bad

namespace good {
void byTraits(cublasHandle_t h, int m, int n, int k, const float *one, const float *a, const float *b, float *c) {
  Blas<float>::gemm(h, CUBLAS_OP_N, CUBLAS_OP_N, m, n, k, one, a, m, b, k, one, c, m);
}
} // namespace good
// FIX-ON: note note
