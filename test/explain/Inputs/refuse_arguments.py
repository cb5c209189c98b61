"""usage: refuse_arguments.py CUDA_TIDY CUBLAS_API_H

cuBLAS's header gives the parameters' names: after the handle, they are those of Fortran's BLAS.
"""

import ctypes
import ctypes.util
import json
import os
import re
import subprocess
import sys
from pathlib import Path
from typing import Any

FLAGS = {"trans": b"N", "uplo": b"U", "side": b"L", "diag": b"N"}
CHECKED = re.compile(r"trans[ab]?|uplo|side|diag|[mnk]|k[lu]|ld[abc]|inc[xy]")


def argument(name: str, wrong: bool) -> Any:
    for prefix, letter in FLAGS.items():
        if name.startswith(prefix):
            return b"?" if wrong else letter
    if not CHECKED.fullmatch(name):
        return ctypes.create_string_buffer(4096)
    if wrong:
        return ctypes.byref(ctypes.c_int(0 if name.startswith("inc") else -1))
    return ctypes.byref(ctypes.c_int(8 if name.startswith("ld") else 2))


def complaint(function: Any, arguments: list[Any]) -> bytes:
    """What the call prints. It runs in a child, since BLAS exits on an error."""
    reader, writer = os.pipe()
    if (child := os.fork()) == 0:
        os.dup2(writer, 1)
        os.dup2(writer, 2)
        function(*arguments, *[ctypes.c_size_t(1)] * len(FLAGS))
        ctypes.CDLL(None).exit(0)
    os.close(writer)
    with os.fdopen(reader, "rb") as output:
        printed = output.read()
    os.waitpid(child, 0)
    return printed


def blamed(log: bytes) -> list[list[str]]:
    command = [sys.argv[1], "explain", "-", "--format=json"]
    candidates = json.loads(subprocess.run(command, input=log, capture_output=True).stdout)
    return [
        [each["parameter"] for each in evidence["arguments"]]
        for candidate in candidates["candidates"]
        for evidence in candidate["evidence"]
    ]


def main() -> None:
    blas = ctypes.CDLL(ctypes.util.find_library("blas"))
    header = re.sub(r"/\*.*?\*/", "", Path(sys.argv[2]).read_text(), flags=re.DOTALL)
    routines = refusals = 0
    for name, declared in re.findall(r"cublas([SDCZ]\w+)_v2\((.*?)\);", header, flags=re.DOTALL):
        function = getattr(blas, name.lower() + "_", None)
        names = re.findall(r"(\w+)\s*(?:,|$)", declared)[1:]
        # Level 1 refuses nothing.
        if not function or not {"lda", "AP"} & set(names):
            continue
        if name.endswith("trmm"):
            names = names[:-2]  # Only cuBLAS's has a separate output.
        wrong = [each for each in names if CHECKED.fullmatch(each)]
        log = b"".join(
            complaint(function, [argument(each, each == broken) for each in names])
            for broken in wrong
        )
        found = blamed(log)
        assert len(found) == len(wrong), (name, wrong, found, log)
        for broken, named in zip(wrong, found, strict=True):
            assert broken in named, (name, broken, named)
        routines += 1
        refusals += len(wrong)
    assert routines > 80, routines
    print(f"{refusals} refusals of {routines} routines decoded")


main()
