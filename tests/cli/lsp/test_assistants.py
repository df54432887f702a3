"""What is shown and offered at the ‸ of a text, with no server."""

import pytest
from pygls.workspace import TextDocument

from rigform.cli.lsp.buffer import Buffer
from rigform.cli.lsp.client import Client
from rigform.cli.lsp.project import Project
from rigform.converters.core.scope import Context
from rigform.converters.pipeline.jobs.validate import ValidateJob
from rigform.converters.pipeline.plan import Policy
from rigform.schemas import validate
from rigform.schemas.core.findings import DataError
from tests.converters.league.support import LEAGUE
from tests.support import ROOT, SAMPLES, SCOPE, needs_corpus

NODES = "Cart\nnodes\n0, 0, 0, 0\n1, 1.5, 0.25, 0\n2, 1.5, 0.25, 1\nnodes2\ntip, 3, 4, 5\n"
WHEEL = "wheels\n0.5, 0.2, 2, 1, 2, 9999, 0, 0, 0, 10, 1000, 10, a b\n"
CHAIN = 'rigform: 1\nkind: DynamicsChainProperties\nversion: "16.22"\ndata:\n'
JOLT = (SAMPLES / "car.jolt.yaml").read_text()
SKIN = (SAMPLES / "skin-16.22.rito").read_text()


def at(name, marked, version=None, **options):
    scope = SCOPE.with_options(kinds=[SAMPLES / "weapon.kind.yaml"], **options)
    file = TextDocument(name, marked.replace("‸", ""))
    job = ValidateJob(context=Context(scope), version=version)
    return Buffer(file, "utf-32", job, Policy(), Client(), Project(scope, None)).assistant, marked.find("‸")


@pytest.mark.parametrize(
    ("name", "text", "parts"),
    [
        ("a.truck", NODES + "beams\n0, ‸1\n", ["Node 1 is at 1.5, 0.25, 0.", "node_b: node"]),
        ("a.truck", NODES + "beams\n0, t‸ip\n", ["Node 3 (tip) is at 3, 4, 5."]),
        ("a.truck", NODES + WHEEL + "beams\n0, ‸4\n", ["Node 4 is at 1.5, -0.25, 0, made by a row of wheels."]),
        ("a.truck", NODES + "hooks\n0, timer: ‸2\n", ["timer: float", "Unit: s.", "Default: 5\n", "Versions: 0.38 on"]),
        ("a.truck", NODES + "HOO‸KS\n", ["hooks: block", "Settings of hook nodes.", "Versions: 0.38 on"]),
        ("a.truck", NODES + "set_beam_defaults 1, ‸2\n", ["damping: float"]),
        ("a.yaml", JOLT.replace("maxSteerAngle", "maxSte‸erAngle", 1), ["maxSteerAngle: number", "Unit: rad."]),
        ("a.yaml", CHAIN + "  userod‸physics: true\n", ["UseRodPhysics: bool", "Default: false", " on"]),
        ("a.rito", SKIN.replace("RodBend", "Rod‸Bend"), ["RodBendStiffness: embed CurveScaledFloat", "Versions"]),
        ("a.weapon.json", '{"format": 3, "reach": ‸2}', ["In metres.", "Default: 1.5", "Versions: changed in 3"]),
        ("a.weapon.toml", "format = 2\nreach = ‸2\n", ["Default: 150"]),
        ("a.weapon.yaml", "format: 2\nreach: ‸2\n", ["Default: 150"]),
        ("a.yaml", (SAMPLES / "cart.yaml").read_text().replace("dry_", "d‸ry_"), ["dry_mass", "Unit: kg."]),
    ],
)
def test_hover(name, text, parts):
    assistant, offset = at(name, text)
    span, shown = assistant.describe(offset)
    assert span.start <= offset < span.end
    assert [part for part in parts if part not in shown] == [], shown


@pytest.mark.parametrize("text", ["Ca‸rt\n", NODES + "; a ‸b\n", NODES + "beams\n0,‸ 1\n", NODES + "‸"])
def test_no_hover_beside_values(text):
    assistant, offset = at("a.truck", text)
    assert assistant.describe(offset) is None


