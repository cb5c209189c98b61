// Dimensions read from a file are multiplied with overflow checks or after being capped.
// RUN: %{check}
#include <cstdint>
#include <cstdio>
#include <cstdlib>

void* load_checked(std::FILE* f) {
  uint64_t dims[2];
  if (std::fread(dims, sizeof(uint64_t), 2, f) != 2) return nullptr;
  size_t cells, bytes;
  if (__builtin_mul_overflow(dims[0], dims[1], &cells) || __builtin_mul_overflow(cells, sizeof(float), &bytes)) return nullptr;
  return std::malloc(bytes);
}
void* load_divided(std::FILE* f) {
  uint64_t rows, row_bytes;
  if (std::fread(&rows, sizeof rows, 1, f) != 1 || std::fread(&row_bytes, sizeof row_bytes, 1, f) != 1) return nullptr;
  if (row_bytes == 0 || rows > SIZE_MAX / row_bytes) return nullptr;
  return std::malloc(rows * row_bytes);
}
void* load_capped(std::FILE* f) {
  uint32_t w, h;
  if (std::fread(&w, sizeof w, 1, f) != 1 || std::fread(&h, sizeof h, 1, f) != 1) return nullptr;
  if (w > 8192 || h > 8192) return nullptr;
  return std::malloc(w * h * 4);
}

// SITES: 2 proven, 0 undecided
