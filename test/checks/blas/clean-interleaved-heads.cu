// Correct: heads are interleaved inside each token, so the batch stride is far smaller than ld * n
// and the outputs still do not overlap.
// RUN: %{check}
#include <cublas_v2.h>

constexpr int kHeads = 12, kDim = 32, kModel = kHeads * kDim;

// Row-major: q, k, v and out are [tokens, heads, dim]; scores is [heads, tokens, tokens].
void attention(cublasHandle_t h, const float *q, const float *k, const float *v, float *scores, float *out,
               int tokens) {
  const float one = 1, zero = 0;
  const long long plane = static_cast<long long>(tokens) * tokens;
  cublasSgemmStridedBatched(h, CUBLAS_OP_T, CUBLAS_OP_N, tokens, tokens, kDim, &one, k, kModel, kDim,
                            q, kModel, kDim, &zero, scores, tokens, plane, kHeads);
  cublasSgemmStridedBatched(h, CUBLAS_OP_N, CUBLAS_OP_N, kDim, tokens, tokens, &one, v, kModel, kDim,
                            scores, tokens, plane, &zero, out, kModel, kDim, kHeads);
}

// SITES: 2 proven, 0 undecided
