// Correct: the buffer is resized together with the size that the call uses.
// RUN: %{check}
#include <cublas_v2.h>
#include <cuda_runtime.h>

class Scratch {
public:
  Scratch() { cudaMalloc(&values, sizeof(float)); }
  void resize(int wanted) {
    if (wanted > room) {
      cudaFree(values);
      cudaMalloc(&values, sizeof(float) * wanted);
      room = wanted;
    }
    used = wanted;
  }
  void damp(cublasHandle_t h, const float *s) { cublasSscal(h, used, s, values, 1); }

private:
  int used = 1, room = 1;
  float *values;
};

// SITES: 1 proven, 0 undecided
