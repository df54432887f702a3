"""Give skins a dynamics chain."""

from collections import Counter
from dataclasses import dataclass, replace
from typing import Any

from rigform.converters.league.rig.skins import GIVE_IT_WITH, Rigs, skins_of_mod
from rigform.converters.operations.edit.applying import outline_for_editing
from rigform.converters.operations.edit.match import APPEND, OMITTED, Match
from rigform.converters.operations.migrate import migrate
from rigform.converters.pipeline.jobs.base import Outcome
from rigform.converters.pipeline.jobs.writing import ChangingJob
from rigform.schemas.core.codes import BAD_CALL, NO_MATCH, NOT_CHECKED, PASSED_OVER
from rigform.schemas.core.document import Document, locate, origin_of
from rigform.schemas.core.findings import DataError, Finding, data_error, quote, usage_error
from rigform.schemas.league import codes
from rigform.schemas.league.catalogue.dynamics import BUILT_IN, GROUP, PARAMETERS, PROPERTIES
from rigform.schemas.league.catalogue.timeline import Version
from rigform.schemas.league.document.curves import Profile, setting
from rigform.schemas.league.document.inference import best_fits, misfit_counts
from rigform.schemas.league.document.structure import Checked, sound
from rigform.schemas.league.document.walk import Object, Walker
from rigform.schemas.league.kind import LeagueKind
from rigform.schemas.league.rig.near_misses import suggestion
from rigform.schemas.league.rig.skins import CHAINS, Skin
from rigform.schemas.league.rules import rigs
from rigform.schemas.league.wire.hashing import NAME

PRESETS: dict[str, dict[str, tuple[float, float]]] = {
    "cape": {"Damping": (0.4, 0.4), "AnimPoseAttraction": (0.8, 0.2), "LimitAngle": (90, 90)},
    "hair": {"Damping": (0.3, 0.3), "AnimPoseAttraction": (0.9, 0.45), "JointRadius": (2, 2), "LimitAngle": (60, 60)},
    "tail": {"Damping": (0.6, 0.6), "AnimPoseAttraction": (0.98, 0.49), "LimitAngle": (45, 45)},
}
"""Each parameter at the root and at the tips. It is never greater at the tips."""
_CAVEAT = "the retail client of 16.19 is reported to crash on a skin with a chain, so try it outside a real match"
_MODIFIERS, _GROUPS = "rigPoseModifierData", "JointTreeGroups"


