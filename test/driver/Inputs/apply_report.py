"""apply_report.py FORMAT: applies the fixes of the json or sarif report on stdin."""

import json
import sys
from pathlib import Path
from urllib.parse import unquote


def own_edits(report):
    for finding in report["findings"]:
        for message in [finding, *finding["notes"]]:
            for edit in message["fix"]:
                yield edit["path"], edit["offset"], edit["length"], edit["text"]


def sarif_edits(report):
    for result in report["runs"][0]["results"]:
        for change in (change for fix in result["fixes"] for change in fix["artifactChanges"]):
            path = unquote(change["artifactLocation"]["uri"])
            for edit in change["replacements"]:
                old, new = edit["deletedRegion"], edit["insertedContent"]
                yield path, old["byteOffset"], old["byteLength"], new["text"]


edits = {"json": own_edits, "sarif": sarif_edits}[sys.argv[1]](json.load(sys.stdin.buffer))
for path, offset, length, text in sorted(edits, reverse=True):
    old = Path(path).read_bytes()
    Path(path).write_bytes(old[:offset] + text.encode() + old[offset + length :])
