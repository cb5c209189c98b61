"""same_findings.py COMMAND PLUGIN FILE...: fails unless every way of linting says the same.

The ways are the command without the cache, with a cold and with a warm one; stock clang-tidy
with the plugin; and the language server, which shows only what lies in the open file.
"""

import json
import re
import subprocess
import sys
import tempfile
from pathlib import Path

from lsp_client import Server

command, plugin, *names = sys.argv[1:]
files = [Path(name).resolve() for name in names]
WARNING = re.compile(r"^(.+):(\d+):\d+: warning: (.*) \[(cuda-[\w-]+)\]$", re.MULTILINE)


def lint(*options):
    run = subprocess.run([command, "--format=json", *options, *files], capture_output=True)
    assert run.returncode in (0, 1), run.stderr.decode()
    return json.loads(run.stdout)["findings"]


def summary(path, line, check, message):
    # clangd capitalizes a message, and says whether it has a fix.
    text = re.sub(r" \(fix(es)? available\)$", "", message).lower()
    return Path(path).name, int(line), check, text


def with_plugin():
    with tempfile.TemporaryDirectory() as database:
        subprocess.run([command, "compdb", "-o", database, *files], check=True, capture_output=True)
        subprocess.run([command, "index", *files], check=True, capture_output=True)
        options = [f"-load={plugin}", "-config={}", "-checks=-*,cuda-*", "-header-filter=.*"]
        run = subprocess.run(["clang-tidy", "-p", database, *options, *files], capture_output=True)
    assert run.returncode == 0, run.stdout.decode()
    return {
        summary(path, line, check, message)
        for path, line, message, check in WARNING.findall(run.stdout.decode())
    }


def is_elsewhere(diagnostic):
    """clangd moves a warning in another file to its note in the open one."""
    notes = diagnostic.get("relatedInformation", [])
    return any(note["location"]["range"] == diagnostic["range"] for note in notes) and any(
        note["location"]["uri"] != notes[0]["location"]["uri"] for note in notes
    )


def in_editor():
    shown = set()
    with Server([command, "clangd"], Path.cwd()) as server:
        for file in files:
            shown |= {
                summary(file, d["range"]["start"]["line"] + 1, d["code"], d["message"])
                for d in server.open(file)
                if (d["code"].startswith("cuda-") or d["severity"] == 1) and not is_elsewhere(d)
            }
            server.close(file)
    return shown


def compare(way, found, expected):
    differences = [each for each in [*found, *expected] if (each in found) != (each in expected)]
    assert not differences, f"{way} differs in:\n" + "\n".join(map(str, differences))


uncached = lint("--no-cache")
compare("a cold cache", lint(), uncached)
compare("a warm cache", lint(), uncached)
expected = {summary(f["path"], f["line"], f["check"], f["message"]) for f in uncached}
compare("the plugin", with_plugin(), expected)
if Path(f"{command}-clangd").exists():
    open_files = {file.name for file in files}
    compare("the editor", in_editor(), {each for each in expected if each[0] in open_files})

for name, line, check, _ in sorted(expected):
    print(f"{name}:{line} {check}")
print(f"all agree on {len(expected)} findings")
