// A class shows its pitch, and a copy or a kernel takes its data for one block.
// RUN: %{check}
#include <cuda_runtime.h>

class Grid {
public:
  Grid(size_t h, size_t w) : h_(h), w_(w), step_((w + 31) / 32 * 32) {
    cudaMalloc(&cells_, h_ * step_ * sizeof(float));
  }
  float *cells() const { return cells_; }
  size_t h() const { return h_; }
  size_t w() const { return w_; }
  size_t step() const { return step_; }

  void clear() {
    // CHECK: :[[@LINE+1]]:{{.*}} warning: 'cells_' is used as one dense block, but its object has the pitch 'step_'; fails for w_ = 2, step_ = 32 {{.*}} [cuda-view-noncontiguous]
    cudaMemset(cells_, 0, h_ * w_ * sizeof(float));
  }

private:
  float *cells_;
  size_t h_, w_, step_;
};

__global__ void twice(float *x, size_t n) {
  for (size_t i = size_t(blockIdx.x) * blockDim.x + threadIdx.x; i < n; i += size_t(gridDim.x) * blockDim.x)
    x[i] *= 2;
}

__global__ void negate(float *x, size_t h, size_t w) {
  size_t r = blockIdx.x;
  if (r >= h) return;
  for (size_t c = threadIdx.x; c < w; c += blockDim.x) x[r * w + c] = -x[r * w + c];
}

static void download(float *to, const float *from, size_t n) {
  cudaMemcpy(to, from, n * sizeof(float), cudaMemcpyDeviceToHost);
}

void save(const Grid &g, float *host) {
  // CHECK: :[[@LINE+1]]:{{.*}} warning: 'cells_' is used as one dense block, but its object has the pitch 'step_'; fails for w_ = 2, step_ = 32 {{.*}} [cuda-view-noncontiguous]
  download(host, g.cells(), g.h() * g.w());
}

void load(Grid &g, const float *host) {
  const size_t row = g.w() * sizeof(float);
  // CHECK: :[[@LINE+1]]:{{.*}} warning: 'cells_' is used as one dense block, but its object has the pitch 'step_'; fails for w_ = 2, step_ = 32 {{.*}} [cuda-view-noncontiguous]
  cudaMemcpy2D(g.cells(), row, host, row, row, g.h(), cudaMemcpyHostToDevice);
}

void scale(Grid &g) {
  // CHECK: :[[@LINE+1]]:{{.*}} warning: 'cells_' is used as one dense block, but its object has the pitch 'step_'; fails for w_ = 2, step_ = 32 {{.*}} [cuda-view-noncontiguous]
  twice<<<64, 256>>>(g.cells(), g.h() * g.w());
}

void flip(Grid &g) {
  // CHECK: :[[@LINE+1]]:{{.*}} warning: 'cells_' is used as one dense block, but its object has the pitch 'step_'; fails for w_ = 2, step_ = 32 {{.*}} [cuda-view-noncontiguous]
  negate<<<g.h(), 256>>>(g.cells(), g.h(), g.w());
}

// FIX-ON: words words words words words
