from pathlib import Path

import pytest

from rigform.converters import dumps, loads
from rigform.converters.forms.json.writer import format_json
from rigform.converters.forms.yaml.writer import format_yaml
from rigform.schemas.core.document import origin_of
from tests.converters.core.system.test_text import PLUGIN
from tests.support import refusal, run, write

JSON = '{"rigform": 1, "kind": "truck", "data": {"title": "Old", "body": []}}'
EDITED = ("edited", "note")
TEXTS = {
    "a.truck": ("; above\nOld\nnodes\n0,0 , 0,0 ; beside\nend\n", "/data/title"),
    "a.skin": ("// above\nPaint\n{\n  // inside\n  description  = Old\n}\n", "*.*"),
    "a.rito": ('# above\nThing {\n  name: string = "Old"  # beside\n}\n# below\n', "/data/name"),
    "a.yaml": ("# above\nrigform: 1\nkind: truck\ndata:\n  title: Old  # beside\n  body: []\n# below\n", "/data/title"),
    "a.json": (JSON.replace(", ", " ,\n\t"), "/data/title"),
    "a.noted": (JSON, "/data/title"),
}


@pytest.fixture(autouse=True)
def _in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize(
    ("name", "comment", "options", "status", "findings", "is_edited"),
    [
        *((name, "", [], 0, [EDITED], True) for name in TEXTS),
        ("a.noted", "; why\n", [], 1, [("loss", "error")], False),
        ("a.noted", "; why\n", ["--allow-loss"], 0, [EDITED, ("not-kept", "warning")], True),
    ],
)
def test_an_edit_keeps_comments_and_layout_or_needs_leave(name, comment, options, status, findings, is_edited):
    text, selector = TEXTS[name]
    write({name: (comment + text).encode(), "noted.py": PLUGIN})
    how = ("--value", "Old", "--in-place", "--plugin", "noted.py", "--report", "json", *options)
    result = run("set", selector, "New", name, *how)
    assert (result.status, [(one["code"], one["severity"]) for one in result.findings]) == (status, findings)
    assert Path(name).read_bytes().decode() == (text.replace("Old", "New") if is_edited else comment + text)


def test_a_patch_that_gives_other_data_is_refused(monkeypatch):
    document = loads(TEXTS["a.truck"][0], form="truck")
    monkeypatch.setattr(origin_of(document).source, "merge", lambda edited: ([], []))
    document.data["title"] = "New"
    fault = refusal(dumps, document)
    assert (fault.code, fault.path) == ("not-read-back", "/data/title")


@pytest.mark.parametrize(
    ("root", "json", "yaml"),
    [([1, "a"], '[1, "a"]', "- 1\n- a"), ("no", '"no"', '"no"'), (None, "null", "null"), ({}, "{}", "{}")],
)
def test_any_value_can_be_written_as_a_root(root, json, yaml):
    assert (format_json(root), format_yaml(root)) == (json + "\n", yaml + "\n")
