"""Migration between releases."""

import pytest

from rigform.converters import dumps, load, loads, migrate
from rigform.schemas import validate
from rigform.schemas.truck.releases import RELEASES
from tests.converters.truck.game_view import spawned
from tests.converters.truck.support import EVERY_KEYWORD, FLEXBODY, PROP, SAMPLE_TRUCKS, body_text, read
from tests.support import SAMPLES, refusal

ROTATOR = "0,1,0,1,2,3,0,1,2,3,0.1"
FLARE = "flares2\n0,1,2,0,0,1"


def migrated(text, release="latest", **options):
    document, findings = migrate(read(f"fileformatversion 3\n{text}"), release, from_version="latest", **options)
    return body_text(document).removeprefix("fileformatversion 3").removeprefix("\n"), findings


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("commands\n0,1, 0.10,1,2,1,2 ;lift it\n1,2,3", "commands2\n0,1, 0.10, 0.10,1,2,1,2 ;lift it\n1,2,3"),
        ("Flares\n0,1,2,0.1,0.2;left", "flares2\n0,1,2,0.1,0.2,1;left"),
        ("flares\n0 1 2 0.1 0.2 ;b", "flares2\n0 1 2 0.1 0.2 1 ;b"),
        ("turboprops\n0,1,2,3,-1,-1,500,a.afl", "turboprops2\n0,1,2,3,-1,-1,-1,500,a.afl"),
        ("soundsources\n0, horn", "soundsources2\n0, -2, horn"),
        (f"rotators\n{ROTATOR},1,2,3,4", f"rotators2\n{ROTATOR},1,2,10000000,0,Rotate_Left/Right,3,4"),
        ("hydros\n0,1,1,ir\n0,1,1,ri\n0,1,1,?i", "hydros\n0,1,1,njr\n0,1,1,rj\n0,1,1,?nj"),
        ("submesh\ncab\n0,1,2,u\n0,1,2,cS", "submesh\ncab\n0,1,2,c\n0,1,2,cb"),
        (f"{FLARE},f,-1,0,0.3,red", f"{FLARE},t,-1,0,0.3,red"),
        ("cinecam\n-0,-1,0,-1,2,3,4,5,6,7,-8", "cinecam\n-0,-1,0,1,2,3,4,5,6,7,8"),
        ("engine\n1,2,3,4,5,6,7 ;x y", "engine\n1,2,3,4,5,6,7 ;x y -1"),
        ("fileformatversion 450", "fileformatversion 3"),
        ("beams\nrollon\n0,1\nset_skeleton_settings 5", "beams\n0,1"),
        ("rigidifiers\n;kept\n1,2,3\nadvdrag\n0.5\nbeams", ";kept\nbeams"),
        ("beams\nrigidifiers\n1,2,3", "beams\n1,2,3"),
        ("beams\nSlopeBrake 1\n1,2\ndetacher_group 1\n2,3\nfixes", "beams\ndetacher_group 1\nfixes"),
        ("beams\nset_shadows\n1,2", "beams"),
    ],
)
def test_old_spellings_are_brought_up_to_date_and_reported(old, new):
    text, findings = migrated(old)
    assert text == new
    assert findings
    assert all(finding.line for finding in findings)
    assert spawned(read(new)) == spawned(read(old))


@pytest.mark.parametrize(
    "text",
    [
        "shocks\n0,1,1,1,1,1,1",
        "nodes\n0,0,0,0,x",
        "sectionconfig 0 sport",
        "beams\n0,1 ;a comment\nend\nwords",
        "hydros\n0,1,1 ;steering",
        f"{FLARE},f,-1,0,-2,red",
        f"{FLARE},f,-1,0,1,default",
        "turboprops2\n0,1,2,3,-1,-1,-1,500,a.afl",
        FLEXBODY + "forset -2, 4,",
        "nodes2\n5,0,0,0\nbeams\n-5,0",
        "fixes\nadvdrag\n5",
        "comment\nrollon",
        f"rotators2\n{ROTATOR},1,2,5,0,Turn\nrotators\n{ROTATOR},2,3",
        "commands\n0,1,0.5,1,2,1,2,n," + "x" * 1980,
        "description\nwords\nSlopeBrake 1\nguid abc",
    ],
)
def test_what_a_rewrite_would_change_is_left_alone(text):
    assert migrated(text)[0] == text


def test_the_format_version_is_added_where_it_ends_no_block():
    assert body_text(migrate(read("beams\n0,1"), "latest").document) == "fileformatversion 3\nbeams\n0,1"


def test_only_what_the_target_has_is_used():
    old = "soundsources\n0, horn\nhydros\n0,1,1,i\nrollon\nend"
    assert migrated(old, "0.37")[0] == old.replace("rollon", ";rollon")


