// Each of these products is about as large as one int that it came from.
// RUN: %{check}
#include <stdlib.h>

void *byHead(int width, int heads) {
  const int each = width / heads;
  return malloc(heads * each * sizeof(float));
}

void *padded(int count) { return malloc((count + 31) / 32 * 32 * sizeof(float)); }

// SITES: 0 proven, 0 undecided
