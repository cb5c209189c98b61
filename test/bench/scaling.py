#!/usr/bin/env python3
"""Prints how time and memory grow when a file has ten times the functions."""

import argparse
import tempfile
from pathlib import Path

from speed import HERE, Cost, measure, repeated

LIMIT = 11

# No header of weight, whose fixed cost would flatter the ratio.
OPENING = """
#include <stdlib.h>
int cublasSgemm(void *handle, int transa, int transb, int m, int n, int k, const float *alpha,
                const float *A, int lda, const float *B, int ldb, const float *beta, float *C,
                int ldc);
static int layers = 3;
static float *floats(int count) { return (float *)malloc(count * sizeof(float)); }
"""

# Four functions, with a mistake of size and one of cuBLAS. All groups share a helper and a global.
GROUP = """
static void fill_#(float *x, int rows, int cols) {
  for (int r = 0; r < rows; ++r) {
    float *row = x + (size_t)r * cols;
    for (int c = 0; c < cols; ++c) row[c] = r > c ? layers : #;
  }
}
static float *checked_#(int rows, int cols) {
  if (rows < 1 || cols < 1 || rows > 20000 || cols > 20000) return NULL;
  return floats(rows * cols);
}
void product_#(void *blas, int m, int n, int k, const float *a, const float *b, float *c) {
  const float one = 1;
  cublasSgemm(blas, 1, 0, m, n, k, &one, a, m, b, k, &one, c, m);
}
float *layer_#(int rows, int cols) {
  float *x = checked_#(rows, cols);
  if (x) fill_#(x, rows, cols);
  return x ? x : floats(rows * cols);
}
"""


def cost_of(functions: int, options: argparse.Namespace) -> Cost:
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "many.c")
        groups = (GROUP.replace("#", str(number)) for number in range(functions // 4))
        file.write_text(OPENING + "".join(groups))
        command = [options.build / "bin/cuda-tidy", "--no-cache", file]
        return repeated(options.repeat, lambda: measure(command))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--functions", type=int, default=4000, help="in the smaller file")
    parser.add_argument("--build", type=Path, default=HERE.parents[1] / "build")
    parser.add_argument("--repeat", type=int, default=3)
    options = parser.parse_args()
    few, many = (cost_of(options.functions * times, options) for times in (1, 10))
    print(f"| | {options.functions:,} functions | {10 * options.functions:,} | ratio | met |")
    print("|---|---|---|---|---|")
    for name, unit, small, large in [
        ("CPU time", "s", few.cpu_seconds, many.cpu_seconds),
        ("peak memory", "MB", few.peak_megabytes, many.peak_megabytes),
    ]:
        ratio = large / small
        met = "yes" if ratio <= LIMIT else "no"
        print(f"| {name} | {small:.2f} {unit} | {large:.2f} {unit} | {ratio:.1f}× | {met} |")


if __name__ == "__main__":
    main()
