"""usage: follow_page.py CUDA_TIDY PAGE, in an empty folder

Saves each code block whose first line is a comment with a file's name, loads each block of YAML,
and runs each console block. In a command's output, "..." stands for any lines.
"""

import os
import re
import subprocess
import sys
from pathlib import Path

os.environ["PATH"] = f"{Path(sys.argv[1]).parent}{os.pathsep}{os.environ['PATH']}"


def save(path: Path, text: str) -> None:
    path.parent.mkdir(exist_ok=True)
    path.write_text(text)


def run(command: str, promised: str) -> None:
    done = subprocess.run(command, shell=True, capture_output=True, text=True)
    assert done.returncode < 2, (command, done.stderr)
    pattern = "(?:.*\n)*".join(map(re.escape, promised.split("...\n")))
    assert re.fullmatch(pattern, done.stdout), f"{sys.argv[2]}: {command} printed:\n{done.stdout}"


page = Path(sys.argv[2]).read_text()
blocks = re.findall(r"^```(cpp|yaml|console)\n(.*?)^```", page, flags=re.DOTALL | re.MULTILINE)
assert blocks
for number, (syntax, text) in enumerate(blocks):
    if named := re.match(r"(?://|#) (\S+)\n", text):
        save(Path(named[1]), text)
    elif syntax == "yaml":
        save(Path(f".cuda-tidy/{number}.yaml"), text)
        run("cuda-tidy explain", "...\n")
    else:
        for step in re.split(r"^\$ ", text, flags=re.MULTILINE)[1:]:
            run(*step.split("\n", 1))
