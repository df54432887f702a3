"""Paths, materials and names, judged against what a mod ships."""

import json
import pickle
import zipfile
from pathlib import Path

import pytest

from rigform.converters import dumps, load, loads, migrate
from rigform.converters.league.packages.wad import Wad, read_table
from rigform.schemas.core.contents import Contents
from rigform.schemas.league.wire.hashing import NAME, PATH, WIDE_NAME
from tests.converters.league.support import LEAGUE, text_file
from tests.packages import wad, zipped
from tests.support import corpus_files, needs_corpus, run

BASE, SKIN, WAD = "assets/characters/ahri/skins/base/", "data/characters/ahri/skins/skin0.bin", "WAD/Ahri.wad.client"
OLD_LINK, NEW_LINK = "DATA/Ahri_Skins_Skin0.bin", "DATA/Characters/Ahri/Ahri_Multi_Skins_Skin0.bin"
INFO = dict.fromkeys(("Name", "Author", "Version", "Description"), "x")
TEXTURE = b"TEX\0" + bytes(range(40))
SHAPES = ["wad", "packed", "loose", "folder", "folder with a wad"]


@pytest.fixture(autouse=True)
def _in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def compiled(entries, linked=()):
    document = loads(text_file(entries))
    document.data["linked"] = list(linked)
    return dumps(document, "bin")


def naming(*paths, linked=(), wire="string"):
    return compiled(f'"S" = Example {{ paths: list[{wire}] = {{ {", ".join(map(json.dumps, paths))} }} }}', linked)


def named_in(raw):
    document = loads(raw)
    return [*document.data["linked"], *list(document.data["entries"][0].values())[2]]


def put(path, content):
    Path(path).parent.mkdir(parents=True, exist_ok=True)
    Path(path).write_bytes(content)


def make_mod(shape, files):
    """A packed WAD gets a table of its names, where there is room for one."""
    packed = wad({PATH.of_name(path): content for path, content in files.items()})
    table = {"Path": "META/game.hashes.txt", "Category": "game", "Algorithm": "xxh64", "Bits": 64}
    members = {"META/info.json": json.dumps(INFO | {"Hashtables": [table]}).encode()}
    if shape in ("loose", "folder"):
        members |= {f"{WAD}/{path}": content for path, content in files.items()}
    else:
        members |= {WAD: packed, table["Path"]: "\r\n".join(files).encode()}
    for name, content in members.items() if shape.startswith("folder") else ():
        put(f"mod/{name}", content)
    if shape.startswith("folder"):
        return "mod"
    put(name := "mod.wad.client" if shape == "wad" else "mod.fantome", packed if shape == "wad" else zipped(members))
    return name


def shipped(mod):
    """By the hash of each path."""
    if Path(mod).is_dir():
        members = {
            path.relative_to(mod).as_posix(): path.read_bytes() for path in Path(mod).rglob("*.*") if path.is_file()
        }
    elif zipfile.is_zipfile(mod) and mod.endswith("fantome"):
        with zipfile.ZipFile(mod) as package:
            members = {name: package.read(name) for name in package.namelist()}
    else:
        members = {WAD: Path(mod).read_bytes()}
    if raw := members.get(WAD):
        packed = Wad(raw, read_table(raw, ""))
        return {row.path_hash: packed.unpack(row, row.size) for row in packed.rows}
    return {PATH.of_name(name[len(WAD) + 1 :]): content for name, content in members.items() if name.startswith(WAD)}


def by_hash(files):
    return {PATH.of_name(path): content for path, content in files.items()}


def game_list(*paths):
    put("hashes.game.txt", "".join(f"{PATH.of_name(path):016x} {path}\n" for path in paths).encode())
    return "--hashes", "hashes.game.txt"


def said(*arguments):
    result = run(*arguments, "--report", "json")
    report = json.loads(result.stdout if arguments[0] == "validate" else result.stderr)
    return [(found["code"], found["message"]) for found in report["findings"]]


def codes_of(*arguments):
    return [code for code, _ in said(*arguments) if code not in ("not-checked", "not-examined")]


