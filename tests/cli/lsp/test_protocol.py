"""The server against the protocol's specification: the order of messages, and what a client says it understands."""

import json
import subprocess
import sys
from contextlib import contextmanager

import pytest

TRUCK = "Cart\nnodes\n0, 0, 0, 0\nnodes2\ntip, 1, 0, 0\nsection 0 long\nbeams\n0.0, tip\nend_section\n"
FILE = {"textDocument": {"uri": "untitled:cart"}}
AT_TIP = {**FILE, "position": {"line": 7, "character": 6}}
OPENED = {"textDocument": {**FILE["textDocument"], "languageId": "truck", "version": 7, "text": TRUCK}}
INVALID_REQUEST, UNKNOWN_METHOD, INVALID_PARAMS, NOT_INITIALIZED = -32600, -32601, -32602, -32002


class Connection:
    def __init__(self, process):
        self.process = process

    def tell(self, method, params=None, **more):
        body = json.dumps({"jsonrpc": "2.0", "method": method, **({"params": params} if params else {}), **more})
        self.process.stdin.write(f"Content-Length: {len(body)}\r\n\r\n{body}".encode())
        self.process.stdin.flush()

    def responses(self):
        while header := self.process.stdout.readline():
            while self.process.stdout.readline().strip():
                pass
            message = json.loads(self.process.stdout.read(int(header.split()[1])))
            if "method" not in message:
                yield message["error"]["code"] if "error" in message else message["result"]

    def ask(self, method, params=None):
        """The result, or the error's code."""
        self.tell(method, params, id=1)
        return next(self.responses())

    def initialize(self, **capabilities):
        return self.ask("initialize", {"capabilities": capabilities})["capabilities"]

    def leave(self):
        """The responses that were not read yet, and the exit status."""
        self.tell("exit")
        return list(self.responses()), self.process.wait()


@contextmanager
def connected():
    command = [sys.executable, "-m", "rigform.cli", "lsp"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        yield Connection(process)


def test_every_request_out_of_order_or_malformed_gets_its_error():
    with connected() as server:
        server.tell("textDocument/didOpen", OPENED)
        assert [server.ask("textDocument/hover", AT_TIP), server.ask("shutdown")] == [NOT_INITIALIZED] * 2
        server.initialize()
        assert server.ask("textDocument/hover", AT_TIP) is None
        assert server.ask("initialize", {"capabilities": {}}) == INVALID_REQUEST
        assert server.ask("$/unknown") == UNKNOWN_METHOD
        server.tell("textDocument/hover", FILE, id=2)
        server.tell("shutdown", id=3)
        server.tell("textDocument/hover", AT_TIP, id=4)
        assert server.leave() == ([INVALID_PARAMS, None, INVALID_REQUEST], 0)


@pytest.mark.parametrize("is_initialized", [False, True])
def test_exit_without_shutdown_is_status_1(is_initialized):
    with connected() as server:
        if is_initialized:
            server.initialize()
        assert server.leave() == ([], 1)


def test_a_client_that_states_nothing_gets_the_plainest_answers():
    with connected() as server:
        offered = server.initialize()
        assert ("codeActionProvider" in offered, offered["renameProvider"]) == (False, True)
        assert offered["positionEncoding"] == "utf-16"
        server.tell("textDocument/didOpen", OPENED)
        assert [
            (one["name"], one.get("containerName"), one["location"]["range"]["start"]["line"])
            for one in server.ask("textDocument/documentSymbol", FILE)
        ] == [("nodes", None, 1), ("nodes2", None, 3), ("section long", None, 5), ("beams", "section long", 6)]
        (signature,) = server.ask("textDocument/signatureHelp", AT_TIP)["signatures"]
        assert [one["label"] for one in signature["parameters"]][:2] == ["node_a", "node_b"]
        assert server.ask("textDocument/hover", AT_TIP)["contents"]["kind"] == "plaintext"
        assert list(server.ask("textDocument/rename", {**AT_TIP, "newName": "top"})) == ["changes"]
        items = server.ask("textDocument/completion", AT_TIP)
        assert [(one["label"], one.get("insertTextFormat")) for one in items] == [("tip", None)]


def test_a_client_gets_what_it_states():
    literals = {"codeActionLiteralSupport": {"codeActionKind": {"valueSet": ["quickfix"]}}}
    with connected() as server:
        offered = server.initialize(
            general={"positionEncodings": ["utf-7", "utf-8"]},
            workspace={"workspaceEdit": {"documentChanges": True}},
            textDocument={
                "hover": {"contentFormat": ["markdown"]},
                "codeAction": literals,
                "documentSymbol": {"hierarchicalDocumentSymbolSupport": True},
            },
        )
        assert offered["positionEncoding"] == "utf-8"
        server.tell("textDocument/didOpen", OPENED)
        hover = server.ask("textDocument/hover", AT_TIP)["contents"]
        assert (hover["kind"], {line[:4] for line in hover["value"].splitlines() if line}) == ("markdown", {"    "})
        assert [len(one["children"]) for one in server.ask("textDocument/documentSymbol", FILE)] == [0, 0, 1]
        place = dict.fromkeys(("start", "end"), {"line": 7, "character": 1})  # noqa: RUF024
        (action,) = server.ask("textDocument/codeAction", {**FILE, "range": place, "context": {"diagnostics": []}})
        assert "isPreferred" not in action
        assert [one["textDocument"] for one in action["edit"]["documentChanges"]] == [
            {"uri": "untitled:cart", "version": 7}
        ]
