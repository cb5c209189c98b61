// Sizes that wrap, one in each function. None touches the memory it asks for.

#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <new>
#include <stdexcept>

extern char *base;

void *allocation(int rows, int cols) {
  return malloc(rows * cols * sizeof(float));
}

void *unsigned_allocation(unsigned width, unsigned height) {
  return malloc(width * height);
}

void *allocation_through_local(int batch, int rows, int cols) {
  int count = batch * rows * cols;
  return malloc(count * sizeof(double));
}

float *array_new(int rows, int cols) {
  return new (std::nothrow) float[rows * cols];
}

char *pointer_offset(int row, int cols) { return base + row * cols; }

int64_t widened_total(int rows, int cols) {
  int64_t total = rows * cols;
  return total;
}

size_t cast_around_product(int rows, int cols) {
  return static_cast<size_t>(rows * cols);
}

void narrowed_total(int64_t rows, int64_t cols) {
  if (rows < 0 || cols < 0)
    throw std::invalid_argument("a size is negative");
  fgets(base, rows * cols, stdin);
}

void *parsed_product(const char *rows_text, const char *cols_text) {
  size_t rows = strtoull(rows_text, nullptr, 10);
  size_t cols = strtoull(cols_text, nullptr, 10);
  if (rows == 0 || cols == 0)
    return nullptr;
  return malloc(rows * cols);
}
