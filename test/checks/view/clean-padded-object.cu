// Right uses of a class with a pitch, and classes that only look like one.
// RUN: %{check}
#include <cublas_v2.h>

struct Grid {
  Grid(size_t h, size_t w) : h(h), w(w), step((w + 31) / 32 * 32) {
    cudaMalloc(&cells, h * step * sizeof(float));
  }
  float *cells;
  size_t h, w, step;
};

__global__ void twice(float *x, size_t n) {
  for (size_t i = threadIdx.x; i < n; i += blockDim.x) x[i] *= 2;
}

__global__ void twice(float *x, size_t n, size_t w, size_t step) {
  for (size_t i = threadIdx.x; i < n; i += blockDim.x) x[i / w * step + i % w] *= 2;
}

void whole(Grid &g) { twice<<<1, 256>>>(g.cells, g.h * g.step); }
void unravelled(Grid &g) { twice<<<1, 256>>>(g.cells, g.h * g.w, g.w, g.step); }

void tested(Grid &g, float *host) {
  const size_t row = g.w * sizeof(float);
  if (g.step == g.w || g.h == 1)
    cudaMemcpy(host, g.cells, g.h * row, cudaMemcpyDefault);
  else
    cudaMemcpy2D(host, row, g.cells, g.step * sizeof(float), row, g.h, cudaMemcpyDefault);
}

static void dense(Grid &g) { twice<<<1, 256>>>(g.cells, g.h * g.w); }
void testedByCaller(Grid &g) {
  if (g.step == g.w) dense(g);
}

void checkUnpadded(const Grid &g);
void testedOutOfSight(Grid &g) {
  checkUnpadded(g);
  twice<<<1, 256>>>(g.cells, g.h * g.w);
}

void scratch(Grid &g, float *host) {
  cudaMemcpy(g.cells, host, g.h * g.w * sizeof(float), cudaMemcpyDefault);
  twice<<<1, 256>>>(g.cells, g.h * g.w);
  cudaMemcpy(host, g.cells, g.h * g.w * sizeof(float), cudaMemcpyDefault);
}

class Unpadded {
public:
  Unpadded(size_t h, size_t w) : h_(h), w_(w), step_(w) { cudaMalloc(&p_, h_ * step_ * 4); }
  float sum() const {
    float all = 0;
    for (size_t r = 0; r < h_; ++r)
      for (size_t c = 0; c < w_; ++c) all += p_[r * step_ + c];
    return all;
  }
  void clear() { cudaMemset(p_, 0, h_ * w_ * sizeof(float)); }

private:
  float *p_;
  size_t h_, w_, step_;
};

struct Samples {
  float *p;
  size_t h, w, each;
};
float *sample(Samples &s, size_t i) { return s.p + i * s.each; }
void clearFirst(Samples &s) { cudaMemset(s.p, 0, s.h * s.w * sizeof(float)); }

// SITES: 0 proven, 0 undecided
