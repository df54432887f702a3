"""The kind `league-rules`: changes between patches that the class history cannot show, or does not have yet."""

from collections.abc import Callable, Iterable
from typing import Any

from rigform.schemas.core.codes import UNKNOWN_FIELD
from rigform.schemas.core.document import Document
from rigform.schemas.core.findings import Finding
from rigform.schemas.core.kinds import Summary
from rigform.schemas.league import codes
from rigform.schemas.league.catalogue.classes import Catalogue
from rigform.schemas.league.changes.amended import AmendedCatalogue
from rigform.schemas.league.changes.checks import NAME_PATTERN, PATCH_PATTERN, FaultyRules, RuleFile, check_rules
from rigform.schemas.model import shapes
from rigform.schemas.model.changes import VERBS, change_shape
from rigform.schemas.model.shaped_kinds import PlainKind
from rigform.schemas.model.shapes import Described, Shape


def _text(pattern: str, what: str, description: str) -> Shape:
    ban = (f"^(?!(?:{pattern})$)|\\n", codes.BAD_RULE, f"expected {what}, found {{value}}")
    return Described(shapes.Text([ban]), description=description)


def _name(description: str) -> Shape:
    return _text(NAME_PATTERN, "a name or a 32-bit hash", description)


def _patch(description: str) -> Shape:
    return _text(PATCH_PATTERN, "a patch such as 15.4", description)


def _rule() -> Shape:
    common = {
        "class": _name("The class, by name or hash. The rule holds for those that derive from it too."),
        "property": _name("The property, by the name or hash that it had before the patch."),
        "patch": _patch("The first patch that has the change."),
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


def _change() -> Shape:
    definition = shapes.Record(
        {
            "wire": Described(shapes.Text(), description="Its type as ritobin text has it, such as f32 or list[hash]."),
            "class": _name("The class that an embed or a pointer holds."),
            "default": Described(shapes.Anything(), description="What leaving it out means."),
        },
        ["wire"],
    )
    now: dict[str, Shape] = {"now": Described(definition, description="What the property is from that patch on.")}
    unchanged = "Values known to stay. With this, one that `values` lacks stays too, and is warned of."
    only = "It holds only for a property of this type, or with an object of this class."
    own: dict[str, dict[str, Shape]] = {
        "add": now,
        "change": now | {"unchanged": Described(shapes.ListOf(shapes.Anything()), description=unchanged)},
        "rename": {"was": Described(definition, description=only)},
        "move": {"was": Described(definition, description=only)},
    }
    evidence = "Someone saw it in the game's data, or it is concluded from the class history. The report says which."
    leftover = "It mends what no patch ever had, so it applies whatever the source is, and is never undone."
    common = {
        "evidence": Described(shapes.Choice(["reported", "inferred"]), description=evidence),
        "leftover": Described(shapes.Boolean(), description=leftover),
    }
    keys = {verb.word: own.get(verb.word, {}) | common for verb in VERBS if verb.reaches_objects}
    return change_shape(definition, codes.BAD_RULE, keys)


def _example() -> Shape:
    texts = {
        "before": "An object as ritobin text.",
        "after": "What the changes of the patch make of it.",
        "back": "What undoing them makes of that, if it is not `before`.",
    }
    fields = {key: Described(shapes.Text(), description=text) for key, text in texts.items()}
    return shapes.Record(
        {"version": _patch("The patch whose changes it shows."), **fields}, ["version", "before", "after"]
    )


class LeagueRules(PlainKind):
    name, family, title, version = "league-rules", "league", "Rules for migrating League of Legends data", "1"

    def __init__(
        self,
        find_catalogue: Callable[[], Catalogue] | None = None,
        try_examples: Callable[[RuleFile], Iterable[Finding]] = lambda file: (),
    ) -> None:
        """Make the kind. With a catalogue, validation holds the changes against it."""
        self._find_catalogue, self._try_examples = find_catalogue, try_examples

    def shape(self, version: str) -> Shape:
        lists = {
            "versions": (_patch("A patch."), "Patches that the class history does not have yet, oldest first."),
            "changes": (_change(), "What changed, oldest first. A `type` is a class, with those that derive from it."),
            "examples": (_example(), "`validate` runs each both ways."),
            "rules": (_rule(), "Applied by patch, and within a patch in this order."),
        }
        return shapes.Record(
            {key: Described(shapes.ListOf(item), description=text) for key, (item, text) in lists.items()}
        )

    def check_structure(self, document: Document) -> list[Finding]:
        return [finding for finding in super().validate(document, self.version) if finding.code != UNKNOWN_FIELD.code]

    def validate(self, document: Document, version: str) -> list[Finding]:
        if faults := super().validate(document, version):
            return faults
        try:
            check_rules(document.data)
            if self._find_catalogue and document.data.get("changes"):
                AmendedCatalogue(self._find_catalogue(), [document.data])
        except FaultyRules as fault:
            return [codes.BAD_RULE.finding(str(fault), fault.path)]
        return list(self._try_examples(document.data)) if "examples" in document.data else []

    def summarise(self, document: Document) -> Summary:
        counts = {"rules": 0} | {
            key: len(document.data[key]) for key in ("rules", "changes", "versions") if key in document.data
        }
        return Summary(counts, [f"{key}: {count}" for key, count in counts.items()])

    def starter(self, version: str) -> dict[str, Any]:
        return {"rules": [{"class": "Example", "property": "oldName", "patch": "16.17", "rename": "newName"}]}
