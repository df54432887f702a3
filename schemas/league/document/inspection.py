"""A summary of League data: the versions that it fits, and what each group's settings mean."""

from collections.abc import Callable, Iterator
from typing import Any

from rigform.schemas.core.floats import shortest_float32
from rigform.schemas.core.kinds import Summary
from rigform.schemas.league.catalogue.classes import Catalogue
from rigform.schemas.league.catalogue.dynamics import GROUP, LINK_MATERIALS, Parameter
from rigform.schemas.league.catalogue.timeline import Version
from rigform.schemas.league.document.curves import Profile, parameters_in_use, setting
from rigform.schemas.league.document.fit import describe_objects, unknown_classes
from rigform.schemas.league.document.inference import describe_versions, misfit_counts
from rigform.schemas.league.document.structure import Checked
from rigform.schemas.league.document.walk import Object
from rigform.schemas.league.wire.notation import HEADER_KEYS

_BEYOND_RANGE = {
    "JointRadius": (lambda ends: max(ends) <= 0, "no collision"),
    "LimitAngle": (lambda ends: min(ends) >= 180, "no limit"),
}


def summarise(catalogue: Catalogue, checked: Checked, is_valid: Callable[[Version], bool]) -> Summary:
    walker = checked.walker
    classes, unknown = checked.census.class_counts, unknown_classes(catalogue, checked.census.class_counts)
    is_examined = unknown.total() < classes.total()
    counts = misfit_counts(catalogue, checked.census) if is_examined else {}
    known = [number for number in checked.census.by_class if number in catalogue.classes]
    covered = {
        version: count
        for version, count in counts.items()
        if all(number in catalogue.covering(version).classes for number in known)
    }
    fitting = [version for version, count in covered.items() if not count]
    fewest = min(counts.values(), default=0)
    unproven = [version for version, count in counts.items() if count == fewest and version not in covered]
    closest = [version for version, count in covered.items() if count == fewest and count]
    groups = list(map(_group_facts, checked.census.of_classes([GROUP])))
    del checked.census  # Validating takes its own, and two would double the memory.
    if fitting and not is_valid(fitting[-1]):
        fitting = []  # Its classes fit, and something else is wrong with it in every version.
    facts: dict[str, Any] = {"valid_for": [version.label for version in fitting] if is_examined else None}
    lines = []
    if walker.root is None:
        header = {key: value for key, value in walker.document.data.items() if key in HEADER_KEYS}
        entries, patches = len(walker.entries()), len(walker.records())
        facts["header"] = header | {"entries": entries, "patches": patches}
        records = f", {patches} patch records" if patches else ""
        lines.append(f"file: {header['type']} version {header['version']}, {entries} entries{records}")
        lines += [f"type tags: {header['tags']}"] if "tags" in header else []
        lines += [f"links to: {name}" for name in header.get("linked", ())]
    lines.append(
        f"valid for: {describe_versions(catalogue, fitting) if is_examined else 'unknown, since no class in it is known'}"
    )
    if closest:
        facts["closest"] = [version.label for version in closest]
        lines.append(
            f"closest: {describe_versions(catalogue, closest)}, where {fewest} of its classes and properties do not fit"
        )
    if unproven:
        facts["not_checked_for"] = [version.label for version in unproven]
        lines.append(f"not checked for {describe_versions(catalogue, unproven)}, which the class history lacks")
    lines += [f"{describe_objects(unknown)} not examined"] if unknown else []
    lines += [line for group in groups for line in _group_lines(group)]
    return Summary(
        facts | {"classes": dict(classes.most_common()), "unexamined": unknown.total(), "groups": groups}, lines
    )


def _group_facts(group: Object) -> dict[str, Any]:
    chain, material = setting(group, "ChainProperties"), setting(group, "LateralLinkMaterial")
    like, compliance = LINK_MATERIALS[material] if material < len(LINK_MATERIALS) else ("rigid", 0.0)
    is_linked = setting(group, "GenerateLateralLinks")
    return {
        "path": group.path,
        "tag": setting(group, "tag", None),
        "trees": [_tree_facts(found) for found in setting(group, "JointTrees")],
        "lateral_links": {"like": like, "compliance": compliance} if is_linked else None,
        "curves_span": "group" if setting(group, "0x04e1a2c8") else "tree",
        "lengths_follow": "animated pose" if setting(group, "0x56670932") else "skeleton",
        "tips_collide": not setting(group, "0x23382109"),
        "rod_physics": setting(chain, "UseRodPhysics"),
        "parameters": {parameter.name: _parameter_facts(chain, parameter) for parameter in parameters_in_use(chain)},
    }


def _tree_facts(tree: Object) -> dict[str, Any]:
    pinning = setting(tree, "PinningData")
    return {
        "root": setting(tree, "RootJointName"),
        "excluded": setting(tree, "ExcludeJointNames"),
        "pinned": setting(pinning, "PinnedJointNames"),
        "root_is_pinned": setting(pinning, "PinRoot"),
    }


def _parameter_facts(chain: Object | None, parameter: Parameter) -> dict[str, Any]:
    profile = Profile.of(chain, parameter)
    samples = profile.sample(profile.sample_positions())
    applies, remark = _BEYOND_RANGE.get(parameter.name, (lambda ends: False, ""))
    numbers = {"root": samples[0], "tip": samples[-1], "least": min(samples), "greatest": max(samples)}
    effect = "malformed curve" if not profile.is_sound else remark if applies(samples) else None
    return {
        **{key: shortest_float32(number) for key, number in numbers.items()},
        "effect": effect,
        "meaning": parameter.meaning,
    }


def _group_lines(group: dict[str, Any]) -> Iterator[str]:
    yield f"group at {group['path']}" + (f", tagged {group['tag']}" if group["tag"] else "")
    for tree in group["trees"]:
        notes = [
            f"{word} {', '.join(tree[key])}"
            for key, word in (("excluded", "without"), ("pinned", "pinning"))
            if tree[key]
        ]
        yield "; ".join(
            [f"  tree from {tree['root']}", *notes, *([] if tree["root_is_pinned"] else ["its root is free"])]
        )
    links = group["lateral_links"]
    yield "  lateral links: " + (f"like {links['like']}, with compliance {links['compliance']:g}" if links else "none")
    yield f"  curves span the longest branch of {'the whole group' if group['curves_span'] == 'group' else 'each tree'}"
    yield f"  segment lengths follow the {group['lengths_follow']}"
    yield from ["  tip joints have no collision radius"] * (not group["tips_collide"])
    yield from ["  simulated as rods"] * group["rod_physics"]
    for name, facts in group["parameters"].items():
        root, tip, least, greatest = (
            str(facts[key]).removesuffix(".0") for key in ("root", "tip", "least", "greatest")
        )
        course = root if least == greatest else f"{root} at the root to {tip} at the tips"
        course += f", between {least} and {greatest}" if {least, greatest} != {root, tip} else ""
        yield f"  {name}: {course}" + (f" ({facts['effect']})" if facts["effect"] else "") + f". {facts['meaning']}"
