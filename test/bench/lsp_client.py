"""Just enough of a language client to open a file, edit it, and ask for fixes."""

import json
import subprocess
from collections.abc import Sequence
from pathlib import Path
from typing import Any

Json = dict[str, Any]

CAPABILITIES = {
    "textDocument": {
        "publishDiagnostics": {"relatedInformation": True, "versionSupport": True},
        "codeAction": {
            "codeActionLiteralSupport": {"codeActionKind": {"valueSet": ["quickfix"]}},
        },
    },
}


class Server:
    def __init__(self, command: Sequence[str], root: Path, indexes: bool = False) -> None:
        self._process = subprocess.Popen(
            [*command, "--log=error", f"--background-index={int(indexes)}"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
        )
        self.pid = self._process.pid
        self._last_id = 0
        self._versions: dict[Path, int] = {}
        self._request("initialize", rootUri=root.as_uri(), capabilities=CAPABILITIES)
        self._notify("initialized")

    def __enter__(self) -> "Server":
        return self

    def __exit__(self, *_: object) -> None:
        self._process.kill()
        self._process.communicate()

    def open(self, path: Path) -> list[Json]:
        """Returns the file's diagnostics."""
        self._versions[path] = 1
        document = {"uri": path.as_uri(), "languageId": "cuda", "version": 1}
        self._notify("textDocument/didOpen", textDocument={**document, "text": path.read_text()})
        return self._diagnostics(path)

    def edit(self, path: Path, text: str) -> list[Json]:
        """Replaces the text without saving it, and returns the new diagnostics."""
        self._versions[path] += 1
        self._notify(
            "textDocument/didChange",
            textDocument={"uri": path.as_uri(), "version": self._versions[path]},
            contentChanges=[{"text": text}],
            wantDiagnostics=True,
        )
        return self._diagnostics(path)

    def close(self, path: Path) -> None:
        self._notify("textDocument/didClose", textDocument={"uri": path.as_uri()})

    def quick_fixes(self, path: Path, diagnostic: Json) -> list[Json]:
        actions = self._request(
            "textDocument/codeAction",
            textDocument={"uri": path.as_uri()},
            range=diagnostic["range"],
            context={"diagnostics": [diagnostic]},
        )
        return [action for action in actions if action.get("kind") == "quickfix"]

    def _diagnostics(self, path: Path) -> list[Json]:
        while True:
            message = self._receive()
            if message.get("method") != "textDocument/publishDiagnostics":
                continue
            published = message["params"]
            is_ours = published["uri"] == path.as_uri()
            if is_ours and published.get("version") == self._versions[path]:
                return list(published["diagnostics"])

    def _request(self, method: str, **params: object) -> Any:
        self._last_id += 1
        self._send({"id": self._last_id, "method": method, "params": params})
        while (message := self._receive()).get("id") != self._last_id or "method" in message:
            pass
        return message["result"]

    def _notify(self, method: str, **params: object) -> None:
        self._send({"method": method, "params": params})

    def _send(self, message: Json) -> None:
        assert self._process.stdin
        body = json.dumps({"jsonrpc": "2.0", **message}).encode()
        self._process.stdin.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))
        self._process.stdin.flush()

    def _receive(self) -> Json:
        assert self._process.stdout
        header = self._process.stdout.readline()
        if not header:
            raise EOFError("the language server exited")
        while self._process.stdout.readline().strip():
            pass
        return dict(json.loads(self._process.stdout.read(int(header.split(b":")[1]))))
