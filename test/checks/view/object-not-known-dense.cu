// Tests and subclasses that say nothing of the padding excuse no flat use.
// RUN: %{check}
#include <cuda_runtime.h>

struct Plane {
  Plane(float *p, size_t h, size_t w, size_t step) : p(p), h(h), w(w), step(step) {}
  void fill(float value) {
    for (size_t r = 0; r < h; ++r)
      for (size_t c = 0; c < w; ++c) p[r * step + c] = value;
  }
  size_t bytes() const { return h * w * sizeof(float); }
  float *p;
  size_t h, w, step;
};

void notEmpty(Plane &a, bool wanted) {
  if (!wanted || !a.p || a.h == 0) return;
  // CHECK: :[[@LINE+1]]:{{.*}} warning: 'p' is used as one dense block, but its object has the pitch 'step'; fails for w = 2, step = 3 {{.*}} [cuda-view-noncontiguous]
  cudaMemset(a.p, 0, a.bytes());
}

struct Framed : Plane {
  Framed(float *p, size_t h, size_t w) : Plane(p, h, w, w + 2) {}
};
void paddedSubclass(Framed &a) {
  // CHECK: :[[@LINE+1]]:{{.*}} warning: 'p' is used as one dense block, but its object has the pitch 'step'; fails for w = 2, step = 3 {{.*}} [cuda-view-noncontiguous]
  cudaMemset(a.p, 0, a.bytes());
}

__global__ void ignoring(float *p, size_t n, size_t step) {
  for (size_t i = threadIdx.x; i < n; i += blockDim.x) p[i] = 0;
}
void pitchUnused(Plane &a) {
  // CHECK: :[[@LINE+1]]:{{.*}} warning: 'p' is used as one dense block, but its object has the pitch 'step'; fails for w = 2, step = 3 {{.*}} [cuda-view-noncontiguous]
  ignoring<<<1, 256>>>(a.p, a.h * a.w, a.step);
}

// FIX-ON: words words words
