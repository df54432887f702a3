"""The hooks, installed and run by the real pre-commit."""

import re
import shutil
import struct
import zipfile

import pytest

from rigform.converters import load
from rigform.converters.forms.yaml.reader import parse_yaml
from tests.manual import PIPELINES, examples, shell
from tests.support import ROOT, SAMPLES, run

HOOKS = parse_yaml((ROOT / ".pre-commit-hooks.yaml").read_text())
CONFIG = examples(PIPELINES, "yaml")[1]
COMMIT = "git init -q && git add -A && git -c user.name=Test -c user.email=test@example.invalid commit -qm Start"
OTHER_TOOLS_FILES = {
    "scene.bin": struct.pack("<9f", 0, 0, 0, 1, 0, 0, 0, 1, 0),
    "package.json": b'{"name": "game", "version": "1.0.0"}\n',
    "tsconfig.json": b'// With a comment.\n{"compilerOptions": {},}\n',
    "compose.yaml": b"services: {web: !reset null}\n---\nkind: Pod\n",
    "__init__.py": b"",
    "notes.txt": b"nodes\n",
}


@pytest.mark.parametrize("hook", HOOKS, ids=lambda hook: hook["id"])
def test_a_hook_is_offered_every_file_and_chooses_itself(hook):
    assert hook.keys().isdisjoint({"files", "types", "types_or"})
    assert "--skip-unknown" in hook["entry"]
    assert hook["id"] in PIPELINES.read_text(encoding="utf-8")


@pytest.mark.slow
@pytest.mark.skipif(not shutil.which("git"), reason="git is not installed")
def test_the_hooks_take_our_files_and_pass_over_the_rest(tmp_path, monkeypatch):
    monkeypatch.setenv("PRE_COMMIT_HOME", str(tmp_path / "home"))
    ours, game = tmp_path / "rigform", tmp_path / "game"
    for folder in ("cli", "converters", "schemas"):
        shutil.copytree(ROOT / folder, ours / folder, ignore=shutil.ignore_patterns("__pycache__"))
    for name in ("pyproject.toml", "README.md", ".pre-commit-hooks.yaml"):
        shutil.copy(ROOT / name, ours)
    monkeypatch.chdir(ours)
    revision = shell(f"{COMMIT} && git rev-parse HEAD").strip()

    game.mkdir()
    monkeypatch.chdir(game)
    config = game / ".pre-commit-config.yaml"
    config.write_text(CONFIG + "      - id: rigform-migrate\n")
    assert "[WARNING]" not in shell("pre-commit validate-config")
    config.write_text(re.sub(r"rev: \S+", f'rev: "{revision}"', config.read_text()))
    for name, content in OTHER_TOOLS_FILES.items():
        (game / name).write_bytes(content)
    with zipfile.ZipFile("sounds.zip", "w") as package:
        package.writestr("horn.ogg", "OggS")
    shell(COMMIT)
    assert shell("pre-commit run --all-files").count("Passed") == 2

    run("migrate", SAMPLES / "car.jolt.yaml", "--to-version", "0.2", "-o", "car.jolt.yaml")
    assert "files were modified" in shell("git add -A && pre-commit run", status=1)
    assert load("car.jolt.yaml").version == "0.3"
    shell("git add -A && pre-commit run --all-files")

    shutil.copy(ROOT / "tests/cases/thin-body.json", game)
    shutil.copy(SAMPLES / "enemies.schema.json", game)
    (game / "rigform.toml").write_text('schemas = {"*.wave" = "enemies.schema.json"}\n')
    (game / "first.wave").write_text('[{"id": "rat", "hp": 0}]')
    report = shell("git add -A && pre-commit run", status=1)
    assert "thin-body.json:1: error[cannot-create]" in report
    assert "first.wave:1: error[user-schema]" in report
