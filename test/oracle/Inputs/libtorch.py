"""Reads libtorch's headers, and runs programs with it."""

import re
import subprocess
from pathlib import Path


def schemas(torch: Path) -> set[tuple[str, str, str]]:
    """The name, the parameters and the result of each public operator."""
    aten = torch / "include/ATen"
    headers = [aten / "core/TensorBody.h", *aten.glob("ops/*.h")]
    declared = re.compile(r"// aten::((?:__|[a-z])\w*)(?:\.\w+)?\((.*)\) -> (.*)")
    return {
        found
        for header in headers
        if not re.search("_(ops|native|dispatch|meta)$", header.stem)
        for found in declared.findall(header.read_text())
    }


def run_with_libtorch(clang: str, torch: Path, source: Path) -> list[str]:
    binary = source.with_suffix("")
    flags = ["--driver-mode=g++", "-std=c++20", "-w", "-isystem", torch / "include"]
    flags += [f"-L{torch}/lib", f"-Wl,-rpath,{torch}/lib", "-ltorch_cpu", "-lc10"]
    subprocess.run([clang, source, "-o", binary, *flags], check=True)
    return subprocess.check_output([binary], env={"OMP_NUM_THREADS": "1"}, text=True).splitlines()


def layout(sizes: list[int], strides: list[int]) -> tuple[tuple[int, int], ...]:
    """A dimension of size 1 is never stepped along, so its stride means nothing."""
    return tuple((size, step * (size != 1)) for size, step in zip(sizes, strides, strict=True))
