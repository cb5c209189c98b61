"""The action's main step: annotates, and writes the job's summary, reports and outputs.

usage: lint.py CUDA_TIDY
"""

import html
import json
import os
import shlex
import subprocess
import sys
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any

# GitHub drops a summary of more than 1 MiB.
MOST_ROWS = 100
VERDICTS = ("proven", "fails", "undecided")


def fetch_history(revision: str) -> None:
    """The checkout action brings one commit by default, and --since needs the merge base."""
    asked = ["git", "rev-parse", "--is-shallow-repository"]
    if subprocess.run(asked, capture_output=True, text=True).stdout.strip() == "true":
        head = subprocess.check_output(["git", "rev-parse", "HEAD"], text=True).strip()
        # If this fails, cuda-tidy says what is missing.
        subprocess.run(["git", "fetch", "--quiet", "--unshallow", "--", "origin", head, revision])


def table(titles: Sequence[str], rows: Iterable[Sequence[object]]) -> Iterator[str]:
    """In HTML, where Markdown does not read the users' text."""
    listed = list(rows)
    if not listed:
        return
    yield "<table><tr>" + "".join(f"<th>{title}</th>" for title in titles) + "</tr>"
    for row in listed[:MOST_ROWS]:
        cells = (html.escape(" ".join(str(cell).split())) for cell in row)
        yield "<tr>" + "".join(f"<td>{cell}</td>" for cell in cells) + "</tr>"
    yield "</table>\n"
    if len(listed) > MOST_ROWS:
        yield f"The log and the HTML report have {len(listed) - MOST_ROWS} more.\n"


def summary(report: dict[str, Any]) -> Iterator[str]:
    order = ["high", "normal", "low"]
    findings = sorted(report["findings"], key=lambda each: order.index(each["priority"]))
    yield f"## cuda-tidy: {len(findings)} finding{'s' * (len(findings) != 1)}\n"
    yield from table(
        ["Priority", "Place", "Finding"],
        ((f["priority"], f"{f['path']}:{f['line']}", f["message"]) for f in findings),
    )
    yield from table(
        ["Not analysed", "Cause"], ((e["path"], e["message"]) for e in report["errors"])
    )
    yield "### Coverage\n"
    counts = Counter((site["family"], site["verdict"]) for site in report["sites"])
    families = sorted({family for family, _ in counts})
    yield from table(
        ["Sites", "Proven", "Failing", "Undecided"],
        ((family, *(counts[family, verdict] for verdict in VERDICTS)) for family in families),
    )
    yield f"Files and regions that were skipped: {len(report['skipped'])}.\n"


def main() -> int:
    arguments = shlex.split(os.environ["ARGUMENTS"])
    if (since := os.environ["SINCE"]) not in ("", "none"):
        fetch_history(since)
        arguments.insert(0, f"--since={since}")
    command = [sys.argv[1]]
    status = subprocess.run([*command, "--format=github", *arguments]).returncode

    # The cache makes the other formats quick.
    files = {
        name: Path(os.environ["RUNNER_TEMP"], f"cuda-tidy.{name}")
        for name in ("json", "sarif", "html")
    }
    for name, file in files.items():
        run = subprocess.run(
            [*command, f"--format={name}", "--coverage", *arguments], capture_output=True
        )
        # The first run has said what is wrong with the options.
        if not run.stdout:
            return run.returncode or 2
        file.write_bytes(run.stdout)
    report = json.loads(files["json"].read_bytes())
    with open(os.environ["GITHUB_STEP_SUMMARY"], "a", encoding="utf-8") as page:
        print(*summary(report), sep="\n", file=page)
    with open(os.environ["GITHUB_OUTPUT"], "a", encoding="utf-8") as outputs:
        print(f"status={status}\nfindings={len(report['findings'])}", file=outputs)
        print(f"sarif={files['sarif']}\nreport={files['html']}", file=outputs)
    return 0


if __name__ == "__main__":
    sys.exit(main())
