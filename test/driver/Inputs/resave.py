"""resave.py FILE FOLDER: writes FILE into FOLDER in each way that people save one."""

import sys
from pathlib import Path

text, folder = Path(sys.argv[1]).read_bytes(), Path(sys.argv[2])


def commented(comment, encoding):
    """At the start of the line, and inside the expression."""
    comment = f"/* {comment} */ ".encode(encoding)
    return text.replace(b"void", comment + b"void").replace(b"* cols", comment + b"* cols")


folder.mkdir()
for name, content in {
    "bom": b"\xef\xbb\xbf" + text,
    "crlf": text.replace(b"\n", b"\r\n"),
    "cr": text.replace(b"\n", b"\r"),
    "mixed": text.replace(b"\n", b"\r\n", 1),
    "tabs": text.replace(b"  ", b"\t").replace(b"{ ", b"{\t"),
    "gbk": commented("分配矩阵", "gbk"),
    "shift-jis": commented("行列の表示", "shift_jis"),
    "latin1": commented("größe", "latin-1"),
    "no-last-newline": text.rstrip(),
}.items():
    (folder / f"{name}.c").write_bytes(content)
