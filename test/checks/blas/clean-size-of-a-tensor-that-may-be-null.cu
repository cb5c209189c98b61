// The 0 stands for a null pointer, and this one has been dereferenced.
// RUN: %{check} -- -isystem %{ggml}/include
#include <cublas_v2.h>
#include <ggml.h>

void square(cublasHandle_t blas, const float *a, ggml_tensor *out, int depth) {
  GGML_ASSERT(ggml_is_contiguous(out));
  const int64_t rows = out ? out->ne[0] : 0;
  const float one = 1, zero = 0;
  cublasSgemm(blas, CUBLAS_OP_T, CUBLAS_OP_N, rows, rows, depth, &one, a, depth, a, depth, &zero,
              static_cast<float *>(out->data), rows);
}

// SITES: 2 proven, 0 undecided
