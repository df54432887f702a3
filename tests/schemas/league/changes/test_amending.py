"""`changes` and `versions` in league-rules."""

import json
from pathlib import Path

import jsonschema
import pytest

from rigform.converters import Workspace, dumps, loads, migrate
from rigform.schemas import json_schema
from tests.converters.league.histories import GAME, write_json
from tests.converters.league.support import GROUP, text_file
from tests.support import refusal, run

PATCH = f"""rigform: 1
kind: league-rules
data:
  versions: ["16.25"]
  changes:
    - {{version: "16.25", type: {GROUP}, add: WindScale, now: {{wire: f32, default: 1.0}}}}
    - {{version: "16.25", type: {GROUP}, rename: GenerateLateralLinks, to: LinkTrees}}
"""
ICON = "UiElementIconData"


@pytest.fixture(autouse=True)
def _folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write_json(Path("game.json"), GAME)


def workspace(*changes, meta_db="game.json", versions='["16.25"]'):
    lines = (
        f'- {{version: "16.25", {change}}}' if "version:" not in change else f"- {{{change}}}" for change in changes
    )
    Path("rules.yaml").write_text(f"versions: {versions}\nchanges:\n" + "\n".join(lines))
    return Workspace(rules=["rules.yaml"], meta_db=meta_db)


def in_bin(space, entry):
    return space.loads(text_file(f'"One" = {entry}'))


def entry_of(document):
    text = dumps(document, "ritobin", on_finding=id).decode()
    return " ".join(text[text.index('"One" = ') + 8 : text.rindex("}")].split())


@pytest.mark.slow
@pytest.mark.parametrize("meta_db", ["none", "game.json"])
def test_every_command_knows_a_patch_of_your_own(meta_db):
    def rigform(*arguments, status=0):
        result = run(*arguments, "--rules", "patch.yaml", "--meta-db", meta_db)
        assert result.status == status, result.stderr
        return result.text

    Path("patch.yaml").write_text(PATCH)
    Path("old.rito").write_text(
        text_file(f'"One" = {GROUP} {{ LateralLinkMaterial: u8 = 1, GenerateLateralLinks: bool = true }}')
    )
    assert "removed in 16.25" in rigform("validate", "old.rito", "--for-version", "16.25", status=1)
    rigform("migrate", "old.rito", "--to-version", "16.25", "-o", "new.bin")
    rigform("set", f"{GROUP}.WindScale", "2", "new.bin", "-o", "windy.bin")
    rigform("validate", "windy.bin", "--for-version", "16.25", "--strict")
    assert "LinkTrees: bool = true WindScale: f32 = 2" in " ".join(
        rigform("convert", "windy.bin", "--to", "ritobin").split()
    )
    assert "WindScale" in rigform("find", "*.WindScale", "windy.bin")
    assert "WindScale" in rigform("diff", "new.bin", "windy.bin", status=1)
    assert json.loads(rigform("inspect", "windy.bin", "--json"))["valid_for"] == ["16.25"]
    rigform("migrate", "windy.bin", "--to-version", "16.22", "-o", "back.bin", status=1)
    assert "GenerateLateralLinks: bool = true" in rigform(
        "migrate", "new.bin", "--to-version", "16.22", "--to", "ritobin"
    )
    lines = rigform("history", GROUP, "--from-version", "16.22").splitlines()
    assert [sum(name in line for line in lines) for name in ("WindScale", "LinkTrees", "GenerateLateralLinks")] == [
        1
    ] * 3
    checker = jsonschema.Draft202012Validator(json.loads(rigform("schema", GROUP, "--for-version", "16.25")))
    cases = ({"WindScale": 2}, {"WindScale": "x"}, {"GenerateLateralLinks": True})
    assert [checker.is_valid({"rigform": 1, "kind": GROUP, "data": data}) for data in cases] == [True, False, False]
    assert "WindScale" in rigform("new", GROUP)
    Path("bare.yaml").write_text("WindScale: 2")
    assert "WindScale: f32 = 2" in rigform("convert", "bare.yaml", "--kind", GROUP, "--to", "ritobin")
    rigform("validate", "patch.yaml", "--strict")
    jsonschema.validate(json.loads(rigform("convert", "patch.yaml", "--to", "json")), json_schema("league-rules"))


CHILD = "add: Links, now: {wire: pointer, class: LinkData}"


