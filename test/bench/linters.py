"""Runs cuda-tidy or stock clang-tidy on files, and returns what they say in one form."""

import json
import os
import re
import subprocess
import sys
import tempfile
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

STOCK_CHECKS = (
    "bugprone-implicit-widening-of-multiplication-result",
    "bugprone-misplaced-widening-cast",
    "bugprone-narrowing-conversions",
)
DIAGNOSTIC = re.compile(r"^(.+?):(\d+):(\d+): (warning|error): (.*) \[([\w.-]+)\]$", re.MULTILINE)


@dataclass(frozen=True, order=True)
class Note:
    path: str
    line: int
    message: str


@dataclass(frozen=True, order=True)
class Finding:
    path: str
    line: int
    column: int
    check: str
    message: str
    notes: tuple[Note, ...] = ()

    def __str__(self) -> str:
        return f"{self.path}:{self.line}:{self.column}: {self.message} [{self.check}]"


@dataclass(frozen=True)
class Site:
    family: str
    verdict: str
    reason: str
    path: str


@dataclass
class Result:
    findings: list[Finding]
    # The cause, for each file that was not analysed.
    errors: dict[str, str]


@dataclass
class CudaTidy:
    command: Path

    def run(self, root: Path, *arguments: str) -> subprocess.CompletedProcess[str]:
        return subprocess.run(
            [self.command, *arguments], cwd=root, capture_output=True, text=True, errors="replace"
        )

    def lint(self, root: Path, files: Sequence[str], flags: Sequence[str]) -> Result:
        run = self.run(root, "--format=json", *files, "--", *flags)
        if not run.stdout:
            sys.exit(run.stderr)
        report = json.loads(run.stdout)
        findings = [
            Finding(
                each["path"],
                each["line"],
                each["column"],
                each["check"],
                each["message"],
                tuple(Note(note["path"], note["line"], note["message"]) for note in each["notes"]),
            )
            for each in report["findings"]
        ]
        return Result(findings, {each["path"]: each["message"] for each in report["errors"]})

    def sites(self, root: Path, files: Sequence[str], flags: Sequence[str]) -> list[Site]:
        run = self.run(root, "--coverage", "--format=json", *files, "--", *flags)
        if not run.stdout:
            sys.exit(run.stderr)
        return [
            Site(each["family"], each["verdict"], each.get("reason", ""), each["path"])
            for each in json.loads(run.stdout)["sites"]
        ]


@dataclass
class StockTidy:
    """Clang-tidy's own checks of integer widths, with the flags that cuda-tidy works out."""

    command: str
    ours: CudaTidy

    def lint(self, root: Path, files: Sequence[str], flags: Sequence[str]) -> Result:
        with tempfile.TemporaryDirectory() as database:
            self.ours.run(root, "compdb", "-o", database, *files, "--", *flags)
            options = ["-p", database, "-config={}", "-header-filter=.*"]
            options.append(f"-checks=-*,{','.join(STOCK_CHECKS)}")

            def output(file: str) -> str:
                run = subprocess.run([self.command, *options, root / file], capture_output=True)
                return run.stdout.decode(errors="replace")

            with ThreadPoolExecutor(os.cpu_count()) as pool:
                outputs = list(pool.map(output, files))
        findings, errors = set(), {}
        for file, text in zip(files, outputs, strict=True):
            for path, line, column, level, message, check in DIAGNOSTIC.findall(text):
                place = os.path.relpath(root / path, root)
                if level == "error":
                    errors[file] = message
                elif check in STOCK_CHECKS and not place.startswith(".."):
                    findings.add(Finding(place, int(line), int(column), check, message))
        return Result(sorted(findings), errors)


Linter = CudaTidy | StockTidy
