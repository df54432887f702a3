"""The kind `league-rules`: changes between patches that the class history cannot show."""

from typing import Any

from rigform.schemas.core.codes import UNKNOWN_FIELD
from rigform.schemas.core.document import Document
from rigform.schemas.core.findings import Finding
from rigform.schemas.core.kinds import Summary
from rigform.schemas.league import codes
from rigform.schemas.model import shapes
from rigform.schemas.model.shaped_kinds import PlainKind
from rigform.schemas.model.shapes import Described, Shape


def _text(pattern: str, what: str, description: str) -> Shape:
    ban = (f"^(?!(?:{pattern})$)|\\n", codes.BAD_RULE, f"expected {what}, found {{value}}")
    return Described(shapes.Text([ban]), description=description)


def _name(description: str) -> Shape:
    return _text("[A-Za-z][A-Za-z0-9_]*|0[xX]0*[0-9a-fA-F]{1,8}", "a name or a 32-bit hash", description)


def _rule() -> Shape:
    common = {
        "class": _name("The class, by name or hash. The rule holds for those that derive from it too."),
        "property": _name("The property, by the name or hash that it had before the patch."),
        "patch": _text(r"[0-9]{1,3}\.[0-9]{1,3}", "a patch such as 15.4", "The first patch that has the change."),
        "why": Described(shapes.Text(), description="A reason, for the report."),
    }
    value = shapes.ByType(shapes.FiniteNumber(None, None), text=shapes.Text())
    pair = shapes.Record({"from": value, "to": value}, ["from", "to"])
    actions: dict[str, dict[str, Shape]] = {
        "rename": {"rename": _name("The property's name or hash from that patch on.")},
        "remap": {
            "remap": Described(shapes.ListOf(pair), description="Each value that changed, and what it became."),
            "unchanged": Described(
                shapes.ListOf(value), description="The values known to stay. With this, any other is warned of."
            ),
        },
        "drop": {"drop": Described(shapes.Boolean(), description="True leaves the property out from that patch on.")},
    }
    branches = {
        action: shapes.Record(common | fields, ["class", "property", "patch", action])
        for action, fields in actions.items()
    }
    return shapes.ByKey(branches, shapes.Refused(codes.BAD_RULE, "a rule needs one of rename, remap and drop"))


class LeagueRules(PlainKind):
    name, family, title, version = "league-rules", "league", "Rules for migrating League of Legends data", "1"

    def shape(self, version: str) -> Shape:
        rules = Described(shapes.ListOf(_rule()), description="Applied by patch, and within a patch in this order.")
        return shapes.Record({"rules": rules}, ["rules"])

    def check_structure(self, document: Document) -> list[Finding]:
        return [finding for finding in self.validate(document, self.version) if finding.code != UNKNOWN_FIELD.code]

    def summarise(self, document: Document) -> Summary:
        return Summary({"rules": len(document.data["rules"])}, [f"rules: {len(document.data['rules'])}"])

    def starter(self, version: str) -> dict[str, Any]:
        return {"rules": [{"class": "Example", "property": "oldName", "patch": "16.17", "rename": "newName"}]}
