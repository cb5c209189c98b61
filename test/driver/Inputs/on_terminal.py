"""on_terminal.py COMMAND...: runs it on a pseudo-terminal, and prints what it showed."""

import pty
import sys

pty.spawn(sys.argv[1:], stdin_read=lambda _: b"")
