"""Runs the shell steps of an action or a workflow as a runner would. Skips `uses:` steps.

usage: run_steps.py FILE [NAME=VALUE...]

Each NAME is an expression, such as inputs.package. For an action it also writes steps.yml, a
workflow with the same steps, since actionlint reads only workflows.
"""

import os
import re
import subprocess
import sys
from pathlib import Path

import yaml

file = Path(sys.argv[1])
document = yaml.safe_load(file.read_text())
scratch = Path(os.environ["RUNNER_TEMP"])
values = {"runner.temp": str(scratch)} | dict(each.split("=", 1) for each in sys.argv[2:])


def expanded(text: str) -> str:
    return re.sub(r"\$\{\{ (.*?) \}\}", lambda found: values[found[1]], text)


if "runs" in document:
    steps = document["runs"]["steps"]
    for name, declared in document["inputs"].items():
        if f"inputs.{name}" not in values:
            values[f"inputs.{name}"] = expanded(declared["default"])
    inputs = {name: {"type": "string"} for name in document["inputs"]}
    job = {"runs-on": "ubuntu-latest", "steps": steps}
    workflow = {"on": {"workflow_call": {"inputs": inputs}}, "jobs": {"action": job}}
    (scratch / "steps.yml").write_text(yaml.safe_dump(workflow))
else:
    steps = [step for step in document["jobs"]["build"]["steps"] if "name" in step]

for step in (each for each in steps if "run" in each):
    outputs = scratch / "outputs"
    outputs.write_text("")
    environment = os.environ | {name: expanded(text) for name, text in step.get("env", {}).items()}
    environment |= {
        "GITHUB_ACTION_PATH": str(file.parent),
        "GITHUB_OUTPUT": str(outputs),
        "GITHUB_STEP_SUMMARY": str(scratch / "summary.md"),
    }
    script = ["bash", "-eo", "pipefail", "-c", expanded(step["run"])]
    if status := subprocess.run(script, env=environment).returncode:
        print(f"step failed: {step['name']}")
        sys.exit(status)
    for line in outputs.read_text().splitlines():
        name, value = line.split("=", 1)
        values[f"steps.{step['id']}.outputs.{name}"] = value
