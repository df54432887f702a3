"""The grammar that colours truck text in VS Code, from the keyword table."""

import json

from rigform.schemas.truck.context import PROSE_BLOCKS
from rigform.schemas.truck.keyword import Effect, Keyword, KeywordShape
from rigform.schemas.truck.keywords import KEYWORDS
from tools.truck_sources import NOTICE

GRAMMAR = "editors/vscode/truck.tmLanguage.json"
_WHAT_FOLLOWS = {
    KeywordShape.BLOCK: r"(?=\s*$)",
    KeywordShape.BARE: r"(?=\s*$)",
    KeywordShape.LINE: r"(?=[ \t,:|])",
    KeywordShape.PREFIX: "",
}


def _line_of(keywords: list[Keyword]) -> str:
    names = {form: "|".join(one.name for one in keywords if one.form is form) for form in _WHAT_FOLLOWS}
    return (
        r"(?i)^[ \t]*("
        + "|".join(f"(?:{names[form]}){rest}" for form, rest in _WHAT_FOLLOWS.items() if names[form])
        + ")"
    )


def generated_files() -> dict[str, str]:
    every = list(KEYWORDS.values())
    # Only a line can be a comment: the game reads what follows a value as more values.
    comment = {"name": "comment.line.truck", "match": r"^[ \t]*[;/].*"}
    groups = {
        "invalid.deprecated.truck": [one for one in every if one.retired],
        "keyword.control.truck": [one for one in every if not one.retired and one.effect is not Effect.KEEPS],
        "support.function.truck": [one for one in every if not one.retired and one.effect is Effect.KEEPS],
    }
    keywords = [{"match": _line_of(group), "captures": {"1": {"name": scope}}} for scope, group in groups.items()]
    ends_prose = _line_of(
        [one for one in every if one.effect is not Effect.KEEPS and one.form is not KeywordShape.LINE]
    )
    prose = [
        {
            "begin": _line_of([KEYWORDS[name]]),
            "beginCaptures": {"1": {"name": "keyword.control.truck"}},
            "end": f"(?={ends_prose})",
            "contentName": "comment.block.truck" if name == "comment" else "string.unquoted.truck",
        }
        for name in PROSE_BLOCKS
    ]
    number = {
        "name": "constant.numeric.truck",
        "match": r"(?<![^\s,:|])[-+]?(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?(?![^\s,:|])",
    }
    grammar = {"comment": NOTICE, "scopeName": "source.truck", "patterns": [comment, *prose, *keywords, number]}
    return {GRAMMAR: json.dumps(grammar, indent=2) + "\n"}