def test_a_shared_bins_link_moves_both_ways():
    old = loads(naming(linked=[OLD_LINK, "DATA/SRU_Baron_Skins_Root.bin"]))
    new = migrate(old, "16.10", from_version="16.9").document
    assert new.data["linked"] == [NEW_LINK, "DATA/Characters/SRU_Baron/SRU_Baron_Multi_Skins_Root.bin"]
    assert migrate(new, "16.9", from_version="16.10").document.data == old.data
    assert migrate(old, "16.9", from_version="16.8").document.data == old.data


@pytest.mark.parametrize(
    ("path", "ships", "listed", "becomes", "likely"),
    [
        ("a.tag.skn", [], None, "a.skn", None),
        ("a.tag.skn", ["a.tag.skn"], None, "a.tag.skn", None),
        ("a.tag.skn", [], ["a.tag.skn"], "a.tag.skn", "a.skn"),
        ("a.tag.SCO", [], None, "a.scb", None),
        ("a.dds", [], None, "a.dds", "a.tex"),
        ("a.tag.dds", [], None, "a.dds", "a.tex"),
        ("a.tag.dds", ["a.tex"], None, "a.tex", None),
        ("a.tag.dds", [], ["a.tag.dds", "a.tag.tex", "a.tex"], "a.tex", None),
        ("a.tag.dds", [], ["a.dds"], "a.dds", None),
        ("a.dds", ["a.dds"], ["a.tex"], "a.dds", None),
        ("a_cubemap.dds", [], None, "a_cubemap.dds", None),
    ],
)
def test_a_path_is_judged_by_the_mod_and_the_list(path, ships, listed, becomes, likely):
    mod = make_mod("packed", {SKIN: naming(BASE + path), **{BASE + one: TEXTURE for one in ships}})
    options = () if listed is None else game_list(*(BASE + one for one in listed))
    assert ("dead-path" in codes_of("validate", mod, *options)) == (becomes != path)
    findings = said("migrate", mod, "--to-version", "16.16", "--in-place", *options)
    assert named_in(shipped(mod)[PATH.of_name(SKIN)]) == [BASE + becomes]
    assert [f"likely '{BASE}{likely}'" in text for code, text in findings if code == "doubtful-path"] == [True] * bool(
        likely
    )
    assert run("migrate", mod, "--to-version", "16.16", "--check", *options).status == 0


@pytest.mark.parametrize(("count", "has_list", "findings"), [(5, False, 5), (6, False, 1), (6, True, 6)])
def test_many_doubts_of_one_cause_are_one_finding_with_every_place(count, has_list, findings):
    mod = make_mod("packed", {SKIN: naming(*(f"{BASE}{number}.dds" for number in range(count)))})
    options = (*(game_list("other") if has_list else ()), "--report", "json")
    for command in (["validate"], ["migrate", "--to-version", "16.16", "--in-place"]):
        doubts = [one for one in run(*command, mod, *options).findings if one["code"] == "doubtful-path"]
        places = {place for one in doubts for place in (one["path"], *one.get("related_paths", ()))}
        assert (len(doubts), len(places)) == (findings, count)


def test_a_lone_bin_keeps_what_its_mod_may_ship():
    paths = [f"{BASE}a.tag.skn", f"{BASE}b.tag.skn"]
    migration = migrate(loads(naming(*paths, linked=["DATA/PetFox_Skins_Skin0.bin"])), "16.16")
    assert named_in(dumps(migration.document)) == ["DATA/PetFox_Skins_Skin0.bin", *paths]
    assert [found.code for found in migration.findings].count("doubtful-path") == 2


@pytest.mark.parametrize("shape", SHAPES[1:])
def test_a_file_that_only_the_game_named_is_added(shape):
    files = {
        SKIN: naming(f"{BASE}own.dds"),
        OLD_LINK.lower(): naming(f"{BASE}m.sco"),
        f"{BASE}own.dds": b"DDS own",
        f"{BASE}2x_own.dds": b"DDS half",
        f"{BASE}body.tag.dds": b"DDS body",
        f"{BASE}other.sco": b"[ObjectBegin]",
    }
    mod = make_mod(shape, files)
    assert codes_of("validate", mod).count("stranded-file") == 3
    assert codes_of("migrate", mod, "--to-version", "16.16", "--in-place").count("file-added") == 2
    repaired = naming(f"{BASE}m.scb")
    assert shipped(mod) == by_hash(
        files | {OLD_LINK.lower(): repaired, NEW_LINK: repaired, f"{BASE}body.tex": b"DDS body"}
    )
    assert run("migrate", mod, "--to-version", "16.16", "--check").status == 0


