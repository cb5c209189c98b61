// Correct: each leading dimension and its operation are derived separately from the same flag, with
// opposite polarity and another enum in between.
// RUN: %{check}
#include <cublas_v2.h>

enum class Use { AsStored, Flipped };

// Row-major operands.
void product(cublasHandle_t h, Use useX, Use useY, int rows, int cols, int depth, const float *x, const float *y,
             float *z) {
  const int leadX = useX == Use::AsStored ? depth : rows;
  int leadY = cols;
  if (useY != Use::AsStored)
    leadY = depth;
  const cublasOperation_t opX = useX != Use::AsStored ? CUBLAS_OP_T : CUBLAS_OP_N;
  const cublasOperation_t opY = useY == Use::AsStored ? CUBLAS_OP_N : CUBLAS_OP_T;
  const float one = 1, zero = 0;
  cublasSgemm(h, opY, opX, cols, rows, depth, &one, y, leadY, x, leadX, &zero, z, cols);
}

// For gemv, m and n describe the stored matrix, so lda does not follow the flag.
void apply(cublasHandle_t h, bool flip, int m, int n, const float *a, const float *x, float *y) {
  const float one = 1, zero = 0;
  cublasSgemv(h, flip ? CUBLAS_OP_T : CUBLAS_OP_N, m, n, &one, a, m, x, 1, &zero, y, 1);
}

// SITES: 2 proven, 0 undecided
