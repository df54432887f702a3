"""Apply `league-rules`: the renames, renumberings and removals that the class history cannot show."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from pathlib import Path
from typing import Any

from rigform.converters.core.documents import read_document
from rigform.converters.core.scope import Context, Scope
from rigform.converters.league.migration.old_tree.defaults import are_equal
from rigform.converters.league.migration.old_tree.tree import Object, Property, Tree, Untyped
from rigform.converters.league.migration.report import Report, show
from rigform.converters.support.files import read_file
from rigform.converters.support.memo import Memo
from rigform.schemas.core.codes import RENAMED, VERSION_NEEDED
from rigform.schemas.core.document import locate
from rigform.schemas.core.findings import DataError, UsageError
from rigform.schemas.league import codes
from rigform.schemas.league.catalogue import Catalogue
from rigform.schemas.league.hashing import NAME, name_hash
from rigform.schemas.league.rules import LeagueRules
from rigform.schemas.league.timeline import Version, patch_order
from rigform.schemas.league.value_shapes import plain_checker
from rigform.schemas.league.wire_types import HASHERS

_SHIPPED = Path(__file__).with_name("shipped_rules.yaml")


@dataclass(frozen=True, eq=False)
class Rule:
    class_name: str
    key: str
    patch: str
    why: str
    new_key: str | None
    remap: Sequence[tuple[Any, Any]] | None
    unchanged: Sequence[Any] | None
    is_shipped: bool
    is_undone: bool = False

    @property
    def class_hash(self) -> int:
        return name_hash(self.class_name)

    def undone(self) -> "Rule":
        if self.new_key:
            return replace(self, key=self.new_key, new_key=self.key, is_undone=True)
        return replace(self, remap=[(new, old) for old, new in self.remap or ()], is_undone=True)

    def is_due_from(self, source: Version) -> bool:
        return (patch_order(source.patch) < patch_order(self.patch)) != self.is_undone


def load_rules(scope: Scope) -> list[Rule]:
    """The shipped rules and the user's. Of two for the same change, the later counts. Raises UsageError."""
    rules = (rule for path in (_SHIPPED, *map(Path, scope.option("rules"))) for rule in _parse(path, read_file(path)))
    return list(
        {(rule.class_hash, name_hash(rule.key), rule.patch, rule.remap is None): rule for rule in rules}.values()
    )


@lru_cache(maxsize=16)
def _parse(path: Path, raw: bytes) -> list[Rule]:
    try:
        document = read_document(raw, Context(file=str(path), kind=LeagueRules.name))
        if faults := LeagueRules().validate(document, "latest"):
            raise DataError(locate(document, faults))
    except DataError as error:
        raise UsageError(replace(finding, code=codes.BAD_RULE.code) for finding in error.findings) from None
    return [_rule(entry, is_shipped=path == _SHIPPED) for entry in document.data["rules"] if entry.get("drop", True)]


def _rule(entry: Mapping[str, Any], *, is_shipped: bool) -> Rule:
    return Rule(
        entry["class"],
        NAME.tidy(entry["property"]),
        entry["patch"],
        f" ({entry['why']})" if entry.get("why") else "",
        NAME.tidy(entry["rename"]) if "rename" in entry else None,
        [(pair["from"], pair["to"]) for pair in entry["remap"]] if "remap" in entry else None,
        entry.get("unchanged"),
        is_shipped,
    )


