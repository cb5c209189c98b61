"""half_typed.py SERVER SEED EDITS FILE...: edits each file badly, and waits for diagnostics.

Each FILE must have a finding. It is opened in the working directory, where the
text that failed is left as last.c, last.cpp or last.cu.
"""

import random
import re
import signal
import sys
from pathlib import Path

from lsp_client import Server

TOKEN = re.compile(r'"[^"\n]*"|\w+|<<<|>>>|->|::|\S')
PATIENCE_SECONDS = 120


def damaged(text, choose):
    # The opening includes stay, or most of the time would go to parsing headers.
    start = re.match(r"(#.*\n|\n)*", text).end()
    tokens = list(TOKEN.finditer(text, start))
    if choose.random() < 0.25:
        return text[: choose.randrange(start, len(text))]
    first = choose.randrange(len(tokens))
    last = min(first + choose.choice([0, 0, 1, 3]), len(tokens) - 1)
    return text[: tokens[first].start()] + " " + text[tokens[last].end() :]


def findings(diagnostics):
    return [shown for shown in diagnostics if str(shown.get("code")).startswith("cuda-")]


def give_up(*_):
    raise TimeoutError("the language server hangs")


program, seed, edits, *sources = sys.argv[1:]
signal.signal(signal.SIGALRM, give_up)
analysed_despite_errors = 0
with Server([program], Path.cwd()) as server:
    for source in map(Path, sources):
        choose = random.Random(f"{seed} {source.name}")
        whole = re.sub(r"//.*", "", source.read_text())
        file = Path.cwd() / source.name
        file.write_text(whole)
        signal.alarm(PATIENCE_SECONDS)
        before = findings(server.open(file))
        assert before, f"{file} has no finding"
        # Each text once: the server does not answer an edit that changes nothing.
        for text in dict.fromkeys(damaged(whole, choose) for _ in range(int(edits))):
            Path(f"last{file.suffix}").write_text(text)
            signal.alarm(PATIENCE_SECONDS)
            shown = server.edit(file, text)
            has_error = any(each["severity"] == 1 for each in shown)
            analysed_despite_errors += has_error and bool(findings(shown))
        assert findings(server.edit(file, whole)) == before, f"{file} has other findings now"
        server.close(file)
assert analysed_despite_errors, "the checks never ran on broken code"
print(f"{analysed_despite_errors} texts had errors and findings")
