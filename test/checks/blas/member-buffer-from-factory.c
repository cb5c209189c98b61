// A C struct keeps the size that its factory function gave it.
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
  // CHECK: :[[@LINE+1]]:{{.*}} warning: the call reaches 8 bytes into y, whose allocation has 4; fails for channels=2, taps=1 {{.*}} [cuda-blas-buffer-extent]
  cublasSgemv(h, CUBLAS_OP_N, f->channels, f->taps, s, w, f->channels, x, 1, s, f->state, 1);
}

// FIX-ON: words
