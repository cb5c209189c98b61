"""leftovers.py COMMAND FILE: kills the server while it indexes; says if that run ended too."""

import os
import select
import signal
import sys
from pathlib import Path

from lsp_client import Server


def stopped_index_run(server):
    """Stopped, so that it cannot end by itself."""
    for process in Path("/proc").glob("[0-9]*"):
        try:
            is_child = f"PPid:\t{server.pid}\n" in (process / "status").read_text()
            if is_child and b"\0index\0" in (process / "cmdline").read_bytes():
                run = os.pidfd_open(int(process.name))
                signal.pidfd_send_signal(run, signal.SIGSTOP)
                return run
        except (FileNotFoundError, ProcessLookupError):
            continue
    return None


def has_ended(run, seconds):
    return bool(select.select([run], [], [], seconds)[0])


command, file = sys.argv[1], Path(sys.argv[2]).resolve()
with Server([command, "clangd"], file.parent, indexes=True) as server:
    server.open(file)
    for edit in range(1000):
        if (run := stopped_index_run(server)) and not has_ended(run, 0.2):
            break
        file.touch()
        server.edit(file, f"{file.read_text()}// {edit}\n")
    else:
        sys.exit("no run was seen")
if has_ended(run, 60):
    print("the run ended with the server")
else:
    signal.pidfd_send_signal(run, signal.SIGKILL)