@needs_corpus
def test_hover_on_any_class_of_the_history():
    text = SKIN.replace("skinMeshProperties", "skin‸MeshProperties")
    assistant, offset = at("a.rito", text, meta_db=LEAGUE / "meta.db.json")
    assert "embed SkinMeshDataProperties\n" in assistant.describe(offset)[1]


@pytest.mark.parametrize(
    ("name", "text", "label", "result", "not_offered"),
    [
        ("a.truck", NODES + "bea‸", "beams", "\nbeams", "tip2"),
        ("a.truck", NODES + "‸", "set_beam_defaults", "\nset_beam_defaults", "patchEngineTorque"),
        ("a.truck", NODES + "beams\n0, ‸", "tip", "0, tip", "beams"),
        ("a.truck", NODES + "beams\n0, 1, i‸\n", "r", "0, 1, ir\n", "i"),
        ("a.truck", NODES + "beams\n0, 1, ‸\n", "i", "0, 1, i\n", "tip"),
        ("a.truck", NODES + "hooks\n0, timer: 1, hookr‸\n", "hookrange", "1, hookrange\n", "timer"),
        ("a.truck", NODES + "description\nbe‸\n", "end_description", "end_description\n", "beams"),
        ("a.yaml", CHAIN + "  Damping: {}\n  Use‸\n", "UseRodPhysics", "  UseRodPhysics: \n", "Damping"),
        ("a.yaml", CHAIN + "  Use‸: true\n", "UseRodPhysics", "  UseRodPhysics: true", "DampingStart"),
        ("a.yaml", CHAIN + "  UseRodPhysics: ‸\n", "true", "  UseRodPhysics: true", "Damping"),
        ("a.yaml", JOLT.replace("1.4]}", "1.4], ‸}", 1), "radius", "1.4], radius: }", "position"),
        ("a.yaml", JOLT.replace("    castType", "    ‸\n    castType"), "maxTorque", "maxTorque: \n", "wheels"),
        ("a.weapon.json", '{"format": 3, "r‸"\n "name": "a"}', "reach", '3, "reach": \n', "name"),
        ("a.weapon.json", '{"format": 3, "name": "a"\n ‸}', "stats", '"stats": }', "damage"),
        ("a.weapon.json", '{"format": 3, "rarity": "‸"}', "rare", '"rarity": "rare"}', "reach"),
        ("a.weapon.jsonc", '{"format": 3, /* c */ "rarity": "‸",}', "rare", '"rarity": "rare",}', "reach"),
        ("a.weapon.jsonl", '{"format": 3}\n{"format": 2, "d‸"}', "damage", '2, "damage": }', "stats"),
        ("a.weapon.toml", "format = 3\n[stats]\nda‸", "damage", "\ndamage = ", "stats"),
        ("a.weapon.toml", "format = 3\nrarity = ‸\n", "rare", 'rarity = "rare"', "reach"),
        ("a.weapon.yaml", "format: 2\nda‸", "damage", "\ndamage: ", "stats"),
        ("a.rito", SKIN.replace("UseRodPhysics: bool = true", "Da‸"), "Damping", "Damping: embed = CurveScaledFloat {}\n", "RodBendStiffness"),
        ("a.rito", SKIN.replace("UseRodPhysics", "U‸"), "UseRodPhysics", " UseRodPhysics: bool = true", "DampingStart"),
    ],
)  # fmt: skip
def test_completion(name, text, label, result, not_offered):
    assistant, offset = at(name, text)
    offered = {one.label: one for one in assistant.suggest(offset)}
    (start, end), new = offered[label].span, offered[label].text
    assert result in assistant.text[:start] + new + assistant.text[end:]
    assert not_offered not in offered


@pytest.mark.parametrize(
    ("line", "argument"),
    [
        ("beams\n‸", "node_a"),
        ("beams\n0, ‸", "node_b"),
        ("beams\n0, 1‸, i", "node_b"),
        ("beams\n0 1 ‸\n", "options"),
        ("shocks\n0, 1, 5‸", "spring"),
        ("beams\nset_beam_defaults ‸", "spring"),
        ("beams\nset_beam_defaults 1, ‸", "damping"),
        ("engine\n1, 2, 3, 4, 5, 6, 7, 8, ‸", "forward_ratios"),
        ("hooks\n0, timer: 1, hookrange: 2‸", "hookrange"),
        ("nodes\n4, 0, 0, 0, l ‸", "load_weight"),
        ("nodes\n4, 0, 0, 0, n ‸", None),
        ("beams‸", None),
    ],
)
def test_the_argument_under_the_cursor(line, argument):
    assistant, offset = at("a.truck", NODES + line)
    _, arguments, active = assistant.signature(offset)
    assert (None if active is None else arguments[active].name) == argument


