"""A plugin of one file, installed as any package is."""

import json
import os
import pickle
import shutil
from pathlib import Path

import pytest

from rigform import converters
from rigform.converters import Workspace, load
from rigform.schemas import Document
from tests.manual import shell
from tests.support import SAMPLES, refusal, run

PLUGIN = SAMPLES / "studio_plugin.py"


@pytest.fixture(autouse=True)
def _with_trucks(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("assets").mkdir()
    shutil.copy(SAMPLES / "crane.fixed", "assets")
    run("set", "nodes.y", "-0.25", SAMPLES / "flatbed.truck", "--where", "id=9", "-o", "assets/low.truck")


@pytest.fixture
def installed(tmp_path, monkeypatch):
    (info := tmp_path / "site/studio_plugin-1.0.dist-info").mkdir(parents=True)
    (info / "METADATA").write_text("Metadata-Version: 2.1\nName: studio-plugin\nVersion: 1.0\n")
    (info / "entry_points.txt").write_text("[rigform.plugins]\nstudio = studio_plugin\n")
    monkeypatch.setenv("PYTHONPATH", str(info.parent), prepend=os.pathsep)
    return Path(shutil.copy(PLUGIN, info.parent))


def below_ground(report):
    return [(one["file"], one["label"]) for one in json.loads(report)["findings"] if one["code"] == "below-ground"]


@pytest.mark.slow
def test_it_works_in_folders_workers_and_the_cache(installed):
    shell("rigform convert assets --to plist -o built -j 2")
    assert sorted(path.name for path in Path("built").iterdir()) == ["crane.fixed.plist", "low.truck.plist"]
    assert json.loads(shell("rigform convert built/low.truck.plist --to json"))["data"] == load("assets/low.truck").data

    validate = "rigform validate built -j 2 --cache .cache"
    assert below_ground(shell(f"{validate} --report json")) == [(str(Path("built/low.truck.plist")), "node 9, y")]
    assert "0.25 m below" in (cached := shell(f"{validate} 2>&1"))
    assert "2 cached" in cached
    installed.write_text(installed.read_text().replace("m below", "metres under"))
    assert "0.25 metres under" in shell(validate)
    assert "ground plane" in shell("rigform explain below-ground")


def test_it_is_there_only_when_it_is_named():
    assert below_ground(run("validate", "assets", "--report", "json").text) == []
    assert len(below_ground(run("validate", "assets", "--report", "json", "--plugin", PLUGIN).text)) == 1


def test_its_rule_offers_a_fix_for_every_line_that_a_finding_stands_for():
    def truck(y):
        return "Rig\nnodes\n" + "".join(f"{node}, {node}, {y}, 0\n" for node in range(60))

    Path("low.truck").write_bytes(truck(-1).encode())
    fix = ("fix", "low.truck", "--plugin", PLUGIN, "--only", "below-ground")
    assert run(*fix).text == truck(-1)
    assert run(*fix, "--unsafe").text == truck(0)


def test_a_workspace_can_be_sent_to_another_process():
    workspace = pickle.loads(pickle.dumps(Workspace(PLUGIN, exact=True)))
    content = workspace.dumps(workspace.load("assets/low.truck"), "plist")
    assert workspace.dumps(workspace.loads(content), "truck") == Path("assets/low.truck").read_bytes()
    assert refusal(Workspace, exakt=True).message.endswith("did you mean 'exact'?")


def test_what_its_form_cannot_hold_is_refused():
    workspace = Workspace(PLUGIN)
    cape = workspace.loads('{"rigform": 1, "kind": "CurveScaledFloat", "data": {"value": 1e400, "Curve": null}}')
    Path("lossy.py").write_text(
        PLUGIN.read_text().replace("plistlib.loads", "lambda raw: plistlib.loads(raw) | {'kind': 1}")
    )
    assert refusal(Workspace("lossy.py").dumps, cape, "plist").path == "/kind"
    cape.data["value"] = 2**70
    assert refusal(workspace.dumps, cape, "plist").code == "unwritable"


@pytest.mark.slow
@pytest.mark.parametrize(
    ("source", "cause"),
    [
        ("import no_such_module", "ModuleNotFoundError"),
        ("def register(registry:", "SyntaxError"),
        ("", "has no attribute 'register'"),
        ("raise SystemExit(0)", "SystemExit"),
        ("def register(r): r.add_tree_form('mine', ['.json'], parse=str, serialise=str)", "is that of json"),
    ],
)
def test_one_that_fails_to_load_is_named_in_one_line(source, cause):
    Path("broken.py").write_text(source)
    (line,) = shell("rigform validate assets --plugin broken.py 2>&1", status=2).splitlines()
    assert ("broken.py" in line, cause in line) == (True, True)


def test_a_workspace_has_every_function_and_gives_a_new_document_its_kinds():
    assert {name for name in converters.__all__ if name.islower()} <= set(dir(Workspace))
    workspace = Workspace(kinds=[SAMPLES / "weapon.kind.yaml"])
    old, new = (Document("weapon", "3", {"name": "Axe", "raech": 2}) for _ in range(2))
    workspace.select(new, "Weapon.name")[0].set("Adze")
    assert [(one.path, one.old, one.new) for one in workspace.diff(old, new)] == [("/data/name", "Axe", "Adze")]
    assert workspace.fix(old, unsafe=True).document.data == {"name": "Axe", "reach": 2}
