"""The change language of kind files, League's rules and Jolt. Each verb is a class in a file of its own."""

from collections.abc import Iterable, Iterator, Mapping
from itertools import product

from rigform.schemas.core.findings import did_you_mean, quote
from rigform.schemas.core.rules import Rule
from rigform.schemas.model import shapes
from rigform.schemas.model.changes.add import Add
from rigform.schemas.model.changes.call import Call
from rigform.schemas.model.changes.change import Convert
from rigform.schemas.model.changes.move import Move, Rename
from rigform.schemas.model.changes.remove import Remove
from rigform.schemas.model.changes.rename_type import RenameType
from rigform.schemas.model.changes.rules_were import RulesWere
from rigform.schemas.model.changes.step import Step, text
from rigform.schemas.model.fields import Change
from rigform.schemas.model.shapes import Shape

VERBS: list[type[Step]] = [Add, Remove, Rename, Move, Convert, RenameType, RulesWere, Call]


def verb_of(change: Change) -> type[Step]:
    return next(verb for verb in VERBS if verb.word in change)


def single_changes(changes: Iterable[Change]) -> Iterator[tuple[int, Change]]:
    """Split the changes that name several types or fields. Each part has the index of its change."""
    for index, change in enumerate(changes):
        keys = [key for key in ("type", verb_of(change).word) if isinstance(change.get(key), list)]
        for names in product(*(change[key] for key in keys)):
            yield index, {**change, **dict(zip(keys, names, strict=True))}


def change_shape(definition: Shape, rule: Rule, more: Mapping[str, Mapping[str, Shape]] | None = None) -> Shape:
    """The syntax of a change. `definition` is that of `was`, and `more` has a family's verbs, each with further keys."""
    common = {
        "version": text("The first version that has the change."),
        "type": text("The type that changed, wherever its objects are, or several.", may_be_list=True),
        "why": text("A reason, for the history and the report."),
    }
    branches = {
        verb.word: shapes.Record(
            {**common, **(own := verb.syntax(definition)), **(more or {}).get(verb.word, {})},
            list(dict.fromkeys(["version", verb.type_key, verb.word, *["to"] * ("to" in own)])),
        )
        for verb in VERBS
        if more is None or verb.word in more
    }
    return shapes.ByKey(branches, shapes.Refused(rule, f"a change needs one of {', '.join(branches)}"))


def unknown_steps(changes: Iterable[Change], registered: Iterable[str]) -> Iterator[tuple[str, str]]:
    """A message, and a path from the list of changes, for each step that is called and that no plugin registers."""
    for index, change in enumerate(changes):
        for key in (key for key in ("call", "back") if key in change and change[key] not in registered):
            hint = did_you_mean(change[key], registered) or "; load the one that does with --plugin"
            yield f"no plugin registers the step {quote(change[key])}{hint}", f"/{index}/{key}"
