"""Opens html.test's report in Chromium, and uses it as a reader would."""

import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path
from urllib.error import HTTPError
from urllib.request import ProxyHandler, Request, build_opener

driver = subprocess.Popen(["chromedriver", "--port=0"], stdout=subprocess.PIPE, text=True)
port = next(
    found[1] for line in driver.stdout if (found := re.search(r"successfully on port (\d+)", line))
)
address = f"http://127.0.0.1:{port}/session"


def ask(path: str, body: dict | None = None, method: str = "POST"):
    data = json.dumps(body or {}).encode() if method == "POST" else None
    request = Request(address + path, data, method=method)
    try:
        with build_opener(ProxyHandler({})).open(request) as reply:
            return json.load(reply)["value"]
    except HTTPError as error:
        sys.exit(json.load(error)["value"]["message"])


def element(selector: str) -> str:
    (found,) = ask("/element", {"using": "css selector", "value": selector}).values()
    return f"/element/{found}"


def value(expression: str):
    return ask("/execute/sync", {"script": f"return {expression}", "args": []})


def click(selector: str) -> None:
    # The filters stay at the top of the window, and may cover it.
    value(f"document.querySelector({selector!r}).scrollIntoView({{block: 'center'}})")
    ask(element(selector) + "/click")


def shown(selector: str) -> list[str]:
    all_of = f"[...document.querySelectorAll({selector!r})]"
    return value(f"{all_of}.filter(each => each.checkVisibility()).map(each => each.textContent)")


def read() -> None:
    ask("/url", {"url": Path(sys.argv[1]).resolve().as_uri()})
    assert value("document.title") == "cuda-tidy report"
    assert value("document.querySelectorAll('img, i').length") == 0
    assert value("performance.getEntriesByType('resource').length") == 0
    assert shown("h2")[:3] == ["High priority: defects", "Normal priority: hazards", "Not decided"]
    assert shown("h3") == ["caller.cpp", '<i>"sizes".c'], shown("h3")

    assert not shown("mark")
    click("[data-priority=high] summary")
    assert "multiply(blas, m, n, k, a, m, b, c);" in shown("mark")[0]
    assert any(each.startswith("wrapper.cpp:4") for each in shown("ol li")), shown("ol li")
    assert shown("del") == ["  multiply(blas, m, n, k, a, m, b, c);"]
    assert shown("ins") == ["  multiply(blas, m, n, k, a, k, b, c);"]
    click("[data-priority=high] a")
    assert "What helps" in value("document.querySelector(':target + pre').textContent")

    click("[name=expand]")
    assert any('<script>document.title = "ran"</script>' in each for each in shown("pre span"))
    click("details.group summary")
    assert "'unseen()'" in shown("li[data-path]")[0], shown("li[data-path]")
    assert "'absent.h' file not found" in value("document.body.textContent")

    click("[name=high]")
    assert shown("h3") == ['<i>"sizes".c']
    click("[name=high]")
    ask(element("[name=check]") + "/value", {"text": "cuda-blas-leading-dimension"})
    assert shown("h3") == ["caller.cpp"]
    ask(element("[name=words]") + "/value", {"text": "no such words"})
    assert shown("output") == ["0 shown"]
    assert not [each for each in ask("/se/log", {"type": "browser"}) if each["level"] == "SEVERE"]


flags = ["--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-sync"]
flags += ["--disable-background-networking", "--disable-component-update"]
# Chromium does not start as root otherwise.
flags += ["--no-sandbox"] * (os.geteuid() == 0)
options = {"goog:chromeOptions": {"binary": shutil.which("chromium"), "args": flags}}
try:
    address += "/" + ask("", {"capabilities": {"alwaysMatch": options}})["sessionId"]
    try:
        read()
    finally:
        ask("", method="DELETE")
finally:
    driver.terminate()
