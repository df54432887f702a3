"""The wait for diagnostics after an edit to a truck of 2,000 lines, as an editor sees it."""

import gc
import json
import re
import subprocess
import time
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from benchmarks.inputs import grown_truck
from benchmarks.measuring import RIGFORM, Row, at_most
from rigform.converters import load
from rigform.schemas import validate

_EXTRA_NODES, _ROUNDS, _BURST = 360, 60, 50
_IDLE_SECONDS = 0.25
_COUNTING_PLUGIN = """
from rigform.schemas import Rule

def check(document):
    with open("checks", "a") as log:
        log.write("x")
    return ()

def register(registry):
    registry.add_rule(Rule("counted", "note", "Counts the checks.", check=check))
"""


class _Editor:
    def __init__(self, file: Path, *flags: str) -> None:
        self._file, self._text, self._version = {"uri": file.as_uri()}, file.read_text(), 0
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
        self.server = subprocess.Popen([RIGFORM, "lsp", *flags], cwd=file.parent, **pipes)
        self._send("initialize", {"capabilities": {}}, id=1)
        opened = self._file | {"languageId": "truck", "version": 0, "text": self._text}
        self._send("textDocument/didOpen", {"textDocument": opened})
        self.await_diagnostics()

    def _send(self, method: str, params: dict[str, Any], **more: int) -> None:
        body = json.dumps({"jsonrpc": "2.0", "method": method, "params": params, **more}).encode()
        self.server.stdin.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))
        self.server.stdin.flush()

    def edit(self) -> None:
        self._version += 1
        changes = [{"text": f"{self._version}{self._text}"}]
        file = self._file | {"version": self._version}
        self._send("textDocument/didChange", {"textDocument": file, "contentChanges": changes})

    def await_diagnostics(self) -> None:
        while True:
            headers = b"".join(iter(self.server.stdout.readline, b"\r\n"))
            length = int(re.search(rb"Content-Length: (\d+)", headers)[1])
            if json.loads(self.server.stdout.read(length)).get("params", {}).get("version") == self._version:
                return


def rows(corpus: Path, scratch: Path) -> Iterator[Row]:
    file = scratch / "large.truck"
    file.write_bytes(grown_truck(_EXTRA_NODES))

    def seconds(*steps: Any) -> float:
        gc.collect()
        time.sleep(_IDLE_SECONDS)
        start = time.perf_counter()
        for step in steps:
            step()
        return time.perf_counter() - start

    with (editor := _Editor(file)).server:
        rivals = [editor.edit, editor.await_diagnostics], [lambda: validate(load(file))]
        served, direct = map(min, zip(*([seconds(*steps) for steps in rivals] for _ in range(_ROUNDS)), strict=True))
    work = "From an edit of a 2,000-line truck to its diagnostics, against a warm validate"
    yield at_most(work, served / direct, 1.2, f"({served * 1000:.0f} ms)")

    (scratch / "counting.py").write_text(_COUNTING_PLUGIN)
    with (editor := _Editor(file, "--plugin", "counting.py")).server:
        (scratch / "checks").unlink()
        seconds(*[editor.edit] * _BURST, editor.await_diagnostics)
    checks = len((scratch / "checks").read_text())
    yield Row(f"Checks for a burst of {_BURST} edits", str(checks), "1", checks == 1)
