"""Checks the reports that formats.test wrote, and that their fixes are those of --fix."""

import json
from pathlib import Path
from urllib.parse import unquote

PATH = 'src/a,b: 100% "é".c'
before, after = Path("before.c").read_bytes(), Path("after.c").read_bytes()
own, sarif, gitlab = (json.loads(Path(name).read_bytes()) for name in ("json", "sarif", "gitlab"))

assert own["version"] == 1
assert own["errors"] == [{"path": "src/broken.c", "message": "{0} [a](1) 50% ::x"}]
[finding] = own["findings"]
assert (finding["path"], finding["line"]) == (PATH, 3)
assert (finding["check"], finding["entry"]) == ("cuda-size-overflow", "cuda/matmul-size-overflow")
text = before
for edit in reversed(finding["fix"]):
    text = text[: edit["offset"]] + edit["text"].encode() + text[edit["offset"] + edit["length"] :]
assert text == after

assert sarif["version"] == "2.1.0"
[run] = sarif["runs"]
[result] = run["results"]
rule = run["tool"]["driver"]["rules"][result["ruleIndex"]]
assert rule["id"] == result["ruleId"] == "cuda-size-overflow"
assert "cuda-tidy explain cuda/matmul-size-overflow" in rule["help"]["text"]
assert list(result["partialFingerprints"].values()) == [finding["fingerprint"]]
assert len(result["relatedLocations"]) == len(finding["notes"])
place = result["locations"][0]["physicalLocation"]
assert unquote(place["artifactLocation"]["uri"]) == PATH
assert " " not in place["artifactLocation"]["uri"]
# SARIF counts characters, and the line has one of two bytes.
assert place["region"]["startColumn"] == finding["column"] - 1
lines = before.decode().splitlines(keepends=True)
for replacement in reversed(result["fixes"][0]["artifactChanges"][0]["replacements"]):
    region = replacement["deletedRegion"]
    line = lines[region["startLine"] - 1]
    lines[region["startLine"] - 1] = (
        line[: region["startColumn"] - 1]
        + replacement["insertedContent"]["text"]
        + line[region["endColumn"] - 1 :]
    )
assert "".join(lines).encode() == after
[invocation] = run["invocations"]
assert not invocation["executionSuccessful"]
[notification] = invocation["toolExecutionNotifications"]
assert notification["message"]["text"] == r"not analysed: {{0}} \[a\](1) 50% ::x"

assert [(i["check_name"], i["severity"], i["location"]) for i in gitlab] == [
    ("cuda-size-overflow", "major", {"path": PATH, "lines": {"begin": 3}}),
    ("cuda-tidy", "blocker", {"path": "src/broken.c", "lines": {"begin": 1}}),
]
assert gitlab[0]["fingerprint"] == finding["fingerprint"]
