"""Reads a tab-separated table, also as a spreadsheet saves it."""

import csv
import sys
from collections.abc import Sequence
from pathlib import Path


def read_table(file: Path, columns: Sequence[str]) -> list[dict[str, str]]:
    """The rows that are not blank, by the lower-case names of their columns."""
    try:
        with file.open(encoding="utf-8-sig", newline="") as text:
            lines = [[cell.strip() for cell in line] for line in csv.reader(text, delimiter="\t")]
    except (OSError, ValueError, csv.Error) as error:
        sys.exit(f"error: cannot read {file}: {error}")
    header, *rows = [line for line in lines if any(line)] or [[]]
    names = [name.lower() for name in header]
    if missing := [column for column in columns if column not in names]:
        sys.exit(f"error: the first line of {file} lacks tab-separated {', '.join(missing)}")
    return [dict.fromkeys(names, "") | dict(zip(names, row, strict=False)) for row in rows]
