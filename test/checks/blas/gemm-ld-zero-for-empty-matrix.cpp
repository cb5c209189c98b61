// Leading dimensions are copied from column counts without a floor of one, so a legal empty product
// passes zero and is rejected.
// RUN: %{check}
#include <cublas_v2.h>
#include <algorithm>
#include <utility>

// Packed row-major; either extent may be zero.
struct Dense {
  float *data;
  int shape[2];
};

template <class T> struct GemmFor;
template <> struct GemmFor<float> {
  template <class... Args> cublasStatus_t operator()(Args &&...args) const {
    return cublasSgemm(std::forward<Args>(args)...);
  }
};

namespace bad {
struct Operand {
  int lead = 0;
  void inspect(const Dense &d) { lead = d.shape[1]; }
};

cublasStatus_t dot(cublasHandle_t h, const Dense &x, const Dense &y, Dense &out) {
  int rows = x.shape[0], depth = x.shape[1], cols = y.shape[1];
  Operand ox, oy;
  ox.inspect(x);
  oy.inspect(y);
  const float one = 1, zero = 0;
  return GemmFor<float>{}(h, CUBLAS_OP_N, CUBLAS_OP_N, cols, rows, depth, &one,
                          // CHECK: :[[@LINE+2]]:35: warning: lda is 'oy.lead', and 0 is refused even if A is empty; fails for m=0, k=5, lda=0, oy.lead=0 (kb: {{.*}}) [cuda-blas-leading-dimension]
                          // CHECK: :[[@LINE+1]]:78: warning: ldc is 'cols', and 0 is refused even if C is empty; fails for m=0, n=0, ldc=0, cols=0 (kb: {{.*}}) [cuda-blas-leading-dimension]
                          y.data, oy.lead, x.data, ox.lead, &zero, out.data, cols);
}

cublasStatus_t emptyInputs(cublasHandle_t h) {
  Dense x{nullptr, {0, 5}}, y{nullptr, {5, 0}}, out{nullptr, {0, 0}};
  return dot(h, x, y, out);
}
} // namespace bad

namespace good {
struct Operand {
  int lead = 0;
  void inspect(const Dense &d) { lead = std::max(1, d.shape[1]); }
};

cublasStatus_t dot(cublasHandle_t h, const Dense &x, const Dense &y, Dense &out) {
  int rows = x.shape[0], depth = x.shape[1], cols = y.shape[1];
  Operand ox, oy;
  ox.inspect(x);
  oy.inspect(y);
  const float one = 1, zero = 0;
  return GemmFor<float>{}(h, CUBLAS_OP_N, CUBLAS_OP_N, cols, rows, depth, &one,
                          y.data, oy.lead, x.data, ox.lead, &zero, out.data, std::max(1, cols));
}

cublasStatus_t emptyInputs(cublasHandle_t h) {
  Dense x{nullptr, {0, 5}}, y{nullptr, {5, 0}}, out{nullptr, {0, 0}};
  return dot(h, x, y, out);
}
} // namespace good

// FIXED: y.data, oy.lead > 0 ? oy.lead : 1, x.data, ox.lead, &zero, out.data, cols > 0 ? cols : 1);
// FIX-ON: note note
