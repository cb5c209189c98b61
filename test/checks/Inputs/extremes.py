"""Prints code that is extreme in one way, followed by one ordinary mistake."""

import sys

BODIES = {
    "branches": "".join(f"if (p[{i}] > n) n += p[{i}]; else m -= n;\n" for i in range(300)),
    "squares": "n *= n;\n" * 64,
    "terms": "n = " + " + ".join(f"p[{i}]" for i in range(20000)) + ";\n",
    "recursion": "n = ping(n) + pong(m);\n",
    "templates": "n = Deep<400>::of(n * m);\n",
    "loops": "".join(f"for (int i{i} = 0; i{i} < 4; ++i{i})\n" for i in range(40)) + "n += m;\n",
    "structs": "".join(f"if (p[{i}]) s = *other(&s);\n" for i in range(200)),
}

print(f"""
#include <cstdlib>
struct S {{ S *next; int n; }};
S *other(S *);
static int pong(int);
static int ping(int n) {{ return n ? pong(n - 1) + pong(n - 2) : 0; }}
static int pong(int n) {{ return n ? ping(n - 1) * ping(n - 2) : 1; }}
template <int N> struct Deep {{ static int of(int n) {{ return Deep<N - 1>::of(n) + 1; }} }};
template <> struct Deep<0> {{ static int of(int n) {{ return n; }} }};
int extreme(const int *p, int n, int m, S s) {{
{BODIES[sys.argv[1]]}
  return n + m + s.n;
}}
void *ordinary(int rows, int cols) {{ return std::malloc(rows * cols); }}
""")
