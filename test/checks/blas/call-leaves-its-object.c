// Other code shows how long the vector is, and this call goes past that.
// RUN: %{check}
#include <cublas_v2.h>
#include <cuda_runtime.h>
#include <stdlib.h>

typedef struct { int taps, channels; float *state; } Filter;

Filter *filter_new(int taps, int channels) {
  Filter *made = malloc(sizeof *made);
  made->taps = taps;
  made->channels = channels;
  cudaMalloc((void **)&made->state, sizeof(float) * taps);
  return made;
}

void filter_step(cublasHandle_t h, Filter *f, const float *w, const float *x, const float *s) {
  // CHECK: :[[@LINE+1]]:{{.*}} warning: the flags and sizes make y reach past its object's 'taps'; fails for f->channels=2, f->taps=1 {{.*}} [cuda-blas-shape]
  cublasSgemv(h, CUBLAS_OP_N, f->channels, f->taps, s, w, f->channels, x, 1, s, f->state, 1);
}

void filter_damp(cublasHandle_t h, Filter *f, const float *s) { cublasSscal(h, f->taps, s, f->state, 1); }
void filter_norm(cublasHandle_t h, Filter *f, float *norm) { cublasSnrm2(h, f->taps, f->state, 1, norm); }

// FIX-ON: words
