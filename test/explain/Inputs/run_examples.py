"""usage: run_examples.py CUDA_TIDY, in an empty folder"""

import json
import re
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

EXAMPLE = Path("example.cu")


def run(*arguments: str) -> str:
    done = subprocess.run([sys.argv[1], *arguments], capture_output=True, text=True)
    assert done.returncode in (0, 1), done.stdout + done.stderr
    return done.stdout


def warnings(source: str, *options: str) -> set[tuple[int, str, str]]:
    """The line, entry and check of each warning."""
    EXAMPLE.write_text(source)
    found = re.findall(
        r":(\d+):\d+: warning: .*\(kb: (\S+)\) \[(\S+)\]", run(*options, EXAMPLE.name)
    )
    return {(int(line), entry, check) for line, entry, check in found}


def marked(source: str, page: dict[str, Any]) -> set[tuple[int, str, str]]:
    lines = [at for at, line in enumerate(source.splitlines(), 1) if line.endswith("// warning")]
    assert lines, "no line is marked"
    return {(line, page["entry"], page["name"]) for line in lines}


def fixed(source: str, option: str) -> str:
    EXAMPLE.write_text(source)
    run(option, EXAMPLE.name)
    return EXAMPLE.read_text()


def claims(page: dict[str, Any]) -> Iterator[tuple[str, Any, Any]]:
    """What the page says, what happens, and what should."""
    example = page["example"]
    yield "the example warns where marked", warnings(example), marked(example, page)
    yield "the corrected code is clean", warnings(page["corrected"]), set()

    is_safe = page["fix_on"] == "warning"
    yield "--fix edits the example", fixed(example, "--fix") != example, is_safe
    mended = fixed(example, "--fix" if is_safe else "--fix-notes")
    yield "the fixed example is clean", warnings(mended), set()

    if strict := page["strict_example"]:
        yield "the strict example is quiet by default", warnings(strict), set()
        only = ("--strict", f"--checks=-*,{page['name']}")
        yield "StrictMode warns where marked", warnings(strict, *only), marked(strict, page)


names = [check["name"] for check in json.loads(run("explain", "--format=json"))["checks"]]
failures = [
    f"kb/checks/{name}.yaml: {claim}: got {actual}, not {wanted}"
    for name in names
    for claim, actual, wanted in claims(json.loads(run("explain", name, "--format=json")))
    if actual != wanted
]
if sorted(re.findall(r"cuda-[a-z-]+", run("--list-checks"))) != names:
    failures.append("kb/checks/ does not have one file for each check")
sys.exit("\n".join(failures) or None)
