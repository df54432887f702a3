"""`validate --schema`."""

import json
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

from rigform.converters import load
from rigform.schemas import validate
from tests.support import SAMPLES, run

FLATBED = SAMPLES / "flatbed.truck"
SHORT_TITLE = {"properties": {"data": {"properties": {"title": {"maxLength": 3}}}}}


def check(schema_path, path=FLATBED):
    return run("validate", path, "--schema", schema_path, "--report", "json")


@pytest.mark.parametrize(("form", "line"), [("truck", 1), ("json", 5), ("yaml", 4), ("msgpack", None)])
def test_a_users_schema_applies_to_any_form(tmp_path, form, line):
    (tmp_path / "rules.json").write_text(json.dumps(SHORT_TITLE))
    run("convert", FLATBED, "-o", tmp_path / f"a.{form}")
    result = check(tmp_path / "rules.json", tmp_path / f"a.{form}")
    assert result.status == 1
    assert [(found["code"], found["path"], found.get("line")) for found in result.findings] == [
        ("user-schema", "/data/title", line)
    ]


def test_the_library_takes_a_schema_too():
    assert [finding.code for finding in validate(load(FLATBED), schema=SHORT_TITLE)] == ["user-schema"]


@pytest.mark.parametrize("identity", ["", "$id: https://example.invalid/rules/main.yaml\n"])
def test_references_reach_files_beside_the_schema(tmp_path, identity):
    (tmp_path / "parts").mkdir()
    (tmp_path / "parts/a.json").write_text('{"$ref": "b.json#/$defs/title"}')
    (tmp_path / "parts/b.json").write_text(json.dumps({"$defs": {"title": SHORT_TITLE}}))
    (tmp_path / "main.yaml").write_text(identity + "$ref: parts/a.json\n")
    assert [found["code"] for found in check(tmp_path / "main.yaml").findings] == ["user-schema"]


def test_references_never_reach_the_network(tmp_path):
    requests = []

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            requests.append(self.path)
            self.send_error(404)

    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        (tmp_path / "a.json").write_text(json.dumps({"$ref": f"http://127.0.0.1:{server.server_port}/b.json"}))
        result = check(tmp_path / "a.json")
        server.shutdown()
    assert (result.status, requests) == (2, [])
    assert "local files only" in result.findings[0]["message"]


@pytest.mark.parametrize(
    "text", ["{", "[]", '{"type": 5}', '{"$ref": "gone.json"}', '{"$ref": "#"}', '{"pattern": "("}']
)
def test_a_broken_schema_is_a_fault_of_the_call(tmp_path, text):
    (tmp_path / "a.json").write_text(text)
    result = check(tmp_path / "a.json")
    assert (result.status, [found["code"] for found in result.findings]) == (2, ["bad-schema"])
