"""resave.py FILE FOLDER: writes FILE into FOLDER in each way that people save one."""

import sys
from pathlib import Path

text, folder = Path(sys.argv[1]).read_bytes(), Path(sys.argv[2])
folder.mkdir()
for name, content in {
    "bom": b"\xef\xbb\xbf" + text,
    "crlf": text.replace(b"\n", b"\r\n"),
    "mixed": text.replace(b"\n", b"\r\n", 1),
    "gbk": text.replace(b"void", "/* 分配矩阵 */ void".encode("gbk")),
    "latin1": text.replace(b"void", "/* größe */ void".encode("latin-1")),
    "no-last-newline": text.rstrip(),
}.items():
    (folder / f"{name}.c").write_bytes(content)
