// A parameter cannot be widened if a global holds the function's address.
// RUN: %{check}
#include <stdlib.h>

static void *floats(int count) { return malloc(count * sizeof(float)); }
void *(*const allocators[])(int) = {floats};

void *matrix(int rows, int cols) {
  // CHECK: :[[@LINE+1]]:17: warning: 'rows * cols' {{.*}} [cuda-size-overflow]
  return floats(rows * cols);
}

// FIXED: static void *floats(int count)
// FIXED: INT_MAX
// FIX-ON: note
