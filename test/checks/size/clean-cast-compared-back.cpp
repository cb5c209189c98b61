// A cast whose result is compared with its operand is the check.
// RUN: %{check}
#include <cstdint>
#include <stdexcept>

int count(int64_t rows, int64_t cols) {
  const int64_t total = rows * cols;
  const int narrow = static_cast<int>(total);
  if (narrow != total) throw std::overflow_error("too many elements");
  return narrow;
}

// SITES: 1 proven, 0 undecided