def test_a_path_is_rewritten_before_it_is_hashed():
    change = {"version": "16.17", "type": "Example", "change": "paths", "was": {"wire": "list[string]"}}
    rules = {"changes": [change | {"now": {"wire": "list[file]"}}]}
    put("rules.json", json.dumps({"rigform": 1, "kind": "league-rules", "data": rules}).encode())
    mod = make_mod("wad", {SKIN: naming(f"{BASE}a.tag.skn")})
    run("migrate", mod, "--from-version", "16.9", "--to-version", "16.18", "--rules", "rules.json", "--in-place")
    assert shipped(mod)[PATH.of_name(SKIN)] == naming(f"{BASE}a.skn", wire="file")


def test_the_cache_sees_the_rest_of_a_folder():
    make_mod("folder", {SKIN: naming(f"{BASE}a.sco")})
    arguments = ("validate", f"mod/{WAD}/{SKIN}", "--cache", "cache")
    assert codes_of(*arguments) == codes_of(*arguments) == ["dead-path"]
    put(f"mod/{WAD}/{BASE}a.sco", b"mesh")
    assert codes_of(*arguments) == []


def test_another_games_folder_is_no_mod():
    put("game/assets/characters/hero/a.b.dds", b"DDS ")
    put("game/data/box.truck", run("new", "truck", "--to", "truck").stdout)
    run("migrate", "game", "--to-version", "latest", "--in-place")
    assert [path.name for path in Path("game/assets/characters/hero").iterdir()] == ["a.b.dds"]


@pytest.mark.parametrize("shape", SHAPES)
def test_repath_moves_files_and_references(shape):
    def files(base):
        return {
            SKIN: naming(f"{base}a.tex", f"{BASE}games.tex", "assets/characters/ahrix/c.tex", linked=[f"{base}b.bin"]),
            f"{base}b.bin": naming(f"{base}a.tex", wire="file"),
            f"{base}a.tex": TEXTURE,
            "assets/characters/ahrix/c.tex": TEXTURE,
        }

    mod = make_mod(shape, files(BASE))
    arguments = ("league", "repath", "ASSETS/Characters/Ahri/", "assets/characters/ahri/me", mod)
    assert run(*arguments, "--check").status == 1
    assert shipped(mod) == by_hash(files(BASE))
    found = codes_of(*arguments, "--in-place")
    assert shipped(mod) == by_hash(files("assets/characters/ahri/me/skins/base/"))
    assert found.count("file-moved") == 2
    assert "not-moved" in found
    assert run(*arguments, "--check").status == 0


@pytest.mark.parametrize("shape", SHAPES[1:])
def test_repath_onto_a_file_changes_nothing(shape):
    files = {
        SKIN: naming("assets/a/1.tex"),
        "assets/a/1.tex": TEXTURE,
        "assets/a/2.tex": TEXTURE,
        "assets/b/2.tex": b"2",
    }
    mod = make_mod(shape, files)
    assert "output-collision" in codes_of("league", "repath", "assets/a", "assets/b", mod, "--in-place")
    assert shipped(mod) == by_hash(files)


def test_repath_takes_a_plain_folder_and_a_lone_bin():
    put("mod/data/x.bin", naming("assets/a/1.tex"))
    put("mod/assets/a/1.tex", TEXTURE)
    put("lone.bin", naming("assets/a/1.tex"))
    assert run("league", "repath", "assets/a", "assets/b", "mod", "-o", "out").status == 0
    assert Path("out/assets/b/1.tex").read_bytes() == Path("mod/assets/a/1.tex").read_bytes()
    lone = run("league", "repath", "assets/a", "assets/b", "lone.bin").stdout
    assert Path("out/data/x.bin").read_bytes() == lone == naming("assets/b/1.tex")
    assert run("league", "repath", "assets/a", "../b", "mod", "--in-place").status == 2


