#!/usr/bin/env python3
"""Measures cuda-tidy on pinned public projects. docs/accuracy.md explains the method.

CLONES is a folder that holds your clone of each project, under the last part of its name. The
clones are only read: their sources are copied to a cache folder, and never built.
"""

import argparse
import os
import random
import shutil
import sys
from collections import Counter
from collections.abc import Iterable
from pathlib import Path

import guards
import mutants
import runs
import verdicts
from fixed_bugs import recall
from linters import CudaTidy, Linter, StockTidy
from projects import Project, Workspace, lines_read, read_projects, sources_in

HERE = Path(__file__).resolve().parent
CACHE = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache")


def show(lines: Iterable[str]) -> int:
    count = 0
    for line in lines:
        print(line, flush=True)
        count += 1
    return count


def chosen_projects(options: argparse.Namespace) -> list[Project]:
    listing = options.projects or HERE / getattr(options, "listing", "projects.toml")
    projects = read_projects(listing)
    for name in options.only:
        if all(name != project.name for project in projects):
            sys.exit(f"error: {listing} does not list {name}")
    return [project for project in projects if project.name in options.only or not options.only]


def chosen_files(options: argparse.Namespace, root: Path, project: Project) -> list[str]:
    files = sources_in(root, project.paths)
    if not options.files:
        return files
    kernels = [file for file in files if file.endswith(".cu")]
    return random.Random(options.seed).sample(kernels, min(options.files, len(kernels)))


def workspace(options: argparse.Namespace) -> Workspace:
    return Workspace(options.clones, (CACHE / "cuda-tidy-evaluation").resolve())


def linter(options: argparse.Namespace) -> Linter:
    ours = CudaTidy(options.command.resolve())
    return StockTidy(options.stock, ours) if options.stock else ours


def lint(options: argparse.Namespace) -> int:
    earlier = runs.load(options.against) if options.against else {}
    run = {}
    for project in chosen_projects(options):
        root = workspace(options).copy_of(project.name, project.commit)
        files = chosen_files(options, root, project)
        result = linter(options).lint(root, files, project.flags)
        # A file with errors may still have findings, and then its lines count too.
        warned = {found.path for found in result.findings}
        lines = lines_read(root, (f for f in files if f not in result.errors or f in warned))
        run[project.name] = runs.ProjectRun(
            project.commit, len(files), lines, result.findings, result.errors
        )
        runs.save(run, options.output)
    show(runs.table(run))
    return int(show(runs.differences(earlier, run)) > 0)


def coverage(options: argparse.Namespace) -> int:
    ours, sites = CudaTidy(options.command.resolve()), {}
    for project in chosen_projects(options):
        root = workspace(options).copy_of(project.name, project.commit)
        sites[project.name] = ours.sites(root, chosen_files(options, root, project), project.flags)
    show(verdicts.tables(sites))
    return 0


def parse(options: argparse.Namespace) -> int:
    ours = CudaTidy(options.command.resolve())
    print("| Project | Files | Parse | Have errors, and a decided site |\n|---|---|---|---|")
    for project in chosen_projects(options):
        root = workspace(options).copy_of(project.name, project.commit)
        files = chosen_files(options, root, project)
        # One check with few sites, since only the errors count here.
        errors = ours.lint(root, ["--checks=-*,cuda-blas-shape", *files], project.flags).errors
        broken = [file for file in files if file in errors]
        sites = ours.sites(root, broken, project.flags) if broken else []
        judged = {site.path for site in sites if site.verdict != "undecided"} & set(broken)
        show([f"| {project.name} | {len(files)} | {len(files) - len(broken)} | {len(judged)} |"])
        for file in sorted(set(broken) - judged):
            print(f"{file}: {errors[file]}", file=sys.stderr)
    return 0


def diff(options: argparse.Namespace) -> int:
    return int(show(runs.differences(runs.load(options.earlier), runs.load(options.later))) > 0)


