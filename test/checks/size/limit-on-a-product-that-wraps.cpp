// The test's own product wraps. A limit on the bits of both factors holds.
// RUN: %{check}
#include <cstdio>
#include <cstdlib>

void *byProduct(std::FILE *file) {
  size_t shape[2];
  if (std::fread(shape, sizeof shape, 1, file) != 1) return nullptr;
  if (shape[0] * shape[1] > 1000000) return nullptr;
  // CHECK: :[[@LINE+1]]:22: warning: 'shape[0] * shape[1]' sizes a buffer, and nothing keeps it within 64 bits; it wraps from shape[0] = shape[1] = 4294967296 (kb: {{.*}}) [cuda-size-unchecked-product]
  return std::malloc(shape[0] * shape[1]);
}

void *byBits(std::FILE *file) {
  size_t shape[2];
  if (std::fread(shape, sizeof shape, 1, file) != 1) return nullptr;
  if ((shape[0] | shape[1]) >> 20) return nullptr;
  return std::malloc(shape[0] * shape[1]);
}

// FIXED: #include <cstdint>
// FIXED: if (shape[1] != 0 && shape[0] > SIZE_MAX / shape[1]) return nullptr;
// FIX-ON: note
