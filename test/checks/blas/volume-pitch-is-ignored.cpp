// cudaMalloc3D pads each row, as cudaMallocPitch does.
// RUN: %{check}
#include <cublas_v2.h>
#include <cuda_runtime.h>

void slice(cublasHandle_t h, int width, int height, const float *x, float *y, const float *s) {
  cudaPitchedPtr volume;
  cudaMalloc3D(&volume, make_cudaExtent(sizeof(float) * width, height, 4));
  // CHECK: :[[@LINE+1]]:{{.*}} warning: lda is 'width', but A was allocated with padded rows; fails for width=1, height=2 {{.*}} [cuda-blas-leading-dimension]
  cublasSgemv(h, CUBLAS_OP_N, width, height, s, (float *)volume.ptr, width, x, 1, s, y, 1);
  cublasSgemv(h, CUBLAS_OP_N, width, height, s, (float *)volume.ptr, volume.pitch / sizeof(float), x, 1, s, y, 1);
}

// FIXED: cublasSgemv(h, CUBLAS_OP_N, width, height, s, (float *)volume.ptr, volume.pitch / sizeof(float), x, 1, s, y, 1);
// FIX-ON: note
