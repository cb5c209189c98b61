// An object of a class with a pitch is dense, for a reason that its pitch and
// width alone do not show.
// RUN: %{check}
#include <cublas_v2.h>
#include <memory>

struct Plane {
  Plane(float *p, size_t h, size_t w, size_t step) : p(p), h(h), w(w), step(step) {}
  void fill(float value) {
    for (size_t r = 0; r < h; ++r)
      for (size_t c = 0; c < w; ++c) p[r * step + c] = value;
  }
  size_t bytes() const { return h * w * sizeof(float); }
  float *p;
  size_t h, w, step;
  bool packed = false;
  int traits = 0, margin = 0;
  Plane *whole = nullptr;
};
static const float one = 1, zero = 0;

void byFlag(Plane &a) { if (a.packed) cudaMemset(a.p, 0, a.bytes()); }
void byBit(Plane &a) { if (a.traits & 64) cudaMemset(a.p, 0, a.bytes()); }
void byMargin(Plane &a) { if (a.margin == 0) cudaMemset(a.p, 0, a.bytes()); }
void byOwner(Plane &a) { if (!a.whole) cudaMemset(a.p, 0, a.bytes()); }
void byAlignment(Plane &a) { if (a.w % 32 == 0) cudaMemset(a.p, 0, a.bytes()); }
void vectorByFlag(cublasHandle_t blas, Plane &a) {
  if (a.packed) cublasSscal_64(blas, a.h * a.w, &one, a.p, 1);
}

struct Packed : Plane {
  Packed(float *p, size_t h, size_t w) : Plane(p, h, w, w) {}
};
void bySubclass(Packed &a) { cudaMemset(a.p, 0, a.bytes()); }
void matrixBySubclass(cublasHandle_t blas, Packed &a, const float *x, float *y) {
  cublasSgemv_64(blas, CUBLAS_OP_N, a.w, a.h, &one, a.p, a.w, x, 1, &zero, y, 1);
}

class Canvas {
public:
  Canvas(float *p, size_t h, size_t w) : plane_(new Plane(p, h, w, w)) {}
  void wipe() { cudaMemset(plane_->p, 0, plane_->bytes()); }

private:
  std::unique_ptr<Plane> plane_;
};

void repack(Plane &a, const float *from) {
  cudaMemcpy(a.p, from, a.bytes(), cudaMemcpyDefault);
  a.step = a.w;
}

void stagedForBlas(cublasHandle_t blas, Plane &a, const float *from, const float *x, float *y) {
  cudaMemcpy(a.p, from, a.bytes(), cudaMemcpyDefault);
  cublasSgemv_64(blas, CUBLAS_OP_N, a.w, a.h, &one, a.p, a.w, x, 1, &zero, y, 1);
}

__global__ void either(float *p, size_t n, size_t w, size_t step) {
  for (size_t i = threadIdx.x; i < n; i += blockDim.x)
    if (step == w) p[i] = 0; else p[i / w * step + i % w] = 0;
}
void bothPaths(Plane &a) { either<<<1, 256>>>(a.p, a.h * a.w, a.w, a.step); }

// SITES: 3 proven, 0 undecided