@pytest.mark.parametrize(
    ("new", "release", "old"),
    [
        ("hydros\n0,1,1,njr\n0,1,1,rj\n0,1,1,jr", "2022.04", "hydros\n0,1,1,ir\n0,1,1,ri\n0,1,1,ri"),
        (f"{FLARE},t,-1,0,0.3,red", "2022.04", f"{FLARE},f,-1,0,0.3,red"),
        ("cinecam\n" + "1," * 13 + "20", "0.4.7", "cinecam\n" + "1," * 12 + "1"),
        (f"{FLARE},b\n1,2,3,4,5", "0.36", "flares\n0,1,2,0,0,b\n;1,2,3,4,5\nend"),
        ("cinecam\n" + "1," * 13 + "0", "0.4.7", "cinecam\n" + "1," * 12 + "1"),
        ("soundsources2\n0, -2, horn", "0.37", "soundsources\n0, horn\nend"),
        (f"rotators2\n{ROTATOR},1,2,1e7,0,Rotate_Left/Right,3", "0.37", f"rotators\n{ROTATOR},1,2,3\nend"),
        ("nodes2\n0,0,0,0\n1,1,0,0\nbeams\n0,1", "0.37", "nodes\n0,0,0,0\n1,1,0,0\nbeams\n0,1\nend"),
        (FLEXBODY + "forsets 2-3", "2022.12", FLEXBODY + "forset 0-3"),
        ("BEAMS\n0,1\nend\n1,2\nfixes\n0", "0.4.0", "beams\n0,1\n;1,2\nfixes\n0\nend"),
    ],
)
def test_going_down_reverses_what_is_exact(new, release, old):
    assert migrated(new, release)[0] == old


def test_old_releases_get_the_title_on_line_1():
    document = migrate(
        loads(";note\nTitle\nfileformatversion 3\nnodes\nend\n"), "0.4.0", from_version="latest"
    ).document
    assert dumps(document) == b"Title\n;note\nfileformatversion 3\nnodes\nend\n"


@pytest.mark.parametrize(
    ("text", "release", "value", "result"),
    [
        ("shocks3\n" + "1," * 15, "0.4.7", "1,1,1", ";shocks3\n;" + "1," * 15),
        ("hydros\n0,1,1,j", "2022.04", "'j'", "hydros\n0,1,1,n"),
        (f"{FLARE},h", "2022.04", "'h'", f"{FLARE},f"),
        (f"{FLARE},d,lamp,100", "2020.01", "'d'", f"{FLARE},f,-1,100"),
        ("cinecam\n" + "1," * 13 + "35", "0.4.7", "35", "cinecam\n" + "1," * 12 + "1"),
        ("triggers\n0,1,1,1,60,61", "0.39", "60", "triggers\n;0,1,1,1,60,61\nend"),
        ("axles\nd(ov)", "0.4.7", "viscous", "axles\nd(o)"),
        (PROP + "add_animation 1,0,0,source: gear1", "2022.12", "gear1", PROP + "add_animation 1, 0, 0,  "),
        ("soundsources2\n0, -1, horn", "0.37", "-1", "soundsources\n0, horn\nend"),
        ("commands2\n0,1,1,1,1,2,1,60", "0.39", "60", "commands2\n;0,1,1,1,1,2,1,60\nend"),
        (
            "nodes\n0,0,0,0\nnodes2\ntop,0,1,0\nfixes\ntop",
            "0.37",
            "top",
            "nodes\n0,0,0,0\nnodes\n1,0,1,0\nfixes\n1\nend",
        ),
    ],
)
def test_a_loss_is_refused_unless_allowed_and_is_listed_either_way(text, release, value, result):
    refused = refusal(migrated, text, release)
    assert refused.code == "loss"
    assert value in refused.message
    assert refused.path.startswith("/data/body/")
    text, findings = migrated(text, release, allow_loss=True)
    assert text == result
    assert [(loss.message, loss.severity) for loss in findings if loss.code == "loss"] == [(refused.message, "warning")]


@pytest.mark.slow
@pytest.mark.parametrize("release", RELEASES)
@pytest.mark.parametrize("path", [*SAMPLE_TRUCKS, EVERY_KEYWORD], ids=lambda path: path.name)
def test_the_result_fits_its_release_and_a_second_run_changes_nothing(path, release):
    document = migrate(load(path), release, from_version="latest", allow_loss=True).document
    assert document.version == release
    assert [finding for finding in validate(document) if finding.code == "not-in-version"] == []
    assert dumps(migrate(document, release).document) == dumps(document)


def test_the_input_is_untouched_and_encoding_and_line_ends_stay():
    document = load(SAMPLES / "tipper.trailer")
    text = dumps(migrate(document, "latest").document)
    assert document == load(SAMPLES / "tipper.trailer")
    assert text.startswith(b"Vieille remorque \xe0 benne\r\nfileformatversion 3\r\n")
    assert text.count(b"\n") == text.count(b"\r\n")


def test_a_data_form_changes_only_where_the_migration_says():
    document = load(SAMPLES / "cart.yaml")
    assert migrate(document, "latest").document.data["body"] == [
        {"keyword": "fileformatversion", "version": 3},
        *document.data["body"],
    ]


def test_exact_documents_stay_exact():
    path = SAMPLES / "tipper.trailer"
    through_json = migrate(loads(dumps(load(path, exact=True), "json")), "latest").document
    assert dumps(loads(dumps(through_json)), "truck") == dumps(migrate(load(path), "latest").document)
