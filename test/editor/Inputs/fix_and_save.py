"""fix_and_save.py SERVER FILE...: applies each file's one quick-fix, as an editor would."""

import sys
from pathlib import Path

from lsp_client import Server

ENCODINGS = {"bom": "utf-8-sig", "gbk": "gbk", "shift-jis": "shift_jis", "latin1": "latin-1"}

with Server(sys.argv[1:2], Path.cwd()) as server:
    for file in (Path(name).resolve() for name in sys.argv[2:]):
        saved, encoding = file.read_bytes(), ENCODINGS.get(file.stem, "utf-8")
        text = saved.decode(encoding)
        # The client reads only UTF-8, so the text goes as an edit.
        file.write_text("")
        server.open(file)
        file.write_bytes(saved)
        [finding] = [shown for shown in server.edit(file, text) if "(kb: " in shown["message"]]
        [fix] = server.quick_fixes(file, finding)
        [edits] = fix["edit"]["changes"].values()
        lines = text.splitlines(keepends=True)
        for edit in reversed(edits):
            start, end = (
                sum(map(len, lines[: place["line"]])) + place["character"]
                for place in (edit["range"]["start"], edit["range"]["end"])
            )
            text = text[:start] + edit["newText"] + text[end:]
        file.write_bytes(text.encode(encoding))
