// Under NDEBUG the names in an assert count as checked, and only those.
// RUN: %{plugin} %s -- -DNDEBUG | FileCheck %s --implicit-check-not=warning:
#include <cassert>
#include <cstdlib>

void *asserted(int rows, int cols) {
  assert(rows < 1000 && cols < 1000);
  return std::malloc(rows * cols);
}

void *somethingElse(int rows, int cols, int mode) {
  assert(mode == 0);
  // CHECK: :[[@LINE+1]]:22: warning: {{.*}} [cuda-size-overflow]
  return std::malloc(rows * cols);
}
