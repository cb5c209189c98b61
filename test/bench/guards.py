"""Deletes one contiguity guard at a time, and counts the deletions that get a new finding."""

import random
import re
from collections.abc import Iterable, Iterator
from pathlib import Path

from linters import CudaTidy, Finding, Note
from mutants import COMMENT, Mutant, Span, arguments_at
from projects import HEADERS, SOURCES, Project

DEFINITION = re.compile(r"^[ \t]*#[ \t]*define[ \t]+(\w+)((?:.*\\\n)*.*)", re.MULTILINE)
COPY = re.compile(r"\s*\.contiguous\(\)")
TEST = re.compile(r"(?:\.|->)is_contiguous\(\)")


def blanked(text: str, pattern: re.Pattern[str]) -> str:
    """Keeps the offsets and lines of the rest."""
    return pattern.sub(lambda found: re.sub(".", " ", found[0]), text)


def checking_macros(texts: Iterable[str]) -> set[str]:
    """Those that test contiguity, themselves or through another."""
    bodies = [found.groups() for text in texts for found in DEFINITION.finditer(text)]
    names = {"is_contiguous"}
    while more := {name for name, body in bodies if names & set(re.findall(r"\w+", body))} - names:
        names |= more
    return names - {"is_contiguous"} | {"checkContiguous", "checkAllContiguous"}


def guards_in(path: str, text: str, macros: set[str]) -> Iterator[Mutant]:
    code = blanked(blanked(text, COMMENT), DEFINITION)

    def replaced(kind: str, start: int, end: int, new: str) -> Mutant:
        edit = (Span(start, end, code[start:end]), new + "\n" * code.count("\n", start, end))
        return Mutant(path, code.count("\n", 0, end) + 1, kind, "guard", (edit,))

    for found in COPY.finditer(code):
        # A line may have several, so the last name before each tells them apart.
        name = re.findall(r"\w+", code[max(0, found.start() - 80) : found.start()])[-1]
        yield replaced(f"copy after {name}", *found.span(), "")
    for found in TEST.finditer(code):
        # Nearly every tensor that is tested is defined.
        yield replaced("check", *found.span(), found[0].replace("is_contiguous", "defined"))
    for found in re.finditer(rf"(?:at::)?\b(?:{'|'.join(sorted(macros))})\(", code):
        last = list(arguments_at(code, found.end()))[-1]
        yield replaced("check", found.start(), code.index(")", last.end) + 1, "")


def draw(root: Path, project: Project, count: int, seed: int) -> list[Mutant]:
    texts = {
        str(file.relative_to(root)): file.read_text(errors="surrogateescape")
        for file in sorted(root.rglob("*"))
        if file.suffix in SOURCES + HEADERS
    }
    macros = checking_macros(texts.values())
    found = [
        guard
        for path, text in texts.items()
        if any(Path(path).is_relative_to(each) for each in project.paths)
        for guard in guards_in(path, text, macros)
    ]
    drawn = random.Random(f"{seed} {project.name}").sample(found, min(count, len(found)))
    return sorted(drawn, key=lambda guard: (guard.path, guard.line))


def faults(ours: CudaTidy, root: Path, path: str, project: Project) -> set[str] | None:
    """What the view checks say of a file, whichever tensor leads. None if it does not parse."""
    result = ours.lint(root, ["--checks=-*,cuda-view-*", path], project.flags)
    if result.errors:
        return None
    said: list[Finding | Note] = [*result.findings]
    said += [note for found in result.findings for note in found.notes]
    return {
        f"{each.path}:{each.line}: {each.message.removeprefix('same cause: ').split(';')[0]}"
        for each in said
    }


def is_noticed(ours: CudaTidy, root: Path, project: Project, guard: Mutant) -> bool | None:
    """None if the file does not parse."""
    before = faults(ours, root, guard.path, project)
    if before is None:
        return None
    with guard.planted_in(root):
        after = faults(ours, root, guard.path, project)
    return None if after is None else bool(after - before)
