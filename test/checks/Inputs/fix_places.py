"""Reads a JSON report, and prints the FIX-ON line that describes it."""

import json
import sys


def place_of_fix(finding: dict) -> str:
    if finding["fix"]:
        return "warning"
    return "note" if any(note["fix"] for note in finding["notes"]) else "words"


print("// FIX-ON:", *map(place_of_fix, json.load(sys.stdin)["findings"]))
