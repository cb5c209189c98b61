// The conditional that picks ldb from the transpose flag has its arms the wrong way round.
// RUN: %{check}
#include <cublas_v2.h>
#include <cstdint>
enum class Trans { No, Yes };
constexpr cublasOperation_t to_op(Trans t) {
  switch (t) {
    case Trans::Yes: return CUBLAS_OP_T;
    default: return CUBLAS_OP_N;
  }
}

namespace bad {
void gemm(cublasHandle_t h, Trans ta, Trans tb, int64_t m, int64_t n, int64_t k, float alpha, const float *a, const float *b, float beta, float *c) {
  const int64_t lda = ta == Trans::No ? m : k;
  const int64_t ldb = tb == Trans::No ? n : k;
  // CHECK: :[[@LINE+1]]:71: warning: ldb is 'tb == Trans::No ? n : k', but B has 'to_op(tb) == CUBLAS_OP_N ? k : n' rows; fails for k=2, n=1, tb=0 (kb: {{.*}}) [cuda-blas-leading-dimension]
  cublasSgemm_64(h, to_op(ta), to_op(tb), m, n, k, &alpha, a, lda, b, ldb, &beta, c, m);
}
}  // namespace bad

namespace good {
void gemm(cublasHandle_t h, Trans ta, Trans tb, int64_t m, int64_t n, int64_t k, float alpha, const float *a, const float *b, float beta, float *c) {
  const int64_t lda = ta == Trans::No ? m : k;
  const int64_t ldb = tb == Trans::No ? k : n;
  cublasSgemm_64(h, to_op(ta), to_op(tb), m, n, k, &alpha, a, lda, b, ldb, &beta, c, m);
}
}  // namespace good

// FIXED: const int64_t ldb = to_op(tb) == CUBLAS_OP_N ? k : n;
// FIX-ON: note
