"""Counts the verdicts on a run's sites, and the reasons for those that are undecided."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence

from linters import Site

VERDICTS = ("proven", "fails", "undecided")
REASONS_SHOWN = 5


def without_names(reason: str) -> str:
    return re.sub(r"'.*?'(?=[ ,]|$)|\ba (value|lambda)\b|(?<=line )\d+", "…", reason)


def shares(sites: Sequence[Site]) -> str:
    counts = Counter(site.verdict for site in sites)
    return " | ".join([f"{len(sites):,}", *(f"{counts[v] / len(sites):.0%}" for v in VERDICTS)])


def tables(by_project: Mapping[str, Sequence[Site]]) -> Iterator[str]:
    everywhere = [site for sites in by_project.values() for site in sites]
    yield "| Project | Family | Sites | Proven | Failing | Undecided |"
    yield "|---|---|---|---|---|---|"
    for name, sites in [*by_project.items(), ("all", everywhere)]:
        for family in sorted({site.family for site in sites}):
            yield f"| {name} | {family} | {shares([s for s in sites if s.family == family])} |"

    undecided = [site for site in everywhere if site.verdict == "undecided"]
    reasons = Counter(without_names(site.reason) for site in undecided)
    yield "\n| Reason | Undecided sites | Of them blas, size, view |\n|---|---|---|"
    for reason, count in reasons.most_common(REASONS_SHOWN):
        families = Counter(s.family for s in undecided if without_names(s.reason) == reason)
        split = ", ".join(str(families[family]) for family in ("blas", "size", "view"))
        yield f"| {reason} | {count:,} ({count / len(undecided):.0%}) | {split} |"
