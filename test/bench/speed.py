#!/usr/bin/env python3
"""Prints what cuda-tidy costs, as ratios to stock clang-tidy and clangd.

Measures small.cu, and the .cu files of PROJECT if one is given. With --wrapper it
measures whole projects instead: PROJECT, a PyTorch extension, and a generated one.
With --cold it measures only a first run on all of PROJECT.
Works on a copy and in a cache of its own. docs/performance.md explains the method.
"""

import argparse
import itertools
import json
import os
import re
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

import generated
from lsp_client import Server

HERE = Path(__file__).resolve().parent
CHEAP_CHECK = "misc-unused-alias-decls"
EDITS_IN_EDITOR = 15
# Rows that take a fraction of a second are repeated more, to steady them.
SHORT_REPEATS = 5
HEADING = "| | cuda-tidy | baseline | ratio | target | met |\n|---|---|---|---|---|---|"

edit_numbers = itertools.count()


@dataclass
class Cost:
    cpu_seconds: float
    peak_megabytes: float


@dataclass
class Row:
    name: str
    ours: float
    baseline: float
    unit: str
    limit: float

    def __str__(self) -> str:
        ratio = self.ours / self.baseline

        def worded(value: float) -> str:
            return f"{value:.2f}×" if self.limit > 0.5 else f"{1 / value:.1f}× faster"

        return (
            f"| {self.name} | {self.ours:.2f} {self.unit} | {self.baseline:.2f} {self.unit} "
            f"| {worded(ratio)} | {worded(self.limit)} | {'yes' if ratio <= self.limit else 'no'} |"
        )


def measure(command: Sequence[object]) -> Cost:
    """Counts the command's workers too; the peak is that of the largest process."""
    with tempfile.TemporaryFile() as output:
        process = subprocess.Popen([str(word) for word in command], stdout=output, stderr=output)
        _, status, usage = os.wait4(process.pid, 0)
        # For cuda-tidy, 1 means findings.
        if os.waitstatus_to_exitcode(status) not in (0, int("cuda-tidy" in str(command[0]))):
            output.seek(0)
            sys.exit(f"{command[0]} failed:\n{output.read().decode(errors='replace')[-2000:]}")
    return Cost(usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024)


def median(costs: Sequence[Cost]) -> Cost:
    return Cost(
        statistics.median(cost.cpu_seconds for cost in costs),
        statistics.median(cost.peak_megabytes for cost in costs),
    )


def total(costs: Sequence[Cost]) -> Cost:
    return Cost(sum(cost.cpu_seconds for cost in costs), max(cost.peak_megabytes for cost in costs))


def repeated(times: int, run: Callable[[], Cost]) -> Cost:
    return median([run() for _ in range(times)])


def edited(text: str) -> str:
    return f"{text}\nint edit_{next(edit_numbers)}() {{ return 0; }}\n"


