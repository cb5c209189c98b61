// A double-complex vector is allocated with sizeof(double), so the copy runs past its end.
// RUN: %{check}
#include <cublas_v2.h>
#include <cuda_runtime.h>

// namespace bad
cuDoubleComplex *snapshot_bad(cublasHandle_t h, const cuDoubleComplex *psi, int sites) {
  cuDoubleComplex *saved = NULL;
  if (cudaMalloc((void **)&saved, sites * sizeof(double)) != cudaSuccess) return NULL;
  // CHECK: :[[@LINE+1]]:33: warning: the call reaches 16 bytes into y, whose allocation has 8; fails for sites=1 (kb: {{.*}}) [cuda-blas-buffer-extent]
  cublasZcopy(h, sites, psi, 1, saved, 1);
  return saved;
}

// namespace good
cuDoubleComplex *snapshot_good(cublasHandle_t h, const cuDoubleComplex *psi, int sites) {
  cuDoubleComplex *saved = NULL;
  if (cudaMalloc((void **)&saved, sites * sizeof(*saved)) != cudaSuccess) return NULL;
  cublasZcopy(h, sites, psi, 1, saved, 1);
  return saved;
}

// FIXED: if (cudaMalloc((void **)&saved, sites * sizeof(cuDoubleComplex)) != cudaSuccess) return NULL;
// FIX-ON: note