def sample(options: argparse.Namespace) -> int:
    drawn = list(runs.sample(runs.load(options.run), options.size, options.seed))
    if options.labels:
        show(runs.precision(drawn, options.labels))
        return 0
    for project, found in drawn:
        print(f"{project}: {found}")
        show(f"    {note.path}:{note.line}: {note.message}" for note in found.notes)
    return 0


def find_fixed_bugs(options: argparse.Namespace) -> int:
    show(recall(options.bugs, chosen_projects(options), workspace(options), linter(options)))
    return 0


def contents(root: Path) -> dict[Path, bytes]:
    return {file: file.read_bytes() for file in root.rglob("*") if file.is_file()}


def fix(options: argparse.Namespace) -> int:
    ours, faults = CudaTidy(options.command.resolve()), 0
    print("| Project | Warnings | Files changed | Warnings left |\n|---|---|---|---|")
    for project in chosen_projects(options):
        root = workspace(options).copy_of(project.name, project.commit, to_change=True)
        files = sources_in(root, project.paths)
        arguments = ["--fix-notes", *files, "--", *project.flags]
        original, before = contents(root), ours.lint(root, files, project.flags)
        remarks = ours.run(root, *arguments).stderr.splitlines()
        fixed, after = contents(root), ours.lint(root, files, project.flags)
        ours.run(root, *arguments)
        changed = sum(text != original[file] for file, text in fixed.items())
        print(f"| {project.name} | {len(before.findings)} | {changed} | {len(after.findings)} |")
        faults += show(line for line in remarks if "did not fix" in line)
        faults += show(
            f"{path} no longer parses: {cause}"
            for path, cause in after.errors.items()
            if path not in before.errors
        )
        faults += show(
            f"a second run changed {file.relative_to(root)}"
            for file, text in contents(root).items()
            if text != fixed[file]
        )
    return int(faults > 0)


def mutate(options: argparse.Namespace) -> int:
    ours, outcomes, sites = CudaTidy(options.command.resolve()), [], {}
    libraries, routines = mutants.read_libraries(options.libraries)
    harmless = mutants.harmless_places(options.harmless)
    for library in libraries:
        if options.only and library.name not in options.only:
            continue
        root = workspace(options).copy_of(library.name, library.commit, to_change=True)
        for folder in library.generated:
            made = options.clones / library.name.split("/")[-1] / folder
            if not made.is_dir():
                sys.exit(f"error: {made} is missing; generate the headers of {library.name} there")
            shutil.copytree(made, root / folder, dirs_exist_ok=True)
        files = ["--checks=-*,cuda-blas-*", *library.paths]
        sites[library.name] = ours.sites(root, files, library.flags)
        unchanged = mutants.warnings(ours, root, library.paths + library.callers, library)
        show(f"as it stands: {warning}" for warning in sorted(unchanged))
        for mutant in mutants.draw(root, library, routines, options.each, options.seed):
            if (f"{mutant.path}:{mutant.line}", mutant.kind) not in harmless:
                outcomes.append((mutant, mutants.is_caught(ours, root, library, mutant)))
                show([f"{'caught' if outcomes[-1][1] else 'MISSED'} {mutant}"])
    show(mutants.table(outcomes))
    show(verdicts.tables(sites))
    return 0


def unguard(options: argparse.Namespace) -> int:
    ours, rows = CudaTidy(options.command.resolve()), []
    needless = mutants.harmless_places(options.needless)
    outcomes = {True: "noticed", False: "MISSED", None: "unread"}
    for project in chosen_projects(options):
        root = workspace(options).copy_of(project.name, project.commit, to_change=True)
        counts: Counter[str] = Counter()
        for guard in guards.draw(root, project, options.each, options.seed):
            outcome = outcomes[guards.is_noticed(ours, root, project, guard)]
            if (f"{guard.path}:{guard.line}", guard.kind) in needless:
                outcome = "FALSE" if outcome == "noticed" else "needless"
            counts[outcome] += 1
            show([f"{outcome} {guard}"])
        needed = counts["noticed"] + counts["MISSED"]
        cells = (counts[each] for each in ("needless", "FALSE", "unread"))
        rows.append(
            f"| {project.name} | {counts['noticed']} of {needed} | "
            + "{} | {} | {} |".format(*cells)
        )
    show(
        [
            "| Project | Noticed | Not needed | Not needed, but noticed | Does not parse |",
            "|---" * 5 + "|",
            *rows,
        ]
    )
    return 0


