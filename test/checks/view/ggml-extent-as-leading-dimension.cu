// The batches are walked by their strides, but the leading dimension is an extent.
// RUN: %{check} -- -isystem %{ggml}/include
// RUN: grep "note: this is taken for the step between the rows of 'a'" %t/found.txt
#include <cublas_v2.h>
#include <ggml.h>

void gram(cublasHandle_t blas, const ggml_tensor *a, const ggml_tensor *like, float *c, int size) {
  GGML_ASSERT(a->nb[0] == sizeof(float) && a->ne[0] == size && like->ne[1] == a->ne[1]);
  GGML_ASSERT(like->ne[2] % a->ne[2] == 0 && like->ne[3] % a->ne[3] == 0);
  const float one = 1;
  for (int64_t outer = 0; outer < like->ne[3]; ++outer)
    for (int64_t inner = 0; inner < like->ne[2]; ++inner) {
      // CHECK: :[[@LINE+1]]:53: warning: some strides of 'a' are passed on, but nothing says that stride 1 is dense; fails for a view with gaps between its elements or rows (kb: {{.*}}) [cuda-view-unchecked]
      const char *bytes = static_cast<const char *>(a->data) + outer % a->ne[3] * a->nb[3] + inner % a->ne[2] * a->nb[2];
      const float *x = reinterpret_cast<const float *>(bytes);
      cublasSgemm(blas, CUBLAS_OP_N, CUBLAS_OP_T, size, size, a->ne[1], &one, x, a->ne[0], x, a->ne[0], &one, c, size);
    }
}
// FIX-ON: words
