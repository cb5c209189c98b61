#include "shapes.h"

void *table(int rows, int cols) { return malloc(rows * cols * sizeof(Element)); }
