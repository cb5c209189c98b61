"""Recall: whether a linter points at the lines that a public project later had to fix."""

from collections.abc import Iterator
from pathlib import Path

from linters import CudaTidy, Finding, Linter
from projects import Project, Workspace
from tables import read_table


def hits(row: dict[str, str], found: Finding) -> bool:
    """The warning or one of its notes is on a fixed line, and ours are of the bug's family."""
    if found.check.startswith("cuda-") and not found.check.startswith(f"cuda-{row['family']}-"):
        return False
    lines = {int(line) for line in row["lines_in_parent"].split(",")}
    places = [(found.path, found.line), *((note.path, note.line) for note in found.notes)]
    return any(path == row["path"] and line in lines for path, line in places)


def recall(
    bugs: Path, projects: list[Project], workspace: Workspace, linter: Linter
) -> Iterator[str]:
    flags = {project.name: project.flags for project in projects}
    table = read_table(bugs, ["family", "repo", "fix_commit", "path", "lines_in_parent"])
    rows = [row for row in table if row["repo"] in flags]
    found = warnings = 0
    for row in rows:
        root = workspace.copy_of(row["repo"], f"{row['fix_commit']}^")
        # A header is linted through the sources that instantiate it.
        files = (row.get("linted") or row["path"]).split(",")
        result = linter.lint(root, files, [*flags[row["repo"]], *(row.get("flags") or "").split()])
        is_found = any(hits(row, each) for each in result.findings)
        found += is_found
        warnings += len(result.findings)
        trouble = "".join(f"; {path}: {cause}" for path, cause in result.errors.items())
        yield (
            f"{'found ' if is_found else 'missed'} {row['fix_commit'][:8]} {row['path']}"
            f" ({len(result.findings)} warnings{trouble})"
        )
    name = "cuda-tidy" if isinstance(linter, CudaTidy) else "clang-tidy"
    yield f"{name} found {found} of {len(rows)}, with {warnings} warnings"
