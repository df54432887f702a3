"""The codes that no other quick test fires, each with its near miss. conftest.py names any that is missing."""

import sqlite3
from concurrent.futures import Executor
from concurrent.futures.process import BrokenProcessPool
from contextlib import closing
from pathlib import Path

import pytest

from rigform.cli.console import print_data
from rigform.converters import loads, migrate
from rigform.converters.core.system import safe_write
from rigform.converters.league.data.index import Index
from rigform.converters.pipeline import workers
from rigform.schemas import Document, validate
from rigform.schemas.truck import Node, rows
from rigform.schemas.truck.context import LineParser, parse_line
from rigform.schemas.truck.keywords import KEYWORDS
from rigform.schemas.truck.syntax.reading import DroppedLine, Reading
from tests.converters.league.histories import history, revision, write_json
from tests.converters.league.support import group, text_file
from tests.schemas.truck.rules.test_rules import BASE
from tests.support import SCOPE, refusal, run, write

FAILING_PLUGIN = """
from rigform.schemas import Rule

def check(document):
    raise {}

def register(registry):
    registry.add_rule(Rule("failing", "note", "It fails.", check=check))
"""


@pytest.fixture(autouse=True)
def _in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write({"a.truck": BASE.encode()})


def brief(*findings):
    return [(finding.code, finding.severity, finding.path) for finding in findings]


def outcome(*arguments):
    result = run(*arguments, "--report=json")
    return result.status, [(finding["code"], finding["severity"]) for finding in result.findings]


def test_not_a_document():
    assert brief(refusal(loads, "[1]", form="json", kind="truck")) == [("not-a-document", "error", "")]


def test_wrong_vehicle_type():
    document = Document("jolt-vehicle", "0.2", SCOPE.kind_of("jolt-vehicle").starter("0.2"))
    document.data["type"] = "wheeled"
    assert validate(document) == []
    document.data["type"] = "motorcycle"
    assert brief(*validate(document)) == [("wrong-vehicle-type", "error", "/data/type")]


def test_unknown_row_type():
    assert len(list(rows(loads(BASE), Node))) == 5
    assert brief(refusal(rows, loads(BASE), dict)) == [("unknown-row-type", "error", "")]


def test_the_parser_has_codes_for_harmless_lines_that_validate_passes_over():
    parser, lines = LineParser(), ["comment", "1, 2", "end_comment", "beams", "0, 3, v ;why"]
    _, in_comment, _, _, commented = map(parser.read, lines)
    assert in_comment.dropped.rule.code == "in-comment"
    assert [remark.rule.code for remark in commented.reading.remarks] == ["trailing-comment"]
    assert validate(loads(BASE + "\n".join(lines))) == []
    with pytest.raises(DroppedLine) as raised:
        parse_line(KEYWORDS["guid"], False, "author a", Reading())
    assert raised.value.rule.code == "not-a-keyword"


def test_bad_key():
    assert brief(*validate(group(**{"$odd": 1}))) == [("bad-key", "error", "/data/$odd")]
    assert validate(group(**{"$class": "DynamicsJointTreeGroupData"})) == []


@pytest.mark.parametrize(("default", "found"), [(300, [("default-changed", "warning", "/data/entries/0")]), (1, [])])
def test_default_changed(tmp_path, default, found):
    size = [revision("U32", "15.2-16.16", default=default), revision("U8", "16.17-", default=1)]
    game = write_json(tmp_path / "meta.db.json", history("16.21", Box={"size": size}))
    _, findings = migrate(loads(text_file('"One" = Box {}'), meta_db=game), "16.21", from_version="16.16")
    assert brief(*findings) == found


@pytest.mark.parametrize(("tags", "found"), [({"tags": "pre-10.8"}, [("renumbered", "note", "/data/tags")]), ({}, [])])
def test_renumbered(tmp_path, tags, found):
    game = write_json(tmp_path / "meta.db.json", history("16.21", Box={}))
    document = loads(text_file('"One" = Box {}'), meta_db=game)
    document.data.update(tags)
    assert brief(*migrate(document, "16.21", from_version="16.16")[1]) == found


def test_bad_index(tmp_path, monkeypatch):
    monkeypatch.setenv("RIGFORM_CACHE_DIR", str(tmp_path / "cache"))
    write({"names.txt": bytes(2**17)})
    assert Index([Path("names.txt")], "a", lambda: [(1, 0, "one")]).find(1) == [(0, "one")]
    with closing(sqlite3.connect(*tmp_path.glob("cache/indexes/*.sqlite"))) as connection:
        connection.execute("ALTER TABLE rows RENAME section TO other")
    assert brief(refusal(Index([Path("names.txt")], "a", list).find, 1)) == [("bad-index", "error", "")]


def test_binary_to_terminal(monkeypatch, capsysbinary):
    print_data(b"\x80", is_binary=True)
    monkeypatch.setattr("sys.stdout.isatty", lambda: True)
    assert brief(refusal(print_data, b"\x81", is_binary=True)) == [("binary-to-terminal", "error", "")]
    assert capsysbinary.readouterr().out == b"\x80"


@pytest.mark.parametrize(
    ("error", "status", "code"), [("MemoryError", 2, "out-of-memory"), ("KeyboardInterrupt", 130, "interrupted")]
)
def test_a_run_that_is_cut_off(error, status, code):
    Path("failing.py").write_text(FAILING_PLUGIN.format(error))
    assert outcome("validate", "a.truck", "--plugin=failing.py") == (status, [(code, "error")])


def test_worker_lost(monkeypatch):
    class Broken(Executor):
        def submit(self, *_):
            raise BrokenProcessPool

    write({"b.truck": BASE.encode()})
    monkeypatch.setattr(workers, "_process_pool", lambda count: Broken())
    assert outcome("validate", "a.truck", "b.truck", "-j2") == (2, [("worker-lost", "error")] * 2)


def test_owner_changed(monkeypatch):
    def change(y):
        return outcome("set", "nodes.y", y, "a.truck", "--where", "id=3", "--in-place")

    assert change(2) == (0, [("edited", "note")])
    monkeypatch.setattr(safe_write, "_owners", lambda status: status.st_ino)  # Each file has another owner.
    assert change(3) == (0, [("edited", "note"), ("owner-changed", "warning")])
