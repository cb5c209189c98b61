// Each launcher compares a size with a limit that only the device knows. main settles the first.
// RUN: %{check}
#include <cstdlib>

__global__ void gather(const float *in, float *out, int tokens, int width) {
  out[threadIdx.x] = in[blockIdx.x * tokens * width];
}

__global__ void scatter(const float *in, float *out, int tokens, int width) {
  // CHECK: :[[@LINE+1]]:7: warning: {{.*}} [cuda-size-index-overflow]
  out[blockIdx.x * tokens * width] = in[threadIdx.x];
}

static void require_shared(int bytes) {
  int most;
  cudaDeviceGetAttribute(&most, cudaDevAttrMaxSharedMemoryPerBlock, 0);
  if (bytes > most) exit(1);
}

void run_gather(float *data, int batch, int tokens, int width) {
  require_shared(width * 4);
  gather<<<batch, 32>>>(data, data, tokens, width);
}

void run_scatter(float *data, int batch, int tokens, int width) {
  require_shared(width * 4);
  scatter<<<batch, 32>>>(data, data, tokens, width);
}

int main(int, char **argv) {
  float *data;
  cudaMalloc(&data, 1 << 30);
  run_gather(data, 8, 1024, 64);
  run_scatter(data, atoi(argv[1]), atoi(argv[2]), atoi(argv[3]));
}
// FIX-ON: warning
