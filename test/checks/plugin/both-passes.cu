// Stock clang-tidy gives the same findings in the host pass and the device pass.
// Clang 19 includes a header that CUDA 13 dropped, hence the fallback folder.
// DEFINE: %{cuda} = -xcuda --cuda-path=%cuda -isystem%cuda/include/cccl -Wno-unknown-cuda-version \
// DEFINE:   -idirafter %S/../../../lib/driver/headers/fallback
// RUN: %{plugin} %s -- %{cuda} --cuda-host-only | FileCheck %s --implicit-check-not=warning:
// RUN: %{plugin} %s -- %{cuda} --cuda-device-only --cuda-gpu-arch=sm_80 \
// RUN:   | FileCheck %s --implicit-check-not=warning:
#include <cublas_v2.h>

__global__ void clear(float *x, int cols) {
  // CHECK-DAG: :[[@LINE+1]]:5: warning: {{.*}} [cuda-size-index-overflow]
  x[blockIdx.x * cols] = 0;
}

void run(cublasHandle_t h, float *x, int rows, int cols) {
  clear<<<rows, 1>>>(x, cols);
  // CHECK-DAG: :[[@LINE+1]]:{{[0-9]+}}: warning: {{.*}} [cuda-blas-leading-dimension]
  cublasSgemv(h, CUBLAS_OP_T, rows, cols, x, x, cols, x, 1, x, x, 1);
}
