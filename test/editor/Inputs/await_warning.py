"""await_warning.py COMMAND FILE: edits the file in the server until it has a warning."""

import sys
import time
from pathlib import Path

from lsp_client import Server

command, file = sys.argv[1], Path(sys.argv[2]).resolve()
with Server([command, "clangd"], file.parent, indexes=True) as server:
    shown = server.open(file)
    for edit in range(600):
        if shown:
            break
        time.sleep(0.2)
        shown = server.edit(file, f"{file.read_text()}// {edit}\n")
for each in shown:
    print(f"{each['range']['start']['line'] + 1}: {each['message']}")
