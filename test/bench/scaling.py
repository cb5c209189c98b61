#!/usr/bin/env python3
"""Prints how time and memory grow with a file or a project that is ten times as large."""

import argparse
import sys
import tempfile
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from pathlib import Path

from generated import write_project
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

# A run-time choice among ROWS x 8 instantiations of a kernel, made by a recursive template.
DISPATCH = """
template <int R, int C> __global__ void near(const float *a, float *r, long n, long m) {
  float best[C];
  for (long t = blockIdx.x; t < n; t += gridDim.x) {
    for (int j = 0; j < m; ++j)
      for (int d = 0; d < R; ++d) { int at = t * m * R + j * R + d; best[j % C] += a[at]; }
    for (int k = 0; k < C; ++k) r[t * C + k] = best[k];
  }
}
template <int R, int C> struct Pick {
  template <class... A> static void go(long r, long c, A... a) {
    if (r == R && c == C) near<R, C><<<256, 256>>>(a...);
    else if (r < R && c < C) { if constexpr (R > 1 && C > 1) Pick<R - 1, C - 1>::go(r, c, a...); }
    else if (r < R) { if constexpr (R > 1) Pick<R - 1, C>::go(r, c, a...); }
    else if (c < C) { if constexpr (C > 1) Pick<R, C - 1>::go(r, c, a...); }
  }
};
void run(long r, long c, const float *a, float *o, long n, long m) {
  Pick<ROWS, 8>::go(r, c, a, o, n, m);
}
"""


def functions(count: int) -> str:
    return OPENING + "".join(GROUP.replace("#", str(number)) for number in range(count // 4))


def nested_calls(count: int) -> str:
    calls = "f#(m, n); f#(n, m); f#(m + 1, n); f#(m, n + 1);"
    return (
        "#include <stdlib.h>\nvoid *p;\nvoid f0(int m, int n) { p = malloc(m * n); }\n"
        + "".join(
            f"void f{level + 1}(int m, int n) {{ {calls.replace('#', str(level))} }}\n"
            for level in range(count)
        )
    )


def one_function(lines: Iterable[str]) -> str:
    body = "\n".join(lines)
    return f"#include <stdlib.h>\nvoid *p;\nvoid f(int m, int n, int k, int *a) {{\n{body}\n}}\n"


def products(count: int) -> str:
    return one_function(f"p = malloc(m * (n + {number}));" for number in range(count))


def early_returns(count: int) -> str:
    returns = (f"if (a[{number}] > k) return;" for number in range(count))
    return one_function([*returns, "p = malloc(m * n);"])


def switch_cases(count: int) -> str:
    cases = (f"case {number}: p = malloc(m * (n + {number})); break;" for number in range(count))
    return one_function(["switch (k) {", *cases, "}"])


def instantiations(count: int) -> str:
    return DISPATCH.replace("ROWS", str(count // 8))


@dataclass
class Shape:
    # Fills a folder.
    write: Callable[[Path, int], object]
    # In the smaller input.
    count: int


def in_file(text: Callable[[int], str], name: str = "large.c") -> Callable[[Path, int], object]:
    return lambda folder, count: (folder / name).write_text(text(count))


def files(folder: Path, count: int) -> None:
    write_project(folder, count, OPENING.split("static")[0])


SHAPES = {
    "functions": Shape(in_file(functions), 4000),
    "nested calls": Shape(in_file(nested_calls), 1000),
    "products": Shape(in_file(products), 300),
    "early returns": Shape(in_file(early_returns), 300),
    "switch cases": Shape(in_file(switch_cases), 300),
    "instantiations": Shape(in_file(instantiations, "large.cu"), 128),
    "files": Shape(files, 1001),
}


def cost_of(shape: Shape, times: int, options: argparse.Namespace) -> Cost:
    with tempfile.TemporaryDirectory() as folder:
        shape.write(Path(folder), round(shape.count * options.scale) * times)
        command = [options.build / "bin/cuda-tidy", "--no-cache", folder]
        return repeated(options.repeat, lambda: measure(command))


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", action="append", choices=SHAPES)
    parser.add_argument("--scale", type=float, default=1, help="of all the files")
    parser.add_argument("--build", type=Path, default=HERE.parents[1] / "build")
    parser.add_argument("--repeat", type=int, default=3)
    options = parser.parse_args()
    print("| Ten times the | From | CPU time | Ratio | Peak memory | Ratio |\n" + "|---" * 6 + "|")
    worst = 0.0
    for name in options.only or SHAPES:
        shape = SHAPES[name]
        few, many = (cost_of(shape, times, options) for times in (1, 10))
        time = many.cpu_seconds / few.cpu_seconds
        memory = many.peak_megabytes / few.peak_megabytes
        print(
            f"| {name} | {round(shape.count * options.scale):,} "
            f"| {few.cpu_seconds:.2f} s, {many.cpu_seconds:.2f} s | {time:.1f}× "
            f"| {few.peak_megabytes:,.0f} MB, {many.peak_megabytes:,.0f} MB | {memory:.1f}× |",
            flush=True,
        )
        worst = max(worst, time, memory)
    print(f"\nThe target of {LIMIT}× is {'met' if worst <= LIMIT else 'missed'}.")
    return int(worst > LIMIT)


if __name__ == "__main__":
    sys.exit(main())
