"""Plants one-line BLAS mistakes in real libraries, and counts those that get a new warning."""

import csv
import random
import re
import tomllib
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path

from linters import CudaTidy
from projects import Project

OPPOSITES = {"CUBLAS_OP_N": "CUBLAS_OP_T", "CblasNoTrans": "CblasTrans", "false": "true"}
OPPOSITES |= {second: first for first, second in OPPOSITES.items()}
COMMENT = re.compile(r"//.*|/\*(?s:.*?)\*/")
# For each leading dimension, the sizes that are its rows without and with the transposition.
SIDES = {"lda": ("m", "k"), "ldb": ("k", "n"), "ldc": ("m", "n")}
STRIDES = ("strideA", "strideB", "strideC")


@dataclass
class Library(Project):
    # Folders of the clone that hold headers which its build generates.
    generated: list[str] = field(default_factory=list)
    # Files that only call wrappers. Those in `paths` have the direct calls.
    callers: list[str] = field(default_factory=list)
    # The role of each argument, by the name of the wrapper.
    wrappers: dict[str, str] = field(default_factory=dict)
    # Allocations, each as "path:line:factor:other factor".
    buffers: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class Span:
    start: int
    end: int
    text: str


@dataclass(frozen=True)
class Mutant:
    path: str
    line: int
    kind: str
    level: str
    edits: tuple[tuple[Span, str], ...]

    def applied_to(self, text: str) -> str:
        for old, new in sorted(self.edits, key=lambda edit: -edit[0].start):
            text = text[: old.start] + new + text[old.end :]
        return text

    @contextmanager
    def planted_in(self, root: Path) -> Iterator[None]:
        file = root / self.path
        text = file.read_text(errors="surrogateescape")
        file.write_text(self.applied_to(text), errors="surrogateescape")
        try:
            yield
        finally:
            file.write_text(text, errors="surrogateescape")

    def __str__(self) -> str:
        changes = ", ".join(f"{old.text} -> {new}" for old, new in self.edits)
        return f"{self.path}:{self.line} {self.kind}: {' '.join(changes.split())}"


def read_libraries(listing: Path) -> tuple[list[Library], dict[str, str]]:
    table = tomllib.loads(listing.read_text(encoding="utf-8-sig"))
    return [Library(**entry) for entry in table["project"]], table["routines"]


def arguments_at(code: str, start: int) -> Iterator[Span]:
    """Of the call whose opening parenthesis ends at start."""
    depth = 0
    for at in range(start, len(code)):
        if depth == 0 and code[at] in ",)":
            text = code[start:at]
            first = start + len(text) - len(text.lstrip())
            yield Span(first, first + len(text.strip()), text.strip())
            start = at + 1
        depth += (code[at] in "([{") - (code[at] in ")]}")
        if depth < 0:
            return


def flipped(flag: str, is_bool: bool) -> str:
    result = re.sub(r"\w+", lambda word: OPPOSITES.get(word[0], word[0]), flag)
    if result != flag:
        return result
    return f"!({flag})" if is_bool else f"({flag} == CUBLAS_OP_N ? CUBLAS_OP_T : CUBLAS_OP_N)"


def mistakes(code: str, given: dict[str, Span]) -> Iterator[tuple[str, list[tuple[Span, str]]]]:
    def differ(first: str, second: str) -> bool:
        return first in given and second in given and given[first].text != given[second].text

    for role, flag in given.items():
        if role.startswith(("trans", "bool")):
            yield "flag", [(flag, flipped(flag.text, role.startswith("bool")))]
    for kind, first, second in (("m and n", "m", "n"), ("two lds", "lda", "ldb")):
        if differ(first, second):
            yield kind, [(given[first], given[second].text), (given[second], given[first].text)]
    for first, second in zip(STRIDES, STRIDES[1:] + STRIDES[:1], strict=True):
        if differ(first, second):
            yield "batch stride", [(given[first], given[second].text)]
    for role, sides in SIDES.items():
        if role not in given or not differ(*sides):
            continue
        ld, texts = given[role], [given[side].text for side in sides]
        choice = rf"\b{re.escape(ld.text)} = [^;?]*\? ([^;:]+) : ([^;]+);"
        if ld.text in texts:
            yield "ld for the wrong flag", [(ld, texts[1 - texts.index(ld.text)])]
        elif chosen := list(re.finditer(choice, code[: ld.start]))[-1:]:
            yes, no = (Span(*chosen[0].span(group), chosen[0][group]) for group in (1, 2))
            yield "ld for the wrong flag", [(yes, no.text), (no, yes.text)]
        elif role == "ldc":
            yield "width for a stride", [(ld, texts[0])]


