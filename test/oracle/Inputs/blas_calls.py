"""Compares our verdict on seeded BLAS calls with that of a library.

usage: blas_calls.py reference CUDA_TIDY CLANG TOOLKIT FOLDER LIBBLAS
       blas_calls.py cublas CUDA_TIDY CLANG TOOLKIT FOLDER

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
ONLY_IN_CUBLAS = "geam dgmm"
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
# cuBLAS checks its arguments before it needs a device, once one word of the handle says that it
# is initialised. A call that passes may then crash or spin, so each has a process of its own,
# with a limit of CPU time that is far above what a refusal takes.
CUBLAS = """
#include "calls.c"
#include <stdio.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <unistd.h>
static const struct itimerval limit = {.it_value.tv_usec = 250000};
static int words[1 << 14];
static cublasHandle_t handle = (cublasHandle_t)words;
static float scalar[4] = {1, 1, 1, 1};
static double storage[3][4096];
static void *one = scalar, *operands[3] = {storage[0], storage[1], storage[2]};
#define REFUSED(call) ({ int how; fflush(stdout); \\
  if (!fork()) { alarm(10); setitimer(ITIMER_VIRTUAL, &limit, 0); \\
    _exit(call == CUBLAS_STATUS_INVALID_VALUE); } \\
  wait(&how); WIFEXITED(how) && WEXITSTATUS(how) == 1; })
#define TRY(call) printf("%d\\n", REFUSED(call))
static void start(void) {
  for (int at = 0; at < 1024; words[at++] = 0) {
    words[at] = 1;
    if (REFUSED(cublasSgemm(handle, 0, 0, 2, 2, 2, one, one, 1, one, 2, one, one, 2))) return;
  }
  fputs("no placeholder handle makes this cuBLAS check its arguments\\n", stderr);
  _exit(1);
}
"""


class Call(NamedTuple):
    routine: str
    parameters: list[Parameter]
    constants: dict[str, str | int]

    def text(self) -> str:
        arguments = (str(self.constants.get(name, name)) for _, name in self.parameters)
        return f"cublas{self.routine}({', '.join(arguments)})"

    def is_forgiven(self) -> bool:
        """cuBLAS takes lda = 0 for this empty matrix. Reference BLAS does not, so we warn."""
        empty = self.constants.get("n") == 0 and self.constants.get("lda") == 0
        return empty and self.routine[1:] in ("symv", "hemv")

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


def seeded_calls(clang: str, toolkit: Path, families: list[str]) -> list[Call]:
    declared = dict(declared_in("cublas_api.h", clang, toolkit, "cublas_v2.h"))
    declared = {name.removesuffix("_v2"): parameters for name, parameters in declared.items()}
    calls = []
    for family in families:
        rng = random.Random(family)
        # Reference BLAS leaves the complex forms of these to LAPACK.
        precisions = "SD" if family in ("symv", "syr", "syr2") else "SDCZ"
        routines = [p + family for p in precisions if f"cublas{p}{family}" in declared]
        for routine in rng.choices(routines, k=CALLS_PER_FAMILY):
            calls.append(draw(rng, routine, declared[f"cublas{routine}"]))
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
    for family in dict.fromkeys(family for family, _ in seen):
        print(f"{family}: {seen[family, False]} accepted, {seen[family, True]} refused")
        assert min(seen[family, False], seen[family, True]) >= 5
    print(f"{len(calls)} calls agree, of which {sum(refusals)} are refused")


def main() -> None:
    mode, cuda_tidy, clang = sys.argv[1:4]
    toolkit, folder = map(Path, sys.argv[4:6])
    families = f"{FAMILIES} {ONLY_IN_CUBLAS if mode == 'cublas' else ''}".split()
    calls = seeded_calls(clang, toolkit, families)
    if mode == "cublas":
        calls = [call for call in calls if not call.is_forgiven()]
    functions = [call.function(number) for number, call in enumerate(calls)]
    folder.mkdir(parents=True)
    (folder / "calls.c").write_text("\n".join(PRELUDE + functions))

    if mode == "reference":
        program, library = reference_program(calls), Path(sys.argv[6])
        options = [library, "-Wno-deprecated-non-prototype"]
    else:
        program, library = cublas_program(calls), min(toolkit.glob("lib*/libcublas.so"))
        options = [library, "-isystem", toolkit / "include"]
    source, binary = folder / "oracle.c", folder / "oracle"
    source.write_text(program)
    options += ["-std=gnu17", f"-Wl,-rpath,{library.parent}"]
    subprocess.run([clang, source, "-o", binary, *options], check=True)

    # cuBLAS also prints a sentence about each refusal.
    printed = subprocess.check_output([binary], text=True).splitlines()
    refusals = [line == "1" for line in printed if line in ("0", "1")]
    checks = "cuda-blas-leading-dimension,cuda-blas-shape"
    warnings = lint_cases(cuda_tidy, folder / "calls.c", checks, PRELUDE, functions)
    # Some routines of cuBLAS look at the device first, and so refuse nothing here.
    answering = {call.routine for call, refused in zip(calls, refusals, strict=True) if refused}
    print("no answer from:", *sorted({call.routine for call in calls} - answering))
    rows = [
        row for row in zip(calls, warnings, refusals, strict=True) if row[0].routine in answering
    ]
    assert len(rows) > 0.8 * len(calls)
    compare(*map(list, zip(*rows, strict=True)))


main()
