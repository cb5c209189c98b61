"""Finds which leading dimensions in the CUDA Toolkit's headers have a contract that binds.

usage: header_coverage.py CUDA_TIDY CLANG TOOLKIT FOLDER
"""

import sys
from pathlib import Path

from headers import Declaration, Parameter, declared_in
from linting import lint_cases

# Each header, the header through which programs include it, and how many of its functions are
# covered at least.
HEADERS = [
    ("cublas_api.h", "cublas_v2.h", 300),
    ("cublas.h", "cublas.h", 70),
    ("cublasXt.h", "cublasXt.h", 40),
    ("cublasLt.h", "cublasLt.h", 2),
    ("cusolverDn.h", "cusolverDn.h", 150),
]
INTEGERS = {"int", "int64_t", "uint64_t", "size_t", "cusolver_int_t"}
# Flags under which every matrix is used. Other values are 0.
FLAGS = {"cusolverEigMode_t": "CUSOLVER_EIG_MODE_VECTOR", "signed char": "'S'", "char": "'N'"}
# cuBLASLt judges a layout only where it is used.
LAYOUT_USE = "cublasLtMatrixTransform(0, 0, 0, 0, {0}, 0, 0, 0, 0, {0}, 0);"
FOLLOWED_BY = {
    "cublasLtMatrixLayoutCreate": LAYOUT_USE.format("*matLayout"),
    "cublasLtMatrixLayoutInit": LAYOUT_USE.format("matLayout"),
}


def leading_dimensions(parameters: list[Parameter]) -> list[str]:
    return [name for _, name in parameters if name.startswith("ld")]


def case(index: int, function: str, parameters: list[Parameter], zero: str | None) -> str:
    """A function that makes the call with sizes of 2, and each ld but one ample."""
    free, tables, arguments = [], [], []
    for kind, name in parameters:
        plain = kind.removeprefix("const ")
        number = (0 if name == zero else 8) if name.startswith("ld") else 2
        if plain in INTEGERS:
            arguments.append("1" if name == "group_count" else str(number))
        elif name.endswith("_array") and (element := plain.rstrip("* ")) in INTEGERS:
            tables.append(f"const {element} {name}[] = {{{number}}}; ")
            arguments.append(name)
        elif "*" in kind or plain == "cublasLtMatrixLayout_t":
            free.append(f"{kind} {name}")
            arguments.append(name)
        else:
            arguments.append(FLAGS.get(plain, f"({plain}){{}}"))
    call = f"{function}({', '.join(arguments)}); {FOLLOWED_BY.get(function, '')}"
    return f"void call{index}({', '.join(free)}) {{ {''.join(tables)}{call} }}"


def uncovered(cuda_tidy: str, source: Path, header: str, functions: list[Declaration]) -> set[str]:
    trials = [
        (function, parameters, zero)
        for function, parameters in functions
        for zero in [None, *leading_dimensions(parameters)]
    ]
    cases = [case(index, *trial) for index, trial in enumerate(trials)]
    prelude = [f"#include <{header}>"]
    warnings = lint_cases(cuda_tidy, source, "cuda-blas-leading-dimension", prelude, cases)
    missed = set()
    for (function, _, zero), text, warned in zip(trials, cases, warnings, strict=True):
        assert zero or not warned, f"false alarm in {text}: {warned}"
        if zero and not warned:
            missed.add(function)
    return missed


def main() -> None:
    cuda_tidy, clang = sys.argv[1:3]
    toolkit, folder = map(Path, sys.argv[3:5])
    for header, through, least in HEADERS:
        declared = declared_in(header, clang, toolkit, through)
        with_ld = [(name, each) for name, each in declared if leading_dimensions(each)]
        # A query touches no matrix, and the routine after it takes the same arguments.
        queries = {name for name, _ in with_ld if name.lower().endswith("_buffersize")}
        functions = [(name, each) for name, each in with_ld if name not in queries]
        missed = uncovered(cuda_tidy, folder / f"{Path(header).stem}.cpp", through, functions)
        total = len(dict(functions))  # Overloads are all tried, and count once.
        covered = total - len(missed)
        print(f"{header}: {covered} of {total} functions with a leading dimension")
        if queries:
            print(f"  not checked, on purpose: {len(queries)} more that are _bufferSize queries")
        if missed:
            print("  no contract:", *sorted(missed))
        assert covered >= least, header
        assert not missed or header != "cublas_api.h", missed


main()