@pytest.mark.parametrize(
    ("name", "text", "label"), [("a.yaml", CHAIN + "  ‸", "DampingStart"), ("a.weapon.yaml", "format: 3\n‸", "dmg")]
)
def test_completion_is_for_the_version_that_is_checked(name, text, label):
    assistant, offset = at(name, text, "league=16.13,weapon=1")
    assert label in [one.label for one in assistant.suggest(offset)]


def lines_of(assistant, spans):
    return [(assistant.text.count("\n", 0, start) + 1, assistant.text[start:end]) for start, end in spans]


def test_a_node_is_followed_by_name_number_list_and_range():
    rows = "beams\n0, t‸ip\n3, 1\nrailgroups\n1,0,tip\nflexbodies\n0,1,2,0,0,0,0,0,0,a.mesh\nforset 0, 2-3\n"
    assistant, offset = at("a.truck", NODES + rows)
    assert lines_of(assistant, assistant.definitions(offset)) == [(7, "tip")]
    assert lines_of(assistant, assistant.references(offset)) == [(9, "tip"), (10, "3"), (12, "tip"), (15, "2-3")]


def test_a_name_leads_to_the_node_of_its_own_section():
    sections = "".join(
        f"section -1 {one}\nnodes2\nhub, 0, 0, 0\nbeams\n0, {mark}hub\nend_section\n" for one, mark in ("a ", "b‸")
    )
    assistant, offset = at("a.truck", NODES + sections)
    assert lines_of(assistant, assistant.definitions(offset)) == [(16, "hub")]
    assert [(one.name, [child.name for child in one.children]) for one in assistant.symbols()] == [
        ("nodes", []),
        ("nodes2", []),
        ("section a", ["nodes2", "beams"]),
        ("section b", ["nodes2", "beams"]),
    ]
    assert lines_of(assistant, [assistant.symbols()[2].span])[0][1].endswith("hub\nend_section")


@pytest.mark.slow
@pytest.mark.parametrize(
    ("path", "step"),
    [
        (ROOT / "tests/converters/truck/every_keyword.truck", 83),
        (SAMPLES / "skin-16.22.rito", 13),
        (SAMPLES / "car.jolt.yaml", 7),
    ],
    ids=lambda value: getattr(value, "name", ""),
)
def test_every_question_has_an_answer_while_a_file_is_typed(path, step):
    text = path.read_text()
    for end in range(40, len(text), step):
        for typed in (text[:end] + "‸", text[:end] + "‸\n" + text[end:].partition("\n")[2]):
            assistant, offset = at(path.name, typed)
            list(assistant.suggest(offset))
            try:
                assistant.describe(offset - 1), assistant.signature(offset), assistant.references(offset)
                assistant.symbols()
            except DataError:
                assert path.suffix != ".truck"


@pytest.mark.parametrize("is_linked", [True, False])
def test_plain_data_is_served_from_its_schema(is_linked, tmp_path):
    fields = '{"hp": {"type": "integer", "description": "Health."}, "side": {"enum": ["red"]}}'
    (schema := tmp_path / "s.json").write_text(f'{{"items": {{"properties": {fields}}}}}')
    name, head = (tmp_path / "a.yaml").as_uri(), "# yaml-language-server: $schema=s.json\n" * is_linked
    options = {} if is_linked else {"schemas": {"*.yaml": schema}}
    assistant, offset = at(name, head + "- h‸p: x\n", **options)
    assert assistant.describe(offset)[1] == "hp: integer\nHealth."
    assert [(one.code, one.path) for one in validate(assistant.document)] == [("user-schema", "/0/hp")]
    for text, labels in (("- hp: 1\n  s‸\n", ["side"]), ("- side: ‸\n", ["red"])):
        assistant, offset = at(name, head + text, **options)
        assert [one.label for one in assistant.suggest(offset)] == labels