def mutants_in(root: Path, path: str, roles: dict[str, str], level: str) -> Iterator[Mutant]:
    text = (root / path).read_text(errors="surrogateescape")
    code = COMMENT.sub(lambda comment: re.sub(".", " ", comment[0]), text)
    for name, listed in roles.items():
        for call in re.finditer(rf"(?<!\w){name}(<[\w, ]*>)?\(", code):
            spans = list(arguments_at(code, call.end()))
            is_declaration = code[: call.start()].rstrip().endswith("void") or any(
                re.fullmatch(r"[\w:]+[ *&]+\w+", span.text) and "*" not in span.text
                for span in spans
            )
            if is_declaration or len(spans) < len(listed.split()):
                continue
            given = dict(zip(listed.split(), spans, strict=False))
            line = code.count("\n", 0, call.start()) + 1
            for kind, edits in mistakes(code, given):
                yield Mutant(path, line, kind, level, tuple(edits))


def buffer_mutant(root: Path, place: str) -> Mutant:
    path, line, old, new = place.split(":")
    lines = (root / path).read_text(errors="surrogateescape").splitlines(keepends=True)
    factor = re.search(rf"\b{old}\b", lines[int(line) - 1])
    if not factor:
        raise SystemExit(f"error: {path}:{line} does not name {old}")
    start = sum(map(len, lines[: int(line) - 1])) + factor.start()
    edit = (Span(start, start + len(old), old), new)
    return Mutant(path, int(line), "buffer size", "caller", (edit,))


def draw(
    root: Path, library: Library, routines: dict[str, str], each: int, seed: int
) -> list[Mutant]:
    """So many of each kind at each level, as far as the library has places for them."""
    found = [buffer_mutant(root, place) for place in library.buffers]
    for path in library.paths:
        found += mutants_in(root, path, routines, "direct")
    for path in library.paths + library.callers:
        found += mutants_in(root, path, library.wrappers, "caller")
    groups = defaultdict(list)
    for mutant in found:
        groups[mutant.kind, mutant.level].append(mutant)
    rng = random.Random(f"{seed} {library.name}")
    return [
        mutant
        for _, group in sorted(groups.items())
        for mutant in rng.sample(group, min(each, len(group)))
    ]


def warnings(ours: CudaTidy, root: Path, files: Sequence[str], library: Library) -> set[str]:
    result = ours.lint(root, ["--checks=-*,cuda-blas-*", *files], library.flags)
    if result.errors:
        raise SystemExit(f"error: not analysed: {result.errors}")
    return {f"{found.path}:{found.line}: {found.message}" for found in result.findings}


def is_caught(ours: CudaTidy, root: Path, library: Library, mutant: Mutant) -> bool:
    before = warnings(ours, root, [mutant.path], library)
    with mutant.planted_in(root):
        return bool(warnings(ours, root, [mutant.path], library) - before)


def harmless_places(labels: Path) -> set[tuple[str, str]]:
    with labels.open(encoding="utf-8-sig", newline="") as table:
        return {(row["place"], row["kind"]) for row in csv.DictReader(table, delimiter="\t")}


def table(outcomes: Iterable[tuple[Mutant, bool]]) -> Iterator[str]:
    planted: Counter[tuple[str, str]] = Counter()
    caught: Counter[tuple[str, str]] = Counter()
    for mutant, was_caught in outcomes:
        for kind in (mutant.kind, "all"):
            planted[kind, mutant.level] += 1
            caught[kind, mutant.level] += was_caught
    yield "| Mistake | At the call | At a caller |\n|---|---|---|"
    for kind in sorted({kind for kind, _ in planted}, key=lambda kind: (kind == "all", kind)):
        keys = [(kind, level) for level in ("direct", "caller")]
        cells = (f"{caught[key]} of {planted[key]}" if planted[key] else "" for key in keys)
        yield f"| {kind} | {' | '.join(cells)} |"