@pytest.mark.parametrize("name", ["mod.fantome", "mod.modpkg"])
def test_repath_reaches_every_layer_and_the_table_names_the_result(name):
    for folder, base in (("old", BASE), ("new", "assets/me/")):
        put(f"{folder}/META/info.json", json.dumps(INFO).encode())
        for layer in ("WAD", "WAD_chroma"):
            put(f"{folder}/{layer}/Ahri.wad.client/{base}a.tex", TEXTURE + layer.encode())
            put(f"{folder}/{layer}/Ahri.wad.client/{SKIN}", naming(f"{base}a.tex", wire="file"))
    assert run("pack", "old", "-o", name).status == 0
    assert run("league", "repath", BASE, "assets/me", name, "--in-place").status == 0
    assert run("diff", name, "new").status == 0
    assert run("find", "*.*", name, "--value", "assets/me/a.tex").status == 0
    assert run("league", "repath", BASE, "assets/me", "old", "--in-place").status == 0
    assert run("diff", "old", "new").status == 0
    assert not list(Path("old").glob("*/*/assets/characters"))


@pytest.mark.parametrize(("shape", "part"), [("folder", SKIN), ("folder", "assets"), ("loose", SKIN)])
def test_repath_warns_of_the_rest_of_a_mod(shape, part):
    mod = make_mod(shape, files := {SKIN: naming(f"{BASE}a.tex"), f"{BASE}a.tex": TEXTURE})
    arguments = ("league", "repath", BASE, "assets/me", "--in-place", "--strict")
    assert [code for code, text in said(*arguments, f"{mod}/{WAD}/{part}") if "a part" in text] == ["not-moved"]
    assert shipped(mod) == by_hash(files)
    assert run(*arguments, mod).status == 0


def material(body, name="M/One"):
    return f'"M/One" = StaticMaterialDef {{ name: string = "{name}"\n{body} }}'


def samplers(*bodies):
    return material(f"samplerValues: list2[embed] = {{ {', '.join(f'Sampler {{ {body} }}' for body in bodies)} }}")


def shaded(shader):
    passes = f'passes: list[embed] = {{ Pass {{ shader: link = "Shaders/SkinnedMesh/{shader}" }} }}'
    return material(f"techniques: list[embed] = {{ Technique {{ {passes} }} }}")


def wide(name):
    return f'"M/One" = StaticMaterialDef {{ name: hash[u64] = {WIDE_NAME.hex(WIDE_NAME.of_name(name))} }}'


@pytest.mark.parametrize(
    ("entries", "version", "code"),
    [
        (shaded("Cloth_Base"), "16.10", "removed-shader"),
        (shaded("Cloth_Base"), "16.9", None),
        (shaded("Glass"), "16.10", None),
        (material("", "M/Two"), "16.21", "wrong-material-name"),
        (material("", "M/Two"), "16.20", None),
        (wide("M/Two"), "16.21", "wrong-material-name"),
        (wide("m/one"), "16.21", None),
        (samplers(*['TextureName: string = "Mask"'] * 2), "16.9", "repeated-sampler"),
        (samplers(*(f'samplerName: string = "{name}", textureName: string = "a.dds"' for name in "AB")), "16.9", None),
    ],
)
def test_materials(entries, version, code):
    put("a.rito", text_file(entries).encode())
    assert codes_of("validate", "a.rito", "--for-version", version) == [code] * bool(code)


def test_fix_deletes_a_repeated_sampler():
    first, second = (f'TextureName: string = "Mask", texturePath: string = "{name}.tex"' for name in "ab")
    put("a.rito", text_file(samplers(first, second)).encode())
    assert loads(run("fix", "a.rito", "--unsafe").text).data == loads(text_file(samplers(first))).data


@pytest.mark.parametrize(
    ("name", "version", "warns"), [("M/Two", "16.21", True), ("m/one", "16.21", False), ("M/Two", "16.20", False)]
)
def test_migrating_warns_of_a_materials_name(name, version, warns):
    findings = migrate(loads(compiled(material("", name))), version).findings
    assert ("wrong-material-name" in [found.code for found in findings]) == warns


@pytest.mark.parametrize(
    ("shared", "is_dead"), [(None, False), (compiled(material("")), False), (naming(), True)], ids=range(3)
)
def test_a_link_is_dead_only_if_no_linked_bin_can_have_it(shared, is_dead):
    entry = '"S" = Skin { mesh: embed = SkinMeshDataProperties { material: link = "M/One" } }'
    skin = compiled(entry, ["DATA/Characters/Ahri/Ahri.bin", NEW_LINK])
    mod = make_mod("wad", {SKIN: skin, **({NEW_LINK: shared} if shared else {})})
    assert ("dead-link" in codes_of("validate", mod)) == is_dead


