// When only singular values are wanted, ldu and ldv are set to one as LAPACK allows, but cuSOLVER
// still checks them and rejects the call.
// RUN: %{check}
#include <cuda_runtime.h>
#include <cusolverDn.h>
#include <algorithm>
#include <cstdint>

struct Workspace {
  void *device, *host;
  size_t deviceBytes, hostBytes;
  int *info;
};

namespace bad {
void decompose(cusolverDnHandle_t h, cusolverDnParams_t params, bool wantVectors, int64_t m, int64_t n, double *a,
               double *sigma, double **u, double **v, const Workspace &w) {
  const int64_t rank = std::min(m, n);
  *u = *v = nullptr;
  if (wantVectors) {
    cudaMalloc(u, sizeof(double) * m * rank);
    cudaMalloc(v, sizeof(double) * n * rank);
  }
  const int64_t ldu = wantVectors ? m : 1;
  const int64_t ldv = wantVectors ? n : 1;
  double drift;
  cusolverDnXgesvdp(h, params, wantVectors ? CUSOLVER_EIG_MODE_VECTOR : CUSOLVER_EIG_MODE_NOVECTOR, 1, m, n,
                    CUDA_R_64F, a, m, CUDA_R_64F, sigma,
                    // CHECK: :[[@LINE+1]]:37: warning: ldu is 'wantVectors ? m : 1', but U has 'm' rows; fails for m=2, wantVectors=0 (kb: {{.*}}) [cuda-blas-leading-dimension]
                    CUDA_R_64F, *u, ldu,
                    // CHECK: :[[@LINE+1]]:37: warning: ldv is 'wantVectors ? n : 1', but V has 'n' rows; fails for n=2, wantVectors=0 (kb: {{.*}}) [cuda-blas-leading-dimension]
                    CUDA_R_64F, *v, ldv,
                    CUDA_R_64F, w.device, w.deviceBytes, w.host, w.hostBytes, w.info, &drift);
}
} // namespace bad

namespace good {
void decompose(cusolverDnHandle_t h, cusolverDnParams_t params, bool wantVectors, int64_t m, int64_t n, double *a,
               double *sigma, double **u, double **v, const Workspace &w) {
  const int64_t rank = std::min(m, n);
  cudaMalloc(u, sizeof(double) * m * rank);
  cudaMalloc(v, sizeof(double) * n * rank);
  const int64_t ldu = m;
  const int64_t ldv = n;
  double drift;
  cusolverDnXgesvdp(h, params, wantVectors ? CUSOLVER_EIG_MODE_VECTOR : CUSOLVER_EIG_MODE_NOVECTOR, 1, m, n,
                    CUDA_R_64F, a, m, CUDA_R_64F, sigma,
                    CUDA_R_64F, *u, ldu,
                    CUDA_R_64F, *v, ldv,
                    CUDA_R_64F, w.device, w.deviceBytes, w.host, w.hostBytes, w.info, &drift);
}
} // namespace good

// FIXED: const int64_t ldu = m;
// FIXED: const int64_t ldv = n;
// FIX-ON: note note
