"""Writes a project of many small files: folders of one cuBLAS wrapper and its callers."""

from pathlib import Path

CALLERS = 10
# The line of each wrapper.c at which its body goes on.
BODY_LINE = 3

PROTOTYPE = "void product_#(void *blas, int m, int n, int k, float *a, int lda, float *c)"
WRAPPER = (
    f'#include "wrapper.h"\n{PROTOTYPE} {{\n'
    "  const float one = 1;\n"
    "  cublasSgemm(blas, 0, 0, m, n, k, &one, a, lda, a, k, &one, c, m);\n}\n"
)
CALLER = """#include "wrapper.h"
void layer_#_@(void *blas, int rows, int cols, int depth, float *a) {
  float *c = malloc((size_t)rows * cols * sizeof(float));
  product_#(blas, rows, cols, depth, a, LDA, c);
  free(c);
}
"""


def write_project(root: Path, files: int, opening: str) -> None:
    """The opening declares cublasSgemm and malloc. Each folder has one wrong caller."""
    (root / ".git").mkdir(parents=True)
    for group in range(files // (CALLERS + 1)):
        texts = {"wrapper.h": f"{opening}\n{PROTOTYPE};\n", "wrapper.c": WRAPPER}
        for caller in range(CALLERS):
            text = CALLER.replace("LDA", "rows" if caller else "depth")
            texts[f"layer{caller}.c"] = text.replace("@", str(caller))
        folder = root / f"part{group}"
        folder.mkdir()
        for name, text in texts.items():
            (folder / name).write_text(text.replace("_#", f"_{group}"))