@pytest.mark.parametrize("shape", SHAPES)
def test_a_texture_is_cut_short(shape):
    mod = make_mod(shape, {SKIN: naming(), f"{BASE}a.tex": TEXTURE[:11], f"{BASE}b.tex": TEXTURE[:12]})
    assert codes_of("validate", mod) == ["texture-cut-short"]


@pytest.mark.parametrize("name", ["loose/a.TEX", "loose", "loose.zip"])
def test_a_texture_is_cut_short_outside_a_mod(name):
    files = {"a.TEX": TEXTURE[:11], "b.tex": TEXTURE[:12], "paper.tex": b"\\bye", "empty.tex": b""}
    for file, content in files.items():
        put(f"loose/{file}", content)
    put("loose.zip", zipped(files))
    assert (codes_of("validate", name), run("validate", name).status) == (["texture-cut-short"], 1)


@pytest.mark.parametrize("shape", ["wad", "packed", "loose"])
@pytest.mark.parametrize(("limit", "is_over"), [(15_000, True), (25_000, False)])
def test_a_repair_warns_when_it_passes_the_limit(shape, limit, is_over, monkeypatch):
    monkeypatch.setattr("rigform.converters.packages.visit.MAX_FILE_BYTES", limit)
    mod = make_mod(shape, {f"{BASE}a.dds": bytes(10_000)})
    found = codes_of("migrate", mod, "--to-version", "16.16", "--in-place", *game_list(f"{BASE}a.dds", f"{BASE}a.tex"))
    assert found == ["file-added", *["too-large"] * is_over]
    assert run("unpack", mod, "-o", "out").status == is_over


@pytest.mark.parametrize("shape", ["packed", "loose", "folder"])
def test_names_come_from_the_mod(shape):
    entry = f'"Fx/One" = Example {{ texture: file = "{BASE}a.tex", other: link = "Fx/Two" }}'
    files = {SKIN: compiled(entry), "data/b.bin": compiled('"B" = Example { path: string = "Fx/One" }')}
    document = load(f"{make_mod(shape, files | {f'{BASE}a.tex': TEXTURE})}/{WAD}/{SKIN}")
    name, _, texture, other = document.data["entries"][0].values()
    assert (name, texture, other) == ("Fx/One", f"{BASE}a.tex", NAME.hex(NAME.of_name("Fx/Two")))
    assert dumps(pickle.loads(pickle.dumps(document))) == files[SKIN]


def test_contents_are_listed_only_when_asked_for_and_once():
    calls = []
    contents = Contents(lambda: calls.append(1) or ())
    assert not calls
    assert (contents.files, contents.files, calls) == ([], [], [1])


def test_a_terminal_says_once_how_to_get_names(monkeypatch):
    for name in ("a.bin", "b.bin"):
        put(name, naming())
    assert "data update" not in run("convert", "a.bin", "--to", "yaml").stderr
    monkeypatch.setattr("rigform.cli.reporter._is_terminal", lambda: True)
    assert run("convert", "a.bin", "b.bin", "--to", "yaml", "-o", "out").stderr.count("data update --hashes") == 1
    mod = make_mod("wad", {SKIN: naming(), OLD_LINK: naming()})
    assert run("unpack", mod, "--to", "yaml", "-o", "unpacked").stderr.count("data update --hashes") == 1
    assert "data update" not in run("convert", "a.bin", "--to", "yaml", "--no-names").stderr


@needs_corpus
def test_a_real_skin_names_its_own_entries():
    names = [entry["$name"] for entry in load(LEAGUE / "bin/quartz-skin0.bin").data["entries"]]
    assert (sum(not name.startswith("0x") for name in names), len(names)) == (60, 119)


@pytest.mark.parametrize("path", corpus_files("league/bin/*"))
def test_riots_bins_raise_no_false_alarm(path):
    assert not {"dead-link", "repeated-sampler", "wrong-material-name"} & set(codes_of("validate", path))


def test_a_path_with_only_backslashes_is_a_path_too():
    document = loads(text_file(r'"S" = Example { path: string = "DATA\\Ahri_Skins_Skin0.bin" }'))
    assert migrate(document, "16.16").document.data["entries"][0]["path"] == NEW_LINK
