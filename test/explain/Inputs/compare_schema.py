"""usage: compare_schema.py CUDA_TIDY SOURCE_FOLDER, in a folder with an empty .cuda-tidy/"""

import json
import re
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import jsonschema
import yaml

source = Path(sys.argv[2])
schema = json.loads((source / "kb/schema/knowledge.schema.json").read_text())
validator = jsonschema.Draft202012Validator(schema)
samples = [
    yaml.safe_load((Path(__file__).parent / name).read_text())
    for name in ("every-key.yaml", "record.json")
]


def members(value: Any) -> Iterator[tuple[str, Any]]:
    """Each key and its value, at any depth."""
    if isinstance(value, dict):
        yield from value.items()
        value = list(value.values())
    if isinstance(value, list):
        for child in value:
            yield from members(child)


def mutants(value: Any) -> Iterator[Any]:
    """The value with one part missing, added, null, or of another shape."""
    yield None
    yield [] if isinstance(value, dict) else {"extra": "x"}
    if isinstance(value, dict):
        yield {**value, "count": 1}
        for key, child in value.items():
            yield {other: value[other] for other in value if other != key}
            yield from ({**value, key: mutant} for mutant in mutants(child))
    elif isinstance(value, list):
        for at, child in enumerate(value):
            yield from ([*value[:at], mutant, *value[at + 1 :]] for mutant in mutants(child))


def fault_of(document: Any) -> str:
    Path(".cuda-tidy/sample.json").write_text(json.dumps(document))
    return subprocess.run([sys.argv[1], "explain"], capture_output=True, text=True).stderr


def compare_verdicts() -> None:
    for sample in samples:
        validator.validate(sample)
        assert not fault_of(sample), fault_of(sample)
    verdicts = [
        (validator.is_valid(mutant), fault_of(mutant), mutant)
        for sample in samples
        for mutant in mutants(sample)
    ]
    for valid, fault, mutant in verdicts:
        # Which roles an effect has is left to the reader.
        assert valid == (not fault) or "has no role" in fault, (valid, fault, mutant)
    print(f"{len(verdicts)} mutants, {sum(valid for valid, _, _ in verdicts)} of them valid")


def compare_names() -> None:
    keys = {key for name, value in members(schema) if name == "properties" for key in value}
    assert not keys - {key for key, _ in members(samples)}, "the samples lack a key"

    readers = "".join(
        (source / "lib/kb" / name).read_text() for name in ("ContractReader.cpp", "Entry.cpp")
    )
    read = set(re.findall(r'\w\["([$\w]+)"\]', readers))
    assert not read - keys, f"the schema lacks {read - keys}"

    manual = "".join(
        (source / "docs" / name).read_text() for name in ("contracts.md", "knowledge.md")
    )
    missing = {key for key in keys if f"`{key.removesuffix('_zh')}`" not in manual}
    assert not missing, f"the manual lacks {missing}"

    effects = (source / "lib/kb/Effects.def").read_text()
    roles = dict(re.findall(r'^EFFECT\([^"]*"(\w+)",\s*"(.*)"', effects, flags=re.MULTILINE))
    listed = schema["$defs"]["function"]["properties"]["effect"]["enum"]
    assert set(listed) == set(roles), f"the schema differs in {set(listed) ^ set(roles)}"


validator.check_schema(schema)
for path in [*source.glob("kb/api/*.yaml"), *source.glob("kb/entries/*.yaml")]:
    validator.validate(yaml.safe_load(path.read_text()))
compare_verdicts()
compare_names()
