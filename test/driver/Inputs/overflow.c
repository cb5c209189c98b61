#include <stdlib.h>

void *grid(int rows, int cols) { return malloc(rows * cols * sizeof(float)); }
