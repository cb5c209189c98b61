"""Starts the programs that the wheel holds."""

import os
import signal
import sys
from typing import NoReturn


def become(name: str) -> NoReturn:
    program = os.path.join(os.path.dirname(__file__), "bin", name)
    # Python ignores this signal, and the program would inherit that.
    signal.signal(signal.SIGPIPE, signal.SIG_DFL)
    os.execv(program, [program, *sys.argv[1:]])


def command() -> NoReturn:
    become("cuda-tidy")


def language_server() -> NoReturn:
    become("cuda-tidy-clangd")
