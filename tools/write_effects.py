"""Prints docs/contracts.md with its tables of effects written anew from lib/kb/Effects.def."""

import re
import sys
from collections.abc import Iterator
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
WRITTEN = re.compile(r"(<!-- Written by .*? -->\n).*?(<!-- End of )", re.DOTALL)
EFFECT = re.compile(r'((?:^/// .*\n)+)EFFECT\([^"]*"(\w+)",\s*"(.*)"', re.MULTILINE)


def tables(effects: str) -> Iterator[str]:
    for section in effects.split("// ### ")[1:]:
        heading, rows = section.split("\n\n", 1)
        yield "\n### " + heading.replace("\n// ", "\n\n", 1).replace("\n// ", "\n")
        yield "\n| Effect | Roles | Meaning |\n|---|---|---|"
        for comment, name, roles in EFFECT.findall(rows):
            meaning = " ".join(comment.replace("///", "").split())
            yield f"| `{name}` | {roles} | {meaning} |".replace("  ", " ")


def main() -> None:
    text = "\n".join(tables((ROOT / "lib/kb/Effects.def").read_text()))
    page = (ROOT / "docs/contracts.md").read_text()
    sys.stdout.write(WRITTEN.sub(lambda found: f"{found[1]}{text}\n\n{found[2]}", page))


if __name__ == "__main__":
    main()
