"""Reads the functions that one of the CUDA Toolkit's headers declares."""

import re
import subprocess
from pathlib import Path
from typing import NamedTuple


class Parameter(NamedTuple):
    type: str
    name: str


def parameter(text: str) -> Parameter:
    if match := re.fullmatch(r"(.*[ *])(\w+) ?(\[\d*\])?", text):
        return Parameter(match[1].strip() + ("*" if match[3] else ""), match[2])
    return Parameter(text, "unnamed")


Declaration = tuple[str, list[Parameter]]


def declared_in(header: str, clang: str, toolkit: Path, through: str) -> list[Declaration]:
    """The functions of header, when a C++ program includes the header named by through."""
    command = [clang, "-E", "-xc++", "-isystem", toolkit / "include", "-"]
    output = subprocess.check_output(command, input=f"#include <{through}>", text=True)
    parts = re.split(r'(?m)^# \d+ "(.*)".*$', output)
    files = zip(parts[1::2], parts[2::2], strict=True)
    text = " ".join(" ".join(part for path, part in files if Path(path).name == header).split())
    declarations = re.findall(r"(?<!return )\b(cu(?:blas|solver)\w+) ?\(([^()]*)\) ?[;{]", text)
    return [
        (name, [parameter(each.strip()) for each in listed.split(",")])
        for name, listed in declarations
    ]
