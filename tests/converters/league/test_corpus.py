"""Real and constructed files, against ritobin's results and the public class history."""

import json

import pytest

from rigform.converters import diff, dumps, load, loads, migrate
from rigform.schemas.core.document import Document
from rigform.schemas.core.findings import DataError
from rigform.schemas.core.floats import to_float32
from rigform.schemas.league.catalogue.dynamics import BUILT_IN
from rigform.schemas.league.document.census import Census
from rigform.schemas.league.document.defaults import fill_defaults
from rigform.schemas.league.document.walk import Walker
from rigform.schemas.league.wire.hashing import NAME, name_hash
from rigform.schemas.league.wire.types import WireType
from tests.converters.league.support import LEAGUE
from tests.support import DATA_FORMS, corpus_files, needs_corpus, run

BINS = corpus_files("league/bin/*", "league/synthetic/*.bin")


@pytest.mark.parametrize("path", BINS)
@pytest.mark.parametrize("form", DATA_FORMS)
def test_every_bin_comes_back_the_same_without_the_lists(path, form):
    document = load(path, hashes=LEAGUE / "hashes")
    back = loads(dumps(document, form))
    assert back == document
    assert dumps(back, "bin") == path.read_bytes()


@pytest.mark.parametrize("expected", corpus_files("league/expected/*.bin.rito", "league/synthetic/[!d]*.rito"))
def test_text_equals_ritobins(expected):
    folder = expected.parent if expected.parent.name == "synthetic" else LEAGUE / "bin"
    assert run("convert", folder / expected.stem, "--to", "ritobin", "--no-names").stdout == expected.read_bytes()


@pytest.mark.parametrize("expected", corpus_files("league/expected/*.rito.bin"))
def test_text_compiles_to_ritobins_bytes(expected):
    assert run("convert", LEAGUE / "text" / expected.stem, "--to", "bin").stdout == expected.read_bytes()


@pytest.mark.parametrize("text", corpus_files("league/expected/*.bin.rito", "league/synthetic/*.rito"))
def test_ritobins_text_compiles_to_the_file_that_it_came_from(text):
    original = load((text.parent if text.parent.name == "synthetic" else LEAGUE / "bin") / text.stem)
    original.data.pop("tags", None)
    assert dumps(load(text), "bin") == dumps(original)


@needs_corpus
@pytest.mark.parametrize(("name", "kind"), [("test3", "league-object"), ("test5", "league-bin")])
def test_fragments_are_read(name, kind):
    document = load(LEAGUE / f"text/league-toolkit-{name}.rito")
    assert document.kind == kind
    assert loads(dumps(loads(dumps(document, "yaml")), "ritobin")) == document


@needs_corpus
def test_a_placeholder_is_refused_at_its_line_and_the_rest_reads():
    text = (LEAGUE / "text/league-toolkit-big.rito").read_bytes()
    with pytest.raises(DataError) as raised:
        loads(text)
    assert [finding.line for finding in raised.value.findings] == [7300, 13883, 20466]
    document = loads(text.replace(b"/* mat4 */", b"0," * 16))
    assert diff(loads(dumps(document, "bin")), document) == []


@needs_corpus
def test_the_chain_pair_migrates_into_each_other():
    old, new = (LEAGUE / f"synthetic/dynamics-{patch}.bin" for patch in ("16.13", "16.22"))
    assert dumps(migrate(load(old), "16.22").document) == new.read_bytes()
    filled = []
    for document in (load(old), migrate(load(new), "16.13").document):
        walker = Walker(document)
        fill_defaults(BUILT_IN, walker, BUILT_IN.timeline.resolve("16.13").build)
        filled.append(
            sorted((held.key, str(held.value)) for held in Census(walker).properties(bool) if not held.objects())
        )
    assert filled[0] == filled[1]


@needs_corpus
def test_the_wide_hash_reads_as_its_report_says():
    text = dumps(load(LEAGUE / "synthetic/wide-hash-16.21.bin"), "ritobin").decode()
    assert "name: hash[u64] = 0x09c4b22f6e4e162f\n        type: u8 = 0\n" in text


def comparable(value):
    if isinstance(value, dict):
        return {name_hash(key): comparable(item) for key, item in value.items() if key[0] != "$"}
    if isinstance(value, list):
        return list(map(comparable, value))
    return to_float32(value) if isinstance(value, float) else NAME.number(value) if isinstance(value, str) else value


@needs_corpus
def test_the_catalogue_agrees_with_the_class_history_at_every_build():
    history = json.loads((LEAGUE / "meta.db.json").read_bytes())

    def at(part, build):
        return next((r for r in part["revisions"] if r["from"] <= build <= r.get("to", build)), None)

    checked = 0
    for patch, build in ((version["patch"], version["build"]) for version in history["versions"]):
        assert (build in BUILT_IN.timeline.live.get(patch, ())) == (build >= BUILT_IN.timeline.builds[0])
        for ours in BUILT_IN.classes.values():
            theirs = history["classes"].get(hex(ours.hash), {"revisions": [], "properties": {}})
            assert bool(ours.at(build)) == bool(at(theirs, build))
            if not ours.at(build):
                continue
            assert list(map(hex, ours.at(build).bases)) == at(theirs, build)["bases"]
            revisions = {int(key, 16): at(part, build) for key, part in theirs["properties"].items() if at(part, build)}
            assert set(revisions) == {number for number, part in ours.properties.items() if part.at(build)}
            for number, revision in revisions.items():
                outer, _, item, holds = (word.lower() for word in revision["type"])
                mine = ours.properties[number].at(build)
                assert mine.type == (WireType(outer) if item == "0x0" else WireType(item, outer))
                assert (mine.holds or 0) == int(holds, 16)
                # Its default is the newest seen in that revision.
                defaults = Walker(Document(ours.name, None, {}))
                fill_defaults(BUILT_IN, defaults, revision.get("to", history["latest"]))
                assert comparable(defaults.root.values)[number] == comparable(revision["default"])
                checked += 1
    assert checked > 1000
