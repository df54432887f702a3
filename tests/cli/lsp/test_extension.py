"""The editors' set-ups, against what the server reads."""

import json
import re

from rigform.schemas.truck.keywords import KEYWORDS
from tests.manual import examples
from tests.support import ROOT, SCOPE
from tools.editor_sources import GRAMMAR


def test_both_editors_know_the_extensions_of_every_native_text():
    forms = [form for form in SCOPE.registry.forms.values() if form.is_native and not form.is_binary]
    wanted = {one for form in forms for one in form.extensions if one not in form.shared_extensions}
    languages = json.loads((ROOT / "editors/vscode/package.json").read_text())["contributes"]["languages"]
    assert {one for language in languages for one in language["extensions"]} == wanted
    (lua,) = examples(ROOT / "docs/check.md", "lua")
    assert wanted <= {f".{word}" for word in re.findall(r"\w+", lua.partition("vim.filetype")[0])}


def test_the_grammar_takes_for_keywords_what_the_game_does():
    patterns = [one["match"] for one in json.loads((ROOT / GRAMMAR).read_text())["patterns"] if "captures" in one]
    lines = (ROOT / "tests/converters/truck/every_keyword.truck").read_text().splitlines()[1:]

    def coloured(line):
        return next((found[1].lower() for pattern in patterns if (found := re.match(pattern, line))), None)

    assert set(map(coloured, lines)) - {None} == set(KEYWORDS)
    assert [coloured(line) for line in ("  BEAMS", "beams 1", "nodes2x", "author", "forset1-2")] == [
        "beams", None, None, None, "forset",
    ]  # fmt: skip
