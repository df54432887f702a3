import shutil

import pytest

from tests.support import SAMPLES


@pytest.fixture(autouse=True)
def _beside_the_sample(tmp_path, monkeypatch):
    shutil.copy(SAMPLES / "weapon.kind.yaml", tmp_path)
    monkeypatch.chdir(tmp_path)
