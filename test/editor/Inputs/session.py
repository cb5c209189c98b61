"""session.py FILE SERVER...: prints what an editor would show, then applies each quick-fix."""

import sys
from pathlib import Path

from lsp_client import Server


def place(name, where):
    return f"{Path(name).name}:{where['start']['line'] + 1}:{where['start']['character'] + 1}"


def apply(text, edits):
    lines = text.splitlines(keepends=True)

    def offset(position):
        return sum(map(len, lines[: position["line"]])) + position["character"]

    for edit in sorted(edits, key=lambda edit: offset(edit["range"]["start"]), reverse=True):
        start, end = (offset(edit["range"][side]) for side in ("start", "end"))
        text = text[:start] + edit["newText"] + text[end:]
    return text


file = Path(sys.argv[1]).resolve()
with Server(sys.argv[2:], file.parent) as server:
    text = file.read_text()
    diagnostics = server.open(file)
    for diagnostic in diagnostics:
        print(f"{place(file, diagnostic['range'])}: {diagnostic['message']} [{diagnostic['code']}]")
        print("link:", diagnostic.get("codeDescription", {}).get("href", "none"))
        for note in diagnostic.get("relatedInformation", []):
            where = note["location"]
            print(f"{place(where['uri'], where['range'])}: note: {note['message']}")

    for _ in range(len(diagnostics)):
        fixes = [fix for shown in diagnostics for fix in server.quick_fixes(file, shown)]
        if not fixes:
            break
        print("quick-fix:", fixes[0]["title"])
        text = apply(text, fixes[0]["edit"]["changes"][file.as_uri()])
        diagnostics = server.edit(file, text)
    print(f"{len(diagnostics)} left")