class RuleBook:
    def __init__(
        self,
        rules: Iterable[Rule],
        catalogue: Catalogue,
        sources: Sequence[Version],
        target: Version,
        *,
        is_source_given: bool,
    ) -> None:
        self._catalogue, self._sources, self._target = catalogue, sources, target
        self._is_source_given = is_source_given
        self.has_changed_data = False
        self._converted: set[Rule] = set()
        """The renames whose new name the data already had somewhere."""
        # The shipped ones are steps among others that only the class history knows.
        usable = (rule for rule in rules if not rule.is_shipped or rule.class_hash in catalogue.classes)
        ordered = sorted(usable, key=lambda rule: patch_order(rule.patch))
        later = [rule for rule in reversed(ordered) if rule.is_due_from(target)]
        steps = [rule for rule in ordered if rule not in later]
        steps += [rule.undone() for rule in later if rule.new_key or rule.remap is not None]
        self.steps = [rule for rule in steps if not is_source_given or rule.is_due_from(sources[0])]
        self._by_class: Memo[int, list[Rule]] = Memo(
            lambda number: [rule for rule in self.steps if rule.class_hash in catalogue.lineage(number, target.build)]
        )

    def survey(self, tree: Tree, report: Report) -> None:
        """Before anything is changed."""
        for found in tree.objects() if self.steps else ():
            self._converted.update(
                rule for rule in self._by_class[found.class_hash] if rule.new_key and found.find(rule.new_key)
            )
        for rule in self.steps if self._catalogue.has_every_class else ():
            if rule.class_hash not in self._catalogue.classes:
                message = (
                    f"a rule for {rule.key} names the class {rule.class_name}, which the class history does not have"
                )
                report.findings.append(codes.UNKNOWN_CLASS.finding(message, "/data"))

    def apply(self, found: Object, report: Report) -> list[Property]:
        """Returns the properties that it renamed."""
        rules, renamed = self._by_class[found.class_hash], []
        for position, rule in enumerate(rules):
            for held in [held for held in found.properties if held.hash == name_hash(rule.key)]:
                if rule.new_key:
                    renamed += [held] * self._rename(found, held, rule, rules[position + 1 :], report)
                elif rule.remap is not None:
                    self._remap(held, rule, report)
                else:
                    found.properties = [other for other in found.properties if other is not held]
                    self.has_changed_data = True
                    message = f"a rule for {rule.patch} drops {held.key} {show(held.value)}{rule.why}"
                    report.say(held, codes.DROPPED_BY_RULE, message)
        return renamed

    def _ask_for_source(self, held: Property, rule: Rule, change: str, report: Report) -> None:
        message = (
            f"{held.key} {show(held.value)} is left as it is. If the data is from {'' if rule.is_undone else 'before '}"
            f"{rule.patch}{' or later' * rule.is_undone}, {change}{rule.why}. Say which with --from-version"
        )
        report.say(held, VERSION_NEEDED, message, "warning")

    def _rename(self, owner: Object, held: Property, rule: Rule, later: Sequence[Rule], report: Report) -> bool:
        assert rule.new_key is not None
        shown = f"{held.key} {show(held.value)}"
        if owner.find(rule.new_key):
            if self._is_source_given:
                message = f"the rule for {rule.patch} does not rename {held.key}, since {rule.new_key} is there already"
                report.say(held, codes.RULE_NOT_APPLIED, message)
            return False
        # Where a later rule reuses the name, it may already have its new meaning. That rule's old name shows that it has not.
        reusers = [other for other in later if other.new_key and name_hash(other.new_key) == held.hash]
        is_in_doubt = bool(reusers) and not any(owner.find(other.key) for other in reusers)
        verdicts = {rule.is_due_from(source) for source in self._sources}
        if reusers and verdicts == {False}:
            return False
        if is_in_doubt and rule in self._converted:
            message = f"{shown} is taken to have its new meaning, since other objects here have {rule.new_key} already"
            report.say(held, codes.RULE_NOT_APPLIED, message)
            return False
        if is_in_doubt and verdicts != {True}:
            self._ask_for_source(held, rule, f"it should become {rule.new_key}", report)
            return False
        doubt = "; that is wrong if it was converted before" * is_in_doubt
        message = f"{shown} became {rule.new_key}, by a rule for {rule.patch}{rule.why}{doubt}"
        report.say(held, RENAMED, message, "warning" if is_in_doubt else "note")
        held.key, self.has_changed_data = rule.new_key, True
        return True

    def _remap(self, held: Property, rule: Rule, report: Report) -> None:
        if held.type is None or isinstance(held.value, Untyped):
            return
        item_type, old_items = held.type.item, held.items()
        new_items = [self._remapped(held, item_type, item, rule, report) for item in old_items]
        if new_items == old_items:
            return
        if not self._is_source_given:
            self._ask_for_source(held, rule, f"it should become {', '.join(map(show, new_items))}", report)
            return
        before, self.has_changed_data = show(held.value), True
        if held.type.key:
            held.value = [(key, item) for (key, _), item in zip(held.value, new_items, strict=True)]
        else:
            held.value = new_items if held.type.container else new_items[0]
        report.say(
            held, codes.REMAPPED, f"{held.key} {before} became {show(held.value)}, by a rule for {rule.patch}{rule.why}"
        )

    def _remapped(self, held: Property, item_type: str, item: Any, rule: Rule, report: Report) -> Any:
        def matches(listed: Any) -> bool:
            return _fits(item_type, listed) and are_equal(item_type, item, _tidy(item_type, listed))

        results = [new for old, new in rule.remap or () if matches(old)]
        if len(set(results)) == 1 and _fits(item_type, results[0]):
            return _tidy(item_type, results[0])
        if results:
            message = f"a rule for {rule.patch} turns {held.key} {show(item)} into {' or '.join(map(show, results))}, which is not one {item_type}, so it is left as it is"
            report.say(held, codes.RULE_NOT_APPLIED, message)
        elif rule.unchanged is not None and not any(map(matches, rule.unchanged)):
            verdicts = {rule.is_due_from(source) for source in self._sources}
            peers = [other for other in self.steps if (other.class_hash, other.key) == (rule.class_hash, rule.key)]
            current = [*(peers[-1].unchanged or ()), *(new for _, new in peers[-1].remap or ())]
            if verdicts == {True}:
                message = (
                    f"the rule for {rule.patch}{rule.why} does not know {held.key} {show(item)}, so it is left as it is"
                )
                report.say(held, codes.RULE_NOT_APPLIED, message)
            elif True in verdicts and rule is peers[-1] and not any(map(matches, current)):
                self._ask_for_source(held, rule, "its meaning may have changed", report)
        return item


def _fits(item_type: str, value: Any) -> bool:
    return item_type not in ("pointer", "embed") and not plain_checker(item_type).check(value)


def _tidy(item_type: str, value: Any) -> Any:
    return HASHERS[item_type].tidy(value if isinstance(value, str) else int(value)) if item_type in HASHERS else value