def main() -> int:
    on_clones = argparse.ArgumentParser(add_help=False)
    on_clones.add_argument("clones", type=Path, metavar="CLONES")
    on_clones.add_argument("--projects", type=Path)
    on_clones.add_argument("--only", action="append", default=[], metavar="OWNER/NAME")
    on_clones.add_argument("--command", type=Path, default=HERE.parents[1] / "build/bin/cuda-tidy")
    either = argparse.ArgumentParser(add_help=False, parents=[on_clones])
    either.add_argument("--stock", metavar="CLANG_TIDY", help="run its width checks, not ours")

    some = argparse.ArgumentParser(add_help=False)
    some.add_argument("--files", type=int, help="only so many random .cu files of each project")
    some.add_argument("--seed", type=int, default=1)

    parser = argparse.ArgumentParser(description=__doc__)
    verbs = parser.add_subparsers(required=True)
    verb = verbs.add_parser("lint", parents=[either, some], help="lint, and store the findings")
    verb.add_argument("-o", "--output", type=Path, required=True, metavar="RUN")
    verb.add_argument("--against", type=Path, metavar="RUN", help="exit 1 if it differs")
    verb.set_defaults(action=lint)

    verb = verbs.add_parser("coverage", parents=[on_clones, some], help="count the sites' verdicts")
    verb.set_defaults(action=coverage)

    verb = verbs.add_parser("parse", parents=[on_clones, some], help="count the files that parse")
    verb.set_defaults(action=parse)

    verb = verbs.add_parser("diff", help="compare two runs; exit 1 if they differ")
    verb.add_argument("earlier", type=Path)
    verb.add_argument("later", type=Path)
    verb.set_defaults(action=diff)

    verb = verbs.add_parser("sample", help="print every defect, and a sample of each hazard")
    verb.add_argument("run", type=Path)
    verb.add_argument("--size", type=int, default=40)
    verb.add_argument("--seed", type=int, default=1)
    verb.add_argument("--labels", type=Path, help="count the sample's verdicts in this table")
    verb.set_defaults(action=sample)

    verb = verbs.add_parser("recall", parents=[either], help="lint the parents of known fixes")
    verb.add_argument("--bugs", type=Path, default=HERE / "fixed-bugs.tsv")
    verb.set_defaults(action=find_fixed_bugs)

    verb = verbs.add_parser("mutate", parents=[on_clones], help="plant BLAS mistakes, and count")
    verb.add_argument("--libraries", type=Path, default=HERE / "blas-libraries.toml")
    verb.add_argument("--harmless", type=Path, default=HERE / "harmless-mutants.tsv")
    verb.add_argument("--each", type=int, default=2, help="of one kind and level in a library")
    verb.add_argument("--seed", type=int, default=1)
    verb.set_defaults(action=mutate)

    verb = verbs.add_parser("unguard", parents=[on_clones], help="delete contiguity guards")
    verb.add_argument("--needless", type=Path, default=HERE / "needless-guards.tsv")
    verb.add_argument("--each", type=int, default=30, help="in a project")
    verb.add_argument("--seed", type=int, default=1)
    verb.set_defaults(action=unguard, listing="extensions.toml")

    verb = verbs.add_parser("fix", parents=[on_clones], help="apply all fixes to copies, twice")
    verb.set_defaults(action=fix)
    options = parser.parse_args()
    status: int = options.action(options)
    return status


if __name__ == "__main__":
    sys.exit(main())
