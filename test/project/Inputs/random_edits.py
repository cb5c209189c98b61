"""random_edits.py COMMAND SEED COUNT: edits a project in the working directory at random.

Fails unless a cached run says what an uncached one says after each edit, and shards do together.
"""

import json
import random
import subprocess
import sys
from pathlib import Path

command, seed, count = sys.argv[1], int(sys.argv[2]), int(sys.argv[3])
HEADER = """
void *malloc(unsigned long);
int cublasSgemm(void *handle, int transa, int transb, int m, int n, int k, const float *alpha,
                const float *A, int lda, const float *B, int ldb, const float *beta, float *C,
                int ldc);
void mm(int m, int n, int k, float *a, int lda), linear(int m, int n, int k, float *a, int ld);
float *image(int rows, int cols), *frame(int w, int h);
int area(int w, int h), small(int n);
extern int side;
"""
GEMM = "void mm(int m, int n, int k, float *a, int lda) {{ cublasSgemm(0, {}, 0, m, n, k, a, a, {}, a, k, a, a, m); }}"  # noqa: E501
# The texts that each file can have. None deletes it.
VERSIONS = {
    "mm.c": [GEMM.format(0, "lda"), GEMM.format(1, "lda"), GEMM.format(0, "k")],
    "linear.c": [
        f"void linear(int m, int n, int k, float *a, int ld) {{ mm(m, n, k, a, {ld}); }}"
        for ld in ["ld", "m", "k"]
    ],
    "first.c": [
        f"void first(int r, int c, int d, float *a) {{ {callee}(r, c, d, a, {ld}); }}"
        for callee in ["mm", "linear"]
        for ld in "rd"
    ],
    "second.c": [
        None,
        *(f"void second(int x, int y, int z, float *a) {{ mm(x, y, z, a, {ld}); }}" for ld in "xz"),
    ],
    "image.c": [
        "float *image(int rows, int cols) { return malloc(rows * cols * 4UL); }",
        "float *image(int rows, int cols) { return malloc(area(rows, cols) * 4UL); }",
        "float *image(int rows, int cols) { return malloc(side * side * 4UL); }",
    ],
    "frame.c": [
        "float *frame(int w, int h) { return image(w, h); }",
        "float *frame(int w, int h) { return image(8, 8); }",
        "float *frame(int w, int h) { return small(w) && small(h) ? image(w, h) : 0; }",
        "#include <absent.h>\nfloat *frame(int w, int h) { return image(8, 8); }",
    ],
    "sizes.c": [
        f"int side = 8;\nint small(int n) {{ return n > {low} && n < {high}; }}\n"
        "int area(int w, int h) { return w * h; }"
        for low, high in [(0, 100), (0, 100000)]
    ],
    "set.c": [None, "void set(int n) { side = n; }"],
    "rival.c": [None, "float *image(int rows, int cols) { return 0; }"],
}


def write(name, text, comments=0):
    if text is None:
        Path(name).unlink(missing_ok=True)
    else:
        Path(name).write_text('#include "all.h"\n' + "// A comment.\n" * comments + text + "\n")


def lint(*options):
    run = subprocess.run([command, "--format=json", "--coverage", *options], capture_output=True)
    return json.loads(run.stdout)


def said_in(report):
    return report["findings"] + report["sites"]


def findings_of(*reports):
    return sorted({json.dumps(each) for report in reports for each in report["findings"]})


Path("all.h").write_text(HEADER)
for name, texts in VERSIONS.items():
    write(name, texts[0])
chance, seen = random.Random(seed), set()
for edit in range(count):
    name = chance.choice(list(VERSIONS))
    write(name, chance.choice(VERSIONS[name]), chance.randrange(3))
    named = chance.choice(sorted(Path().glob("*.c")))
    assert lint(named) == lint(named, "--no-cache"), f"edit {edit}, of {name}: {named} differs"
    whole = lint("--no-cache")
    assert lint() == whole, f"edit {edit}, of {name}: the cached run differs"
    shards = findings_of(lint("--shard=1/2"), lint("--shard=2/2"))
    assert shards == findings_of(whole), f"edit {edit}, of {name}: the shards differ"
    seen.add(json.dumps([each.get("message") or each["verdict"] for each in said_in(whole)]))
print(f"{count} edits gave {len(seen)} different reports")
