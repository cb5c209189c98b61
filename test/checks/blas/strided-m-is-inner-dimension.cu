// The inner dimension is passed as m and ldc, so when width exceeds keys each batch reads beyond
// its key block and overwrites its neighbour's scores.
// RUN: %{check}
#include <cublas_v2.h>

namespace bad {
// Row-major: query is groups x 1 x width, table is groups x keys x width, scores is groups x keys.
void score(cublasHandle_t h, const float *query, const float *table, float *scores, int groups, int keys,
           int width) {
  long long queryGap = width;
  long long tableGap = static_cast<long long>(keys) * width;
  long long scoreGap = keys;
  float one = 1, zero = 0;
  cublasSgemmStridedBatched(h, CUBLAS_OP_T, CUBLAS_OP_N,
                            // CHECK: :[[@LINE+1]]:29: warning: the operands do not have the shape given by m; fails for m=64, n=1, ldc=64, strideC=20, batchCount=8 (kb: {{.*}}) [cuda-blas-leading-dimension]
                            width, 1, width,
                            &one,
                            table, width, tableGap,
                            query, width, queryGap,
                            &zero,
                            scores, width, scoreGap,
                            groups);
}

void scoreShortContext(cublasHandle_t h, const float *query, const float *table, float *scores) {
  score(h, query, table, scores, 8, 20, 64);
}
} // namespace bad

namespace good {
// Row-major: query is groups x 1 x width, table is groups x keys x width, scores is groups x keys.
void score(cublasHandle_t h, const float *query, const float *table, float *scores, int groups, int keys,
           int width) {
  long long queryGap = width;
  long long tableGap = static_cast<long long>(keys) * width;
  long long scoreGap = keys;
  float one = 1, zero = 0;
  cublasSgemmStridedBatched(h, CUBLAS_OP_T, CUBLAS_OP_N,
                            keys, 1, width,
                            &one,
                            table, width, tableGap,
                            query, width, queryGap,
                            &zero,
                            scores, keys, scoreGap,
                            groups);
}

void scoreShortContext(cublasHandle_t h, const float *query, const float *table, float *scores) {
  score(h, query, table, scores, 8, 20, 64);
}
} // namespace good

// FIXED: keys, 1, width,
// FIXED: scores, keys, scoreGap,
// FIX-ON: note