class Benchmark:
    def __init__(self, options: argparse.Namespace, files: Sequence[Path], scratch: Path) -> None:
        self.options = options
        self.command = options.build / "bin/cuda-tidy"
        self.cache = scratch / "cache"
        self.database = scratch / "database"
        os.environ["XDG_CACHE_HOME"] = str(self.cache)
        self.files = self.those_that_parse(files)
        self.edited_file = sorted(self.files, key=lambda f: f.stat().st_size)[len(self.files) // 2]
        measure([self.command, "compdb", "-o", self.database, *self.files])

    def those_that_parse(self, files: Sequence[Path]) -> list[Path]:
        run = subprocess.run([self.command, "--format=json", *files], capture_output=True)
        failed = tuple("/" + error["path"] for error in json.loads(run.stdout)["errors"])
        parsed = [file for file in files if not str(file).endswith(failed)]
        if not parsed:
            sys.exit(run.stderr.decode(errors="replace"))
        return parsed

    def long_runs(self) -> list[Cost]:
        """Stock, plugin, uncached and cold: in turns, so that a busy spell falls on all."""
        tidy = [self.options.clang_tidy, "-p", self.database, "-config={}"]
        load = f"-load={self.options.build}/lib/libCudaTidy.so"
        stock, plugin = [], []
        for file in self.files:
            stock.append(measure([*tidy, f"-checks=-*,{CHEAP_CHECK}", file]))
            plugin.append(measure([*tidy, load, "-checks=-*,cuda-*", file]))
        shutil.rmtree(self.cache, ignore_errors=True)
        return [total(stock), total(plugin), self.lint("--no-cache"), self.lint()]

    def lint(self, *options: str) -> Cost:
        return measure([self.command, *options, *self.files])

    def lint_after_edit(self) -> Cost:
        text = self.edited_file.read_text(errors="surrogateescape")
        self.edited_file.write_text(edited(text), errors="surrogateescape")
        return self.lint()

    def editor_latencies(self) -> tuple[float, float]:
        """Ours, and that of stock clangd with the same flags."""
        file, flags = self.edited_file, f"--compile-commands-dir={self.database}"
        with (
            Server([str(self.command), "clangd"], file.parent) as ours,
            Server([self.options.clangd, flags], file.parent) as stock,
        ):
            seconds: dict[Server, list[float]] = {ours: [], stock: []}
            for server in seconds:
                server.open(file)
            for _, server in itertools.product(range(EDITS_IN_EDITOR), seconds):
                start = time.perf_counter()
                server.edit(file, edited(file.read_text()))
                seconds[server].append(time.perf_counter() - start)
            return statistics.median(seconds[ours]), statistics.median(seconds[stock])

    def rows(self) -> list[Row]:
        runs = [self.long_runs() for _ in range(self.options.repeat)]
        stock, plugin, uncached, cold = (median(costs) for costs in zip(*runs, strict=True))
        unchanged = repeated(SHORT_REPEATS, self.lint)
        first_edit = self.lint_after_edit()
        later_edits = repeated(SHORT_REPEATS, self.lint_after_edit)

        def cpu(name: str, cost: Cost, limit: float) -> Row:
            return Row(name, cost.cpu_seconds, stock.cpu_seconds, "s", limit)

        peak = max(cost.peak_megabytes for cost in (cold, first_edit, later_edits))
        return [
            cpu("plugin, all checks", plugin, 1.03),
            cpu("command, --no-cache", uncached, 0.75),
            cpu("command, cold cache", cold, 0.75),
            cpu("command, after the first edit", first_edit, 1 / 10),
            cpu("command, after later edits", later_edits, 1 / 10),
            cpu("command, nothing changed", unchanged, 1 / 50),
            Row("editor, edit to diagnostics", *self.editor_latencies(), "s", 1.1),
            Row("peak memory, each worker", peak, stock.peak_megabytes, "MB", 1.1),
        ]


class ProjectBenchmark(Benchmark):
    """Of all files together, where an edit changes the body of a function that others call."""

    def stock_and_cold(self) -> tuple[Cost, Cost]:
        tidy = [self.options.clang_tidy, "-p", self.database, "-config={}"]
        stock = total([measure([*tidy, f"-checks=-*,{CHEAP_CHECK}", file]) for file in self.files])
        shutil.rmtree(self.cache)
        return stock, self.lint()

    def output(self, *options: str) -> bytes:
        words = [self.command, "--all", "--coverage", *options, *self.files]
        return subprocess.run(words, capture_output=True).stdout

    def rows_for(self, wrapper: Path, line: int, limits: Sequence[float]) -> list[Row]:
        stock, cold = self.stock_and_cold()
        unchanged = repeated(SHORT_REPEATS, self.lint)

        def after_edit() -> Cost:
            lines = wrapper.read_text().splitlines(keepends=True)
            lines.insert(line - 1, f"(void){next(edit_numbers)};\n")
            wrapper.write_text("".join(lines))
            return self.lint()

        costs = {
            "cold cache": cold,
            "after an edit of a wrapper": repeated(SHORT_REPEATS, after_edit),
            "nothing changed": unchanged,
        }
        return [
            *(
                Row(name, cost.cpu_seconds, stock.cpu_seconds, "s", limit)
                for (name, cost), limit in zip(costs.items(), limits, strict=True)
            ),
            Row("peak memory, each worker", cold.peak_megabytes, stock.peak_megabytes, "MB", 1.2),
        ]

    def files_parsed(self) -> list[int]:
        """For each file, how many a run that names only it has to read."""
        run = subprocess.run([self.command, "--verbose", *self.files], capture_output=True)
        needed: dict[str, set[str]] = {}
        for file, others in re.findall(r"cuda-tidy: (\S+) needed (.*)", run.stderr.decode()):
            needed.setdefault(file, set()).update(others.split(", "))
        alone = [1] * (len(self.files) - len(needed))
        return sorted([*alone, *(1 + len(others) for others in needed.values())])


def start_project(root: Path, options: argparse.Namespace) -> ProjectBenchmark:
    files = sorted(f for f in root.rglob("*") if f.suffix in (".c", ".cpp", ".cu"))
    benchmark = ProjectBenchmark(options, files, root.parent)
    print(f"\n{root.name}: {len(benchmark.files)} of {len(files)} files parse\n\n{HEADING}")
    return benchmark


def report_cold(root: Path, options: argparse.Namespace) -> None:
    benchmark = start_project(root, options)
    stock, cold = benchmark.stock_and_cold()
    print(Row("cold cache", cold.cpu_seconds, stock.cpu_seconds, "s", 0.35), flush=True)
    same = benchmark.output() == benchmark.output("--no-cache")
    print(f"\nWith --no-cache the findings and verdicts {'are the same' if same else 'DIFFER'}.")


def report_project(
    root: Path, wrapper: str, limits: Sequence[float], options: argparse.Namespace
) -> None:
    benchmark = start_project(root, options)
    path, line = wrapper.split(":")
    print(*benchmark.rows_for(root / path, int(line), limits), sep="\n")
    counts = benchmark.files_parsed()
    print(f"\nOne named file parses {statistics.median(counts):g}, and at most {counts[-1]}.")


def report(title: str, options: argparse.Namespace, files: Sequence[Path], scratch: Path) -> None:
    benchmark = Benchmark(options, files, scratch)
    print(f"\n{title}: {len(benchmark.files)} of {len(files)} files parse;", end=" ")
    print(f"the edits go to {benchmark.edited_file.name}\n")
    print(HEADING)
    print(*benchmark.rows(), sep="\n", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("project", nargs="?", type=Path, metavar="PROJECT")
    parser.add_argument("--files", default="**/*.cu", help="a pattern below PROJECT")
    parser.add_argument("--wrapper", metavar="FILE:LINE", help="a line in a body, below PROJECT")
    parser.add_argument("--cold", action="store_true", help="only a first run on all of PROJECT")
    parser.add_argument("--build", type=Path, default=HERE.parents[1] / "build")
    parser.add_argument("--clang-tidy", default="clang-tidy-22")
    parser.add_argument("--clangd", default="clangd-22")
    parser.add_argument("--repeat", type=int, default=3, help="runs of the slow rows")
    options = parser.parse_args()
    if (options.wrapper or options.cold) and not options.project:
        parser.error("--wrapper and --cold need a PROJECT")
    options.build = options.build.resolve()

    with tempfile.TemporaryDirectory() as folder:
        scratch = Path(folder).resolve()
        if options.cold:
            copy = Path(shutil.copytree(options.project, scratch / "extension", symlinks=True))
            report_cold(copy, options)
            return
        if options.wrapper:
            small = scratch / "generated"
            generated.write_project(small, 220, "#include <cublas_v2.h>\n#include <stdlib.h>")
            wrapper = f"part0/wrapper.c:{generated.BODY_LINE}"
            report_project(small, wrapper, [1.5, 1 / 8, 1 / 30], options)
            copy = Path(shutil.copytree(options.project, scratch / "extension", symlinks=True))
            report_project(copy, options.wrapper, [0.6, 1 / 20, 1 / 200], options)
            return
        report("small.cu", options, [Path(shutil.copy(HERE / "small.cu", scratch))], scratch)
        if options.project:
            copy = Path(shutil.copytree(options.project, scratch / "project", symlinks=True))
            report(
                options.project.resolve().name, options, sorted(copy.glob(options.files)), scratch
            )


if __name__ == "__main__":
    main()