@pytest.mark.parametrize("source", [True, False])
@pytest.mark.parametrize(
    ("changes", "old", "new"),
    [
        ([f"type: {GROUP}, rename: 0x04e1a2c8, to: Spans"], f"{GROUP} {{ 0x04e1a2c8: bool = true }}", f"{GROUP} {{ Spans: bool = true }}"),
        (["type: UiElementData, rename: position, to: Place"], f"{ICON} {{ position: pointer = UiPositionRect {{}} }}", f"{ICON} {{ Place: pointer = UiPositionRect {{}} }}"),
        (
            [f"type: {GROUP}, {CHILD}", f"type: {GROUP}, move: LateralLinkMaterial, to: Links.Material", "type: LinkData, rename: Material, to: Stuff"],
            f"{GROUP} {{ LateralLinkMaterial: u8 = 4 }}",
            f"{GROUP} {{ Links: pointer = LinkData {{ Stuff: u8 = 4 }} }}",
        ),
        (
            [f"type: {GROUP}, move: ChainProperties.UseRodPhysics, to: Rods"],
            f"{GROUP} {{ ChainProperties: embed = DynamicsChainProperties {{ UseRodPhysics: bool = true }} }}",
            f"{GROUP} {{ Rods: bool = true }}",
        ),
        (
            [f"type: {GROUP}, change: LateralLinkMaterial, now: {{wire: string, default: leather}}, values: [{{from: 1, to: wood}}, {{from: 2, to: leather}}]"],
            f"{GROUP} {{ LateralLinkMaterial: u8 = 1 }}",
            f'{GROUP} {{ LateralLinkMaterial: string = "wood" }}',
        ),
        ([f"type: {ICON}, change: scale, now: {{wire: u16, default: 100}}, scale: 100"], f"{ICON} {{ scale: f32 = 1.1 }}", f"{ICON} {{ scale: u16 = 110 }}"),
        ([f"type: {ICON}, change: scale, wrap: list"], f"{ICON} {{ scale: f32 = 2 }}", f"{ICON} {{ scale: list[f32] = {{ 2 }} }}"),
        (
            ["rename-type: UiPositionRect, to: UiRect", "rename-type: UiPositionBase, to: UiPlace", "type: UiRect, rename: Anchor, to: Pivot"],
            f"{ICON} {{ position: pointer = UiPositionRect {{ Anchor: vec2 = {{ 1, 2 }} }} }}",
            f"{ICON} {{ position: pointer = UiRect {{ Pivot: vec2 = {{ 1, 2 }} }} }}",
        ),
        (
            ["rename-type: DynamicsJointTreeData, to: Strand"],
            f"{GROUP} {{ JointTrees: list2[embed] = {{ DynamicsJointTreeData {{ RootJointName: hash = \"a\" }} }} }}",
            f"{GROUP} {{ JointTrees: list2[embed] = {{ Strand {{ RootJointName: hash = \"a\" }} }} }}",
        ),
    ],
)  # fmt: skip
def test_each_change_goes_both_ways(changes, old, new, source):
    space, first = workspace(*changes, versions='["16.22", "16.25"]'), "16.22"
    for start, end, version, target in ((old, new, first, "16.25"), (new, old, "16.25", first)):
        result, findings = space.migrate(in_bin(space, start), target, from_version=version if source else None)
        assert (entry_of(result), {finding.severity for finding in findings}) == (end, {"note"})
        assert {finding.code for finding in space.validate(result, target)} <= {"no-effect"}
        assert space.migrate(result, target).findings == []


def test_a_value_table_needs_the_source_and_keeps_what_omitting_meant():
    space = workspace(f"type: {GROUP}, change: LateralLinkMaterial, values: [{{from: 2, to: 3}}, {{from: 3, to: 4}}]")
    given = in_bin(space, f"{GROUP} {{ LateralLinkMaterial: u8 = 3 }}")
    assert "version-needed" in [finding.code for finding in space.migrate(given, "16.25").findings]
    assert "= 4" in entry_of(space.migrate(given, "16.25", from_version="16.22").document)
    assert "= 3" in entry_of(space.migrate(in_bin(space, f"{GROUP} {{}}"), "16.25", from_version="16.22").document)
    clash = in_bin(space, f"{GROUP} {{ LateralLinkMaterial: u8 = 4 }}")
    assert refusal(space.migrate, clash, "16.25", from_version="16.22").code == "loss"


@pytest.mark.parametrize(
    ("more", "value", "code"), [("", 2, "dropped"), ("", 3, "loss"), (", unused: true", 3, "dropped")]
)
def test_a_removal_is_a_loss_unless_it_was_default_or_unused(more, value, code):
    space = workspace(f"type: {GROUP}, remove: LateralLinkMaterial{more}")
    old = in_bin(space, f"{GROUP} {{ LateralLinkMaterial: u8 = {value} }}")
    new, findings = space.migrate(old, "16.25", from_version="16.22", allow_loss=True)
    assert (entry_of(new), [finding.code for finding in findings]) == (f"{GROUP} {{}}", [code])


def test_a_moved_property_keeps_its_default_and_is_reported_where_it_stood():
    space = workspace(
        f"type: {GROUP}, {CHILD}",
        "type: LinkData, add: Material, now: {wire: u16, default: 0}",
        f"type: {GROUP}, move: LateralLinkMaterial, to: Links.Material",
    )
    omitted = space.migrate(in_bin(space, f"{GROUP} {{}}"), "16.25", from_version="16.22").document
    assert entry_of(omitted) == f"{GROUP} {{ Links: pointer = LinkData {{ Material: u16 = 2 }} }}"
    findings = space.migrate(
        in_bin(space, f"{GROUP} {{ LateralLinkMaterial: u8 = 3 }}"), "16.25", from_version="16.22"
    ).findings
    assert [(finding.code, finding.path) for finding in findings] == [
        (code, "/data/entries/0/LateralLinkMaterial") for code in ("renamed", "retyped")
    ]