@dataclass(frozen=True, kw_only=True)
class AddChain(ChangingJob):
    roots: tuple[str, ...]
    skipped: tuple[str, ...] = ()
    is_linked: bool = False
    preset: str | None = None
    version: str | None = None

    keeps_bare = True

    def prepare(self) -> None:
        super().prepare()
        if self.preset not in (None, *PRESETS):
            raise usage_error(BAD_CALL, f"there is no preset {quote(self.preset)}; they are {', '.join(PRESETS)}")
        if len(set(map(NAME.number, self.roots))) < max(len(self.roots), 1 + self.is_linked):
            raise usage_error(BAD_CALL, "name each root once, and with --link at least two")
        if self.version:
            self._check_patch(self._kind().catalogue.timeline.resolve_pair(self.version).built_in)

    def _kind(self) -> LeagueKind:
        kind = self.scope.kind_of(BUILT_IN.class_name(GROUP))
        assert isinstance(kind, LeagueKind)
        return kind

    def _check_patch(self, version: Version) -> None:
        needs = {
            "chains": _GROUPS,
            "--link": self.is_linked and "GenerateLateralLinks",
            "--skip": self.skipped and "ExcludeJointNames",
        }
        for what, key in needs.items():
            if key and PROPERTIES[key].at(version.build) is None:
                raise usage_error(BAD_CALL, f"{version.label} has no {key}, which {what} would need")

    def change(self, document: Document) -> tuple[Document, Outcome]:
        outcome = Outcome()
        if not isinstance(kind := self.scope.kind_of(document.kind), LeagueKind):
            return document, outcome
        checked = sound(document, kind.catalogue)
        found = Rigs(checked, self.scope)
        if faults := [
            one for one in found.findings if one.code == codes.BAD_MODEL.code and one.path.lower().endswith("/skeleton")
        ]:
            raise DataError(locate(document, [replace(one, severity="error") for one in faults]))
        additions = []
        for skin in (one for one in found.skins if one.properties and one.outer is None and one.path_of("skeleton")):
            assert skin.properties is not None
            if reason := self._why_not_for(skin, document):
                outcome.findings.append(
                    PASSED_OVER.finding(f"this skin gets no chain: {reason}", skin.owner.path, severity="note")
                )
                outcome.counts[reason] += 1
                continue
            outcome.counts[""] += 1
            group = self._group(skin, self._version_for(document, checked))
            if not any(_meaning(one) == _meaning(Walker(group).root) for one in skin.of_class(GROUP)):
                outcome.findings += self._findings_for(skin, group, skin.properties)
                additions.append(self._addition(skin, skin.properties, group))
        outcome.findings = locate(document, kind.outline().labelled(document, outcome.findings))
        for path, value in additions:
            Match(document, outline_for_editing(document), path, OMITTED).set(value)
        return document, outcome

    def _why_not_for(self, skin: Skin, document: Document) -> str | None:
        """Where no skeleton of the mod is at hand, every skin gets the chain."""
        if skeleton := skin.skeleton:
            missing = next((name for name in (*self.roots, *self.skipped) if skeleton.find(name) is None), None)
            return (
                missing and f"the skeleton has no joint {quote(missing)}{suggestion(missing, skeleton.names.values())}"
            )
        contents = origin_of(document).contents
        others = contents.derived(skins_of_mod, self.scope) if contents else []
        return "its skeleton was not found" if any(other.skeleton for other in others) else None

    def _version_for(self, document: Document, checked: Checked) -> Version:
        """By default the document's own, or the newest that its chains fit."""
        catalogue = self._kind().catalogue
        if stated := self.version or document.version:
            return catalogue.timeline.resolve_pair(stated).built_in
        return best_fits(misfit_counts(BUILT_IN, checked.census))[-1]

    def _group(self, skin: Skin, version: Version) -> Document:
        """Build it for the newest patch, and migrate it."""
        self._check_patch(version)
        values = PRESETS.get(self.preset or "", {})
        known = [one for one in PARAMETERS if any(PROPERTIES[form[0]].at(version.build) for form in one.forms)]
        data: dict[str, Any] = {"JointTrees": self._trees(skin)}
        if values:
            data["ChainProperties"] = {one.name: _scaled(*values[one.name]) for one in known if one.name in values}
        data |= {"GenerateLateralLinks": True} if self.is_linked else {}
        return migrate(
            Document(self._kind().name, BUILT_IN.timeline.latest.label, data), self.scope, version.label
        ).document

    def _trees(self, skin: Skin) -> list[dict[str, Any]]:
        """A skipped joint goes to the tree that it is in. Without a skeleton, it goes to each."""
        skeleton, trees, placed = skin.skeleton, [], set[str]()
        names = skeleton.names if skeleton else {}
        for root in self.roots:
            below = set(skeleton.below(skeleton.find(root))) if skeleton else set()
            own = [name for name in self.skipped if not skeleton or skeleton.find(name) in below]
            placed.update(own)
            root_name, *excluded = (names.get(NAME.number(name), name) for name in (root, *own))
            trees.append({"RootJointName": root_name} | ({"ExcludeJointNames": excluded} if excluded else {}))
        for name in (name for name in self.skipped if name not in placed):
            raise data_error(NO_MATCH, f"{quote(name)} is below none of the roots, so it cannot be skipped")
        return trees

    def _findings_for(self, skin: Skin, group: Document, properties: Object) -> list[Finding]:
        """Check the skin as it would be. A chain that would overlap another, or not move, is refused."""
        added = Walker(group).root
        assert added is not None
        before = {(one.path, one.message) for one in rigs.RULES.problems(skin)}
        new = (
            one
            for one in rigs.RULES.problems(replace(skin, objects=[*skin.objects, added]))
            if (one.path, one.message) not in before
        )
        findings = [replace(one.finding(), path=properties.path) for one in new]
        findings = [
            replace(one, severity="error") if one.severity == "warning" and one.code != "uneven-links" else one
            for one in findings
        ]
        if any(one.severity == "error" for one in findings):
            return findings
        if skin.skeleton is None:
            message = f"the joints were not checked, since {quote(skin.path_of('skeleton'), 2**12)} was not found"
            findings.append(NOT_CHECKED.finding(message, properties.path, fix=GIVE_IT_WITH))
        message = f"a chain from {', '.join(self.roots)} is added, for {group.version}; {_CAVEAT}"
        return [*findings, codes.CHAIN_ADDED.finding(message, properties.path)]

    def _addition(self, skin: Skin, properties: Object, group: Document) -> tuple[str, Document]:
        """A skin that has chains gets one more group among them."""
        holder, key, value = next(iter(skin.of_class(CHAINS)), None), _GROUPS, group
        if holder is None:
            holder, key = properties, _MODIFIERS
            value = Document(BUILT_IN.class_name(CHAINS), group.version, {_GROUPS: [group.data]})
        held = holder.find(key)
        return f"{held.path if held else f'{holder.path}/{key}'}/{APPEND}", value

    def is_unchanged(self, document: Document, changed: Document, outcome: Outcome) -> bool:
        return all(finding.code != codes.CHAIN_ADDED.code for finding in outcome.findings)

    def conclude(self, counts: Counter[str], file: str | None) -> None:
        """`counts` has the reasons why skins got no chain, and under the empty one those that have it."""
        if not counts[""]:
            reasons = sorted(counts, key=lambda reason: ("did you mean" not in reason, "no joint" not in reason))
            lack = "no bin here has a skin; a mod without one needs the game's skin bin added first"
            raise data_error(NO_MATCH, next(filter(None, reasons), lack), file=file)


def _scaled(root: float, tips: float) -> dict[str, Any]:
    curve = {"Curve": {"times": [0.0, 1.0], "values": [1.0, round(tips / root, 6)]}} if tips != root else {}
    return {"value": float(root), **curve}


def _meaning(group: Object | None) -> object:
    """What a new group is compared by, so that adding it twice adds it once."""
    trees = [
        list(map(NAME.number, [setting(tree, "RootJointName"), *setting(tree, "ExcludeJointNames")]))
        for tree in setting(group, "JointTrees")
    ]
    ends = [Profile.of(setting(group, "ChainProperties"), one).sample([0.0, 1.0]) for one in PARAMETERS]
    return trees, setting(group, "GenerateLateralLinks"), [round(end, 4) for pair in ends for end in pair]
