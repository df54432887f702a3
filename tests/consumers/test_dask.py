"""A real cluster, on this machine."""

import os
import shutil
from pathlib import Path

import pytest

from rigform.converters import Workspace
from tests.support import SAMPLES

pytestmark = pytest.mark.slow
TELLING_PLUGIN = """
import os
from rigform.schemas import Rule

def register(registry):
    registry.add_rule(Rule("process", "note", "Says who ran.", check=lambda document: [("/data", str(os.getpid()))]))
"""


def files_in(folder):
    return {path.relative_to(folder): path.read_bytes() for path in Path(folder).rglob("*") if path.is_file()}


def test_a_dask_cluster_gives_the_same_bytes_as_one_process(tmp_path):
    from distributed import Client, LocalCluster

    inputs = shutil.copytree(SAMPLES, tmp_path / "in", ignore=shutil.ignore_patterns("*.py", "*.override.*"))
    for number in range(20):
        (inputs / f"{number}.weapon.yaml").write_text(f"format: 1\nname: Axe\ndmg: {number}\n")
    (tmp_path / "telling.py").write_text(TELLING_PLUGIN)
    studio = Workspace([SAMPLES / "studio_plugin.py", tmp_path / "telling.py"], kinds=[SAMPLES / "weapon.kind.yaml"])
    jobs = {
        "convert": {"form": "plist"},
        "migrate": {"version": "weapon=3,truck=latest", "from_version": "truck=latest"},
    }
    options = {"host": "127.0.0.1", "dashboard_address": None, "local_directory": str(tmp_path / "dask")}
    with LocalCluster(n_workers=2, threads_per_worker=2, **options) as cluster, Client(cluster) as client:
        for command, how in jobs.items():
            alone = studio.batch(command, inputs, output=tmp_path / "alone" / command, **how)
            shared = studio.batch(
                command, inputs, output=tmp_path / "shared" / command, executor=client.get_executor(), **how
            )
            assert [(one.status, one.findings) for one in shared] == [(one.status, one.findings) for one in alone]
        checked = studio.batch("validate", inputs, executor=client.get_executor())
        workers = {str(number) for number in client.run(os.getpid).values()}
    ran = {finding.message for result in checked for finding in result.findings if finding.code == "process"}
    assert ran
    assert ran <= workers
    outputs = files_in(tmp_path / "shared")
    assert outputs == files_in(tmp_path / "alone")
    assert b"damage: 7" in outputs[Path("migrate/7.weapon.yaml")]
    assert outputs[Path("convert/flatbed.truck.plist")].startswith(b"bplist00")
