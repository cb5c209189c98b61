"""Compares our verdict on seeded BLAS calls with that of a library.

usage: blas_calls.py reference CUDA_TIDY CLANG TOOLKIT FOLDER LIBBLAS
       blas_calls.py cublas|build-cublas CUDA_TIDY CLANG TOOLKIT FOLDER

After the handle, the parameters in cuBLAS's header are those of Fortran's BLAS.
"""

import random
import re
import subprocess
import sys
from collections import Counter
from pathlib import Path
from typing import NamedTuple

from headers import Parameter, declared_in
from linting import lint_cases

FAMILIES = """gemm gemv gbmv symv hemv sbmv hbmv spmv hpmv trmv trsv tbmv tbsv tpmv tpsv ger geru
gerc syr her syr2 her2 spr hpr spr2 hpr2 syrk herk syr2k her2k symm hemm trsm trmm"""
CALLS_PER_FAMILY = 60
LETTERS = {
    "cublasOperation_t": {"CUBLAS_OP_N": "N", "CUBLAS_OP_T": "T", "CUBLAS_OP_C": "C"},
    "cublasFillMode_t": {"CUBLAS_FILL_MODE_LOWER": "L", "CUBLAS_FILL_MODE_UPPER": "U"},
    "cublasSideMode_t": {"CUBLAS_SIDE_LEFT": "L", "CUBLAS_SIDE_RIGHT": "R"},
    "cublasDiagType_t": {"CUBLAS_DIAG_NON_UNIT": "N", "CUBLAS_DIAG_UNIT": "U"},
}
PRELUDE = ["#include <cublas_v2.h>"]

# Each program prints 1 for a call that is refused, and 0 for one that is not.
REFERENCE = """
#include <stdio.h>
static int refused;
static double one[2] = {1}, operands[3][4096];
void xerbla_(const char *routine, const int *position, size_t length) { refused = 1; }
#define TRY(call) refused = 0, call, printf("%d\\n", refused)
"""
CUBLAS = """
#include "calls.c"
#include <cuda_runtime_api.h>
#include <stdio.h>
#include <stdlib.h>
static cublasHandle_t handle;
static void *one, *operands[3];
static void require(int holds, const char *what) {
  if (!holds) {
    fprintf(stderr, "failed: %s\\n", what);
    exit(1);
  }
}
static void start(void) {
  static float scalar[4] = {1, 1, 1, 1};
  one = scalar;
  require(cublasCreate(&handle) == CUBLAS_STATUS_SUCCESS, "cublasCreate");
  for (int i = 0; i < 3; ++i)
    require(!cudaMalloc(&operands[i], 32768) && !cudaMemset(operands[i], 0, 32768), "cudaMalloc");
}
static void report(cublasStatus_t status, const char *call) {
  require(status == CUBLAS_STATUS_SUCCESS || status == CUBLAS_STATUS_INVALID_VALUE, call);
  require(cudaDeviceSynchronize() == cudaSuccess, call);
  printf("%d\\n", status == CUBLAS_STATUS_INVALID_VALUE);
}
#define TRY(call) report(call, #call)
"""


class Call(NamedTuple):
    routine: str
    parameters: list[Parameter]
    constants: dict[str, str | int]

    def text(self) -> str:
        arguments = (str(self.constants.get(name, name)) for _, name in self.parameters)
        return f"cublas{self.routine}({', '.join(arguments)})"

    def free(self) -> list[Parameter]:
        return [each for each in self.parameters if each.name not in self.constants]

    def function(self, number: int) -> str:
        declared = ", ".join(map(" ".join, self.free()))
        return f"cublasStatus_t call{number}({declared}) {{ return {self.text()}; }}"

    def pointers(self) -> dict[str, str]:
        operands = (f"operands[{index}]" for index in range(3))
        fixed = {"handle": "handle", "alpha": "one", "beta": "one"}
        return {name: fixed.get(name) or next(operands) for _, name in self.free()}

    def fortran(self) -> str:
        # Only cuBLAS's trmm has a separate output.
        parameters = self.parameters[1:-2] if "trmm" in self.routine else self.parameters[1:]
        arguments, lengths = [], []
        for kind, name in parameters:
            if kind in LETTERS:
                arguments.append(f'"{LETTERS[kind][self.constants[name]]}"')
                lengths.append("(size_t)1")
            elif kind == "int":
                arguments.append(f"&(int){{{self.constants[name]}}}")
            else:
                arguments.append(self.pointers()[name])
        return f"{self.routine.lower()}_({', '.join(arguments + lengths)})"


