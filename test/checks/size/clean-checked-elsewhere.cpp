// Correct: each product is limited by a test that is not next to it.
// RUN: %{check}
#include <climits>
#include <cstdint>
#include <cstdlib>

void validate(int rows, int cols);
static bool overflows(int a, int b) { return __builtin_mul_overflow(a, b, &a); }
static void *cells(int rows, int cols) { return std::malloc(rows * cols); }

void *unseenCheck(int rows, int cols) {
  validate(rows, cols);
  return std::malloc(rows * cols);
}

void *wrappedCheck(int rows, int cols) { return overflows(rows, cols) ? nullptr : cells(rows, cols); }

void *dividedBack(unsigned rows, unsigned cols) {
  const unsigned total = rows * cols;
  return rows && total / rows != cols ? nullptr : std::malloc(total);
}

int roundTrip(int64_t rows, int64_t cols) {
  const int total = rows * cols;
  return total == rows * cols ? total : -1;
}

// SITES: 2 proven, 1 undecided
