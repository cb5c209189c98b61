// One product, formed by the allocator and again by two kernels, is one warning for each check.
// So are the products of one function, and a product that a file repeats word for word.
// RUN: %{check}
__global__ void forward(float *x, int rows, int cols) {
  // CHECK: :[[@LINE+1]]:32: warning: 'rows * cols' is computed in 32 bits, and bounds a thread's index; it wraps from rows = cols = 46341 (kb: {{.*}}) [cuda-size-index-overflow]
  for (int i = blockIdx.x; i < rows * cols; i += gridDim.x) x[i] = 1;
}

__global__ void backward(float *x, int rows, int cols) {
  // CHECK: :[[@LINE+1]]:32: note: same cause: 'rows * cols' is computed in 32 bits, and bounds a thread's index; it wraps from rows = cols = 46341
  for (int i = blockIdx.x; i < rows * cols; i += gridDim.x) x[i] = 2;
}

void step(float **x, int rows, int cols) {
  // CHECK: :[[@LINE+1]]:17: warning: 'rows * cols' is computed in 32 bits, and sizes an allocation; it wraps from rows = cols = 46341 (kb: {{.*}}) [cuda-size-overflow]
  cudaMalloc(x, rows * cols * sizeof(float));
  forward<<<64, 1>>>(*x, rows, cols);
  backward<<<64, 1>>>(*x, rows, cols);
}

// CHECK: :[[@LINE+1]]:56: warning: 'width * height' is computed in 32 bits, and sizes an allocation; it wraps from width = height = 46341 (kb: {{.*}}) [cuda-size-overflow]
void *unrelated(int width, int height) { return malloc(width * height * sizeof(float)); }

void twoBuffers(void **p, int a, int b, int c, int d) {
  // CHECK: :[[@LINE+1]]:17: warning: 'a * b' is computed in 32 bits, and sizes an allocation; it wraps from a = b = 46341 (kb: {{.*}}) [cuda-size-overflow]
  p[0] = malloc(a * b);
  // CHECK: :[[@LINE+1]]:17: note: same cause: 'c * d' is computed in 32 bits, and sizes an allocation; it wraps from c = d = 46341
  p[1] = malloc(c * d);
}

// CHECK: :[[@LINE+1]]:46: note: same cause: 'a * b' is computed in 32 bits, and sizes an allocation; it wraps from a = b = 46341
void *repeated(int a, int b) { return malloc(a * b); }

// FIXED: for (int64_t i = blockIdx.x; i < static_cast<int64_t>(rows) * cols; i += gridDim.x) x[i] = 1;
// FIXED: for (int64_t i = blockIdx.x; i < static_cast<int64_t>(rows) * cols; i += gridDim.x) x[i] = 2;
// FIXED: cudaMalloc(x, static_cast<size_t>(rows) * cols * sizeof(float));
// FIXED: void *unrelated(int width, int height) { return malloc(static_cast<size_t>(width) * height * sizeof(float)); }
// FIXED: p[0] = malloc(static_cast<size_t>(a) * b);
// FIXED: p[1] = malloc(static_cast<size_t>(c) * d);
// FIXED: void *repeated(int a, int b) { return malloc(static_cast<size_t>(a) * b); }
