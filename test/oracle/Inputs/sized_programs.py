"""Makes small right programs whose offset can overflow, among code that a wider type could change.

Each has `run(base, log, rows, cols, shift)`. It hands the address of element
`(rows - 1) * cols + shift` to `seen`, and stores what else it computes in `log`.
"""

import random
from dataclasses import dataclass

PRELUDE = """\
#include <algorithm>
#include <cassert>
#include <climits>
#include <cstdint>
#include <cstdio>
#include <stdexcept>
__host__ __device__ void seen(const char *address);
#define SHOWN(x) (printf("%d ", (int)sizeof(x)), (x))
#define PRINTED(x) (printf("%d ", x), (x))
#define TWICE(x) ((x) + (x))
#ifdef OTHER_BUILD
#define TRACE(x) printf("%d ", x)
#else
#define TRACE(x)
#endif
"""

# "@" is the row or the offset, and "$" a new element of the log.
USES = [
    # Arithmetic that wraps on purpose.
    "unsigned s = @ * 1664525u + 1013904223u; $ = s * (1.0 / 4294967296.0);",
    "unsigned h = @; h ^= h >> 16; h *= 0x85ebca6bu; $ = h >> 13;",
    "$ = (@ * 40503u * 40503u) % 1000u;",
    "unsigned h = @ * 31u; h = h * 31u + 7u; h = h * 60013u; $ = h % 97;",
    "unsigned key = 50021u * cols; $ = @ * key;",
    "unsigned key = 50021u * cols; unsigned h = @ * key; $ = h / 1000;",
    "unsigned key = 50021u * cols; $ = @ * key > 2147483648u;",
    "unsigned key = 50021u * cols; uint64_t h = @ * key; $ = h;",
    "$ = (@ + 0u) << 20 >> 20;",
    "$ = (@ + 0u) << 15 >> 15;",
    "$ = ~@;",
    "$ = -@;",
    "$ = @ >> 31;",
    "$ = @ & 0xffu;",
    "$ = (@ - 8) & ~7u;",
    "$ = (@ + 63) & ~63;",
    "$ = @ ^ 1;",
    # Signs that mix, and sentinels.
    "$ = @ - 1 < 100000000u;",
    "$ = @ - 5 < limit;",
    "$ = @ + shift < limit;",
    "$ = @ < shift;",
    "$ = @ - 1 == UINT_MAX;",
    "$ = @ - 1 == -1;",
    "$ = (@ - 3) / 2u;",
    "$ = (@ - 3) % 7u;",
    "$ = (@ - 3) % 7;",
    "$ = (@ + shift) % limit;",
    "$ = @ - 9;",
    "unsigned at = shift > 0 ? @ : -1; $ = at != UINT_MAX;",
    "unsigned at = shift > 0 ? @ : UINT_MAX; $ = at + 1;",
    "int at = shift > 0 ? @ : -1; $ = at < limit;",
    "int before = @ - 1u; $ = before;",
    "long long before = @ - 2; $ = before < 0;",
    "unsigned left = threadIdx.x - 1; seen(base + (@ + left + 1));",
    "seen(base + (@ + (threadIdx.x - 1) + 1));",
    "unsigned down = @; int n = 0; while (--down < limit && n < 3) ++n; $ = n;",
    # Types that follow the value's.
    "$ = sizeof(@);",
    "decltype(@) same = 0; $ = sizeof same;",
    "auto same = @; $ = sizeof same;",
    "auto next = @ + 1; $ = next;",
    "$ = kind(@);",
    "$ = width(@);",
    "$ = area(@ % 5, @ % 3) + area(1.5, 2.5);",
    "auto *address = &@; $ = sizeof *address;",
    "const auto &alias = @; $ = sizeof alias;",
    "Pair pair{int(@), 2}; $ = pair.first;",
    "int low{int(@ % 8)}; $ = low;",
    "decltype(@ + 0) braced{@}; $ = sizeof braced;",
    "$ = [=] { return @ + 1; }();",
    "$ = [copy = @] { return sizeof copy; }();",
    "$ = next(@);",
    "switch (@ % 2) { case 0: $ = 5; break; default: break; }",
    # Text that this build does not parse, or that a macro repeats.
    '\n#ifdef OTHER_BUILD\n  printf("%d ", @); $ = kind(@);\n#endif',
    "TRACE(@);",
    "$ = SHOWN(@);",
    "$ = PRINTED(@);",
    "$ = TWICE(@);",
    # Plain uses.
    "seen(base + @ + 1);",
    "$ = @;",
    "$ = @ / 4;",
    "$ = @ / cols;",
    "int column = @ % cols; $ = column;",
    "if (@ > 10) $ = 1;",
    "for (int i = 0; i < 3; ++i) seen(base + (@ + i));",
    "int moved = @; moved += 2; seen(base + moved);",
]
HOST_USES = ["$ = std::min(@, decltype(@ + 0)(7));", "$ = std::max<long>(@, 3);"]
HELPERS = """\
struct Pair { int first, second; };
__host__ __device__ inline int kind(int) { return 1; }
__host__ __device__ inline int kind(unsigned) { return 2; }
__host__ __device__ inline int kind(long) { return 3; }
__host__ __device__ inline int kind(unsigned long) { return 4; }
__host__ __device__ static int next(int value) { return value + 1; }
template <class T> __host__ __device__ int width(T) { return sizeof(T); }
template <class T> __host__ __device__ T area(T a, T b) { return a * b; }
"""
OFFSETS = [
    "row * cols + shift",
    "shift + cols * row",
    "(row * cols) + shift",
    "row * (cols - 1) + row + shift",
    "area<int>(row, cols) + shift",
]


@dataclass
class Program:
    seed: int
    text: str


def generate(seed: int) -> Program:
    pick = random.Random(seed)
    is_kernel = pick.random() < 0.6
    row, cols = pick.choices(["int", "int", "unsigned"], k=2)
    holder = pick.choice(["int", "int", "const int", "unsigned", "uint32_t", "auto"])
    lines = [
        f"{row} row = {'blockIdx.x' if is_kernel else 'rows - 1'};",
        "const unsigned limit = 16u << cols % 2;",
        f"{holder} offset = {pick.choice(OFFSETS)};",
        "seen(base + offset);",
    ]
    if pick.random() < 0.3:
        lines.append("seen(base + (row * cols + 1));")
    uses = USES + ([] if is_kernel else HOST_USES)
    for number, use in enumerate(pick.sample(uses, pick.choice([0, 1, 1, 1, 2, 3]))):
        use = use.replace("@", pick.choice(["offset", "offset", "row"]))
        use = use.replace("$", f"log[{number}]")
        lines.append(use if "#" in use else f"{{ {use} }}")
    body = "".join(f"  {line}\n" for line in lines)
    if not is_kernel:
        body = body.replace("threadIdx.x", "(limit / 64)")

    head = f"(const char *base, double *log, int rows, {cols} cols, int shift) {{\n"
    text = f"void run{head}{body}}}\n"
    if is_kernel:
        launch = "  kernel<<<rows, 1>>>(base, log, rows, cols, shift);\n"
        text = f"__global__ void kernel{head}{body}}}\nvoid run{head}{launch}}}\n"
    return Program(seed, f"namespace program{seed} {{\n{HELPERS}{text}}}\n")
