"""An edit keeps a text's comments and values or says otherwise, and no output holds a path of the machine."""

from pathlib import Path

import pytest

from rigform.converters import Workspace, dumps, load, loads
from tests.converters.core.system.support import FLATBED
from tests.support import run, write

PLUGIN = b"""
import json, re

def register(registry):
    parse = lambda raw: json.loads(re.sub(rb"(?m)^;.*", b"", raw))
    registry.add_tree_form("noted", [".noted"], parse=parse, serialise=lambda tree: json.dumps(tree).encode())
"""
RITOBIN = b"""#PROP_text
type: string = "PROP"
version: u32 = 3
entries: map[hash,embed] = {
    # above
    "A" = Gone {
        # inside
        text: string = "# no comment" # beside
    }
    "B" = Stays {}
}
"""
ENVELOPE = "rigform: 1\nkind: truck\ndata:\n  body: []\n"


@pytest.fixture
def noted():
    write({"a.truck": FLATBED, "noted.py": PLUGIN})
    assert run("convert", "a.truck", "-o", "a.noted", "--plugin", "noted.py").status == 0
    return Path("a.noted")


def test_save_warns_of_a_plugins_comments(noted):
    noted.write_bytes(b"; why\n" + noted.read_bytes())
    workspace, findings = Workspace("noted.py"), []
    workspace.save(workspace.load(noted), noted, on_finding=findings.append)
    assert [(one.code, one.severity) for one in findings] == [("not-kept", "warning")]


def test_the_comments_in_a_removed_ritobin_object_are_quoted():
    write({"a.rito": RITOBIN})
    findings = run("remove", "Gone", "a.rito", "--in-place", "--report", "json").findings
    assert [(one["severity"], one["line"], one["message"]) for one in findings if one["code"] == "comment-removed"] == [
        ("note", 7, "the comment '# inside' goes with its value"),
        ("note", 8, "the comment '# beside' goes with its value"),
    ]
    assert b"# above" in Path("a.rito").read_bytes()


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
@pytest.mark.parametrize(("old", "new"), [("|", "|-"), (">", ">-"), ("|+", "|-"), ("|-", "|-"), ("|2 # c", "|2- # c")])
def test_a_key_is_added_after_a_last_block_without_a_line_break(old, new, newline):
    document = loads(f"{ENVELOPE}  title: {old}\n    Text".replace("\n", newline), form="yaml")
    document.data["encoding"] = "cp1252"
    expected = f"{ENVELOPE}  title: {new}\n    Text\n  encoding: cp1252"
    assert dumps(document).decode() == expected.replace("\n", newline)


def test_a_block_keeps_its_line_break_when_the_last_key_goes():
    document = loads(f"{ENVELOPE}  title: |\n    Text\n  encoding: cp1252", form="yaml")
    del document.data["encoding"]
    assert dumps(document).decode() == f"{ENVELOPE}  title: |\n    Text\n"


@pytest.mark.parametrize("name", ["a.yaml", "a.json"])
def test_a_starter_has_no_link_without_a_schema_beside_it(name):
    assert run("new", "truck", "-o", name).status == 0
    assert b"$schema" not in Path(name).read_bytes() + run("new", "truck").stdout


@pytest.mark.parametrize("place", ["file:///home/me/rigform", "/opt/rigform", "C:/Python/rigform"])
def test_migrate_drops_a_link_to_an_installation(place):
    run("new", "truck", "--for-version", "0.4.7", "-o", "plain.yaml")
    document = load("plain.yaml")
    link = f"{place}/schemas/published/truck-0.4.7.schema.json"
    heading = f"# yaml-language-server: $schema={link}\n$schema: {link}\n"
    write({"a.yaml": heading.encode() + dumps(document)})
    migrated = [run("migrate", name, "--to-version", "latest") for name in ("a.yaml", "plain.yaml")]
    assert (migrated[0].status, migrated[0].stdout) == (0, migrated[1].stdout)