def flags(routine: str, kind: str) -> list[str]:
    """The values that the routine knows: our contracts say nothing of others."""
    unknown = ""
    if re.fullmatch("[CZ]syr2?k", routine):
        unknown = "CUBLAS_OP_C"
    elif re.fullmatch("[CZ]her2?k", routine):
        unknown = "CUBLAS_OP_T"
    return [flag for flag in LETTERS[kind] if flag != unknown]


def draw(rng: random.Random, routine: str, parameters: list[Parameter]) -> Call:
    constants, sizes = {}, []
    for kind, name in parameters:
        if kind in LETTERS:
            constants[name] = rng.choice(flags(routine, kind))
        elif name.startswith("inc"):
            constants[name] = rng.choice([0, 1, 1, 1, 2, -1, -3])
        elif name.startswith("ld"):
            # Wrong contracts show at the edges: around each size, and around a band's height.
            edge = rng.choice([*sizes, max(sizes), sum(sizes[2:]) + 1])
            constants[name] = rng.choice([edge - 1, edge, edge, edge, edge + 1, 16, 16])
        elif kind == "int":
            constants[name] = rng.choice([-1, 0, 0, *range(1, 7), *range(1, 7)])
            sizes.append(constants[name])
    if "trmm" in routine:
        constants["ldc"] = constants["ldb"]
    return Call(routine, parameters, constants)


def seeded_calls(clang: str, toolkit: Path) -> list[Call]:
    declared = dict(declared_in("cublas_api.h", clang, toolkit, "cublas_v2.h"))
    calls = []
    for family in FAMILIES.split():
        rng = random.Random(family)
        # Reference BLAS leaves the complex forms of these to LAPACK.
        precisions = "SD" if family in ("symv", "syr", "syr2") else "SDCZ"
        routines = [p + family for p in precisions if f"cublas{p}{family}_v2" in declared]
        for routine in rng.choices(routines, k=CALLS_PER_FAMILY):
            calls.append(draw(rng, routine, declared[f"cublas{routine}_v2"]))
    return calls


def reference_program(calls: list[Call]) -> str:
    routines = sorted({f"void {call.routine.lower()}_();\n" for call in calls})
    tries = "".join(f"  TRY({call.fortran()});\n" for call in calls)
    return f"{REFERENCE}{''.join(routines)}int main(void) {{\n{tries}}}\n"


def cublas_program(calls: list[Call]) -> str:
    tries = "".join(
        f"  TRY(call{number}({', '.join(call.pointers().values())}));\n"
        for number, call in enumerate(calls)
    )
    return f"{CUBLAS}int main(void) {{\n  start();\n{tries}}}\n"


def compare(calls: list[Call], warnings: list[list[str]], refusals: list[bool]) -> None:
    wrong, seen = [], Counter()
    for call, warned, refused in zip(calls, warnings, refusals, strict=True):
        seen[call.routine[1:], refused] += 1
        if bool(warned) != refused:
            wrong.append(f"{call.text()} is {'refused' if refused else 'accepted'}: {warned}")
    assert not wrong, f"{len(wrong)} verdicts differ:\n" + "\n".join(wrong)
    for family in FAMILIES.split():
        print(f"{family}: {seen[family, False]} accepted, {seen[family, True]} refused")
        assert min(seen[family, False], seen[family, True]) >= 5
    print(f"{len(calls)} calls agree, of which {sum(refusals)} are refused")


def main() -> None:
    mode, cuda_tidy, clang = sys.argv[1:4]
    toolkit, folder = map(Path, sys.argv[4:6])
    calls = seeded_calls(clang, toolkit)
    functions = [call.function(number) for number, call in enumerate(calls)]
    folder.mkdir(parents=True)
    (folder / "calls.c").write_text("\n".join(PRELUDE + functions))

    if mode == "reference":
        program, library = reference_program(calls), Path(sys.argv[6])
        options = [library, "-Wno-deprecated-non-prototype"]
    else:
        program, library = cublas_program(calls), min(toolkit.glob("lib*/libcublas.so"))
        options = [library, library.with_name("libcudart.so"), "-isystem", toolkit / "include"]
    source, binary = folder / "oracle.c", folder / "oracle"
    source.write_text(program)
    options += ["-std=c17", f"-Wl,-rpath,{library.parent}"]
    subprocess.run([clang, source, "-o", binary, *options], check=True)
    if mode == "build-cublas":
        return

    # cuBLAS also prints a sentence about each refusal.
    printed = subprocess.check_output([binary], text=True).splitlines()
    refusals = [line == "1" for line in printed if line in ("0", "1")]
    checks = "cuda-blas-leading-dimension,cuda-blas-shape"
    compare(calls, lint_cases(cuda_tidy, folder / "calls.c", checks, PRELUDE, functions), refusals)


main()
