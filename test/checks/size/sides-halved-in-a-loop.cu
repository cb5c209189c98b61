// RUN: %{check}
#include <algorithm>
#include <climits>

#define LEVEL(name)                                       \
  __global__ void name(float *image, int width, int height)

LEVEL(halved) {
  const int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y;
  if (x < width && y < height) image[y * width + x] = 0;
}

void pyramid(float *image, int width, int height, int levels) {
  if (width < 1 || height < 1 || width > 8192 || height > 8192) return;
  for (int level = 0; level < levels; ++level) {
    halved<<<dim3((width + 255) / 256, height), 256>>>(image, width, height);
    width /= 2;
    height = std::max(1, (height + 1) >> 1);
  }
}

LEVEL(halvedArea) {
  const int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y;
  if (x < width && y < height) image[y * width + x] = 0;
}

void pyramidOfArea(float *image, int width, int height) {
  if (width < 1 || height < 1 || (long long)width * height > INT_MAX) return;
  while (width > 1 && height > 1) {
    halvedArea<<<dim3((width + 255) / 256, height), 256>>>(image, width, height);
    width >>= 1;
    height >>= 1;
  }
}

LEVEL(doubled) {
  const int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y;
  // CHECK: :[[@LINE+1]]:38: warning: {{.*}} [cuda-size-index-overflow]
  if (x < width && y < height) image[y * width + x] = 0;
}

void enlarge(float *image, int width, int height, int levels) {
  if (width < 1 || height < 1 || width > 8192 || height > 8192) return;
  for (int level = 0; level < levels; ++level) {
    doubled<<<dim3((width + 255) / 256, height), 256>>>(image, width, height);
    width <<= 1;
    height <<= 1;
  }
}
// FIX-ON: warning
