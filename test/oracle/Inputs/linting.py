"""Runs cuda-tidy on a generated file, and gives its warnings by line."""

import json
import subprocess
from collections import defaultdict
from pathlib import Path


def warnings_by_line(cuda_tidy: str, source: Path, checks: str) -> dict[int, list[str]]:
    command = [cuda_tidy, source, f"--checks=-*,{checks}", "--format=json"]
    result = subprocess.run(command, capture_output=True, text=True)
    assert result.returncode in (0, 1), result.stderr
    found = defaultdict(list)
    for finding in json.loads(result.stdout)["findings"]:
        found[finding["line"]].append(finding["message"])
    return dict(found)


def lint_cases(
    cuda_tidy: str, source: Path, checks: str, prelude: list[str], cases: list[str]
) -> list[list[str]]:
    """The warnings about each case, which is one line long."""
    source.parent.mkdir(parents=True, exist_ok=True)
    source.write_text("\n".join(prelude + cases) + "\n")
    found = warnings_by_line(cuda_tidy, source, checks)
    assert all(line > len(prelude) for line in found), found
    return [found.get(len(prelude) + number, []) for number in range(1, len(cases) + 1)]
