// A value of which nothing is known may be the pitch, but only if the kernel steps by it.
// RUN: %{check}
#include <cuda_runtime.h>

cudaTextureObject_t bindTexture();
unsigned short elementsPerRow(size_t pitch);

__global__ void sample(float *out, unsigned short step, cudaTextureObject_t from) {
  out[threadIdx.y * step + threadIdx.x] = tex2D<float>(from, threadIdx.x, threadIdx.y);
}

void flat(unsigned short width) {
  float *out;
  size_t pitch;
  cudaMallocPitch(&out, &pitch, width * sizeof(float), 16);
  // CHECK: :[[@LINE+1]]:3: warning: a buffer with padded rows is used here without its pitch
  sample<<<1, dim3(16, 16)>>>(out, width, bindTexture());
}

void converted(unsigned short width) {
  float *out;
  size_t pitch;
  cudaMallocPitch(&out, &pitch, width * sizeof(float), 16);
  sample<<<1, dim3(16, 16)>>>(out, elementsPerRow(pitch), bindTexture());
}

// FIX-ON: note
