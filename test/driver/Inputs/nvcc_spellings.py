"""Prints all of nvcc's options on each of four lines, with a value for those that take one."""

import re
import subprocess
import sys

VALUES = {"--x": "c", "--std": "c++17", "--ftemplate-depth": "900"}

manual = subprocess.run([sys.argv[1], "--help"], capture_output=True, text=True, check=True).stdout
options = re.findall(r"^(--\S+) *(.*?) *\((-\S+)\) *$", manual, re.MULTILINE)
for short in (False, True):
    for separator in (" ", "="):
        words = []
        for name, takes, alias in options:
            has_value = takes or name in ("--dependency-output", "--qpp-config")
            value = separator + VALUES.get(name, "value") if has_value else ""
            words.append((alias if short else name) + value)
        print(*words)