def test_changes_reach_classes_that_nothing_describes():
    space = workspace(
        "type: Mesh, add: Skin, now: {wire: embed, class: Look}",
        "type: Mesh, move: tint, to: Skin.Tint",
        "rename-type: Mesh, to: Model",
        meta_db="none",
    )
    new = space.migrate(in_bin(space, "Mesh { tint: u8 = 1 }"), "16.25").document
    assert entry_of(new) == "Model { Skin: embed = Look { Tint: u8 = 1 } }"
    assert entry_of(space.migrate(new, "16.22").document) == "Mesh { tint: u8 = 1 }"


def test_a_renamed_class_is_the_documents_new_kind_and_a_pair_becomes_a_curve_first():
    space = workspace(
        "type: DynamicsChainProperties, rename: Damping, to: Drag", "rename-type: DynamicsChainProperties, to: Chain"
    )
    old = space.loads("DynamicsChainProperties { DampingStart: f32 = 0.25, DampingEnd: f32 = 0.25 }")
    new = space.migrate(old, "16.25", from_version="16.13").document
    assert (new.kind, new.data["Drag"]["value"], space.validate(new)) == ("Chain", 0.25, [])
    assert space.migrate(new, "16.13").document.data == old.data


def test_patches_that_nothing_describes_are_not_passed_as_examined():
    icon = f"{ICON} {{ scale: f32 = 2 }}"
    space = workspace(f"type: {ICON}, rename: scale, to: Size")
    new, findings = space.migrate(in_bin(space, icon), "16.25", from_version="16.21")
    assert ("Size" in entry_of(new), [finding.code for finding in findings if finding.severity == "warning"]) == (
        True,
        ["not-examined"],
    )
    space = workspace(f"type: {GROUP}, {CHILD}")
    assert space.migrate(in_bin(space, icon), "latest", from_version="16.21").document.version == "16.21"


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (f'version: "16.26", type: {GROUP}, remove: tag', "under `versions`"),
        (f'version: "16.9", type: {GROUP}, remove: tag', "order written"),
        (f'version: "soon", type: {GROUP}, remove: tag', "a patch such as"),
        ("type: DynamicsJointTreeGroupDat, remove: tag", f"did you mean '{GROUP}'"),
        (f"type: {GROUP}, remove: tagg", "did you mean 'tag'"),
        (f"type: {GROUP}, remove: tag, was: {{wire: u8}}", "was hash"),
        (f"type: {ICON}, remove: position", "one of UiElementData"),
        (f"type: {GROUP}, rename: tag, to: Links", "taken"),
        (f"type: {GROUP}, rename: tag, to: TAG", "onto itself"),
        (f"type: {GROUP}, rename: tag, to: a.b", "a name or"),
        (f"type: {GROUP}, move: tag, to: JointTrees.tag", "only an embed or a pointer"),
        (f"type: {GROUP}, add: x", "needs `now`"),
        (f"type: {GROUP}, add: x, now: {{wire: float}}", "not a type"),
        (f"type: {GROUP}, add: x, now: {{wire: embed}}", "needs `class`"),
        (f"type: {GROUP}, add: x, now: {{wire: u8, default: 300}}", "cannot be the default"),
        (f"type: {GROUP}, change: tag", "needs `now`"),
        (f"type: {GROUP}, change: tag, scale: 2", "cannot be scaled"),
        (f"type: {GROUP}, change: JointTrees, wrap: list", "a single value"),
        (f"type: {GROUP}, change: LateralLinkMaterial, values: [{{from: 1, to: a}}]", "is not u8"),
        (f"type: {GROUP}, change: LateralLinkMaterial, values: [{{from: 1, to: 3}}, {{from: 2, to: 3}}]", "no inverse"),
        (f"rename-type: {GROUP}, to: CurveFloat", "taken"),
        (f"type: {GROUP}, call: nothing", "no plugin registers"),
    ],
)
def test_a_contradiction_is_refused_on_its_line(change, cause):
    def migrated():
        space = workspace(f"type: {GROUP}, {CHILD}", change)
        return space.migrate(in_bin(space, f"{GROUP} {{}}"), "16.22")

    finding = refusal(migrated)
    assert (finding.code, finding.file, finding.line, cause in finding.message) == ("bad-rule", "rules.yaml", 4, True)


def test_a_change_in_a_known_patch_is_only_a_step():
    workspace('version: "15.4", type: UiElementData, rename: older, to: position', versions="[]")
    old = loads(text_file(f'"One" = {ICON} {{ older: pointer = null }}'), meta_db="game.json")
    assert entry_of(migrate(old, "16.16", rules=["rules.yaml"]).document) == f"{ICON} {{ position: pointer = null }}"
