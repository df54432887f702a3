"""GitHub accepts the SARIF report, and the manual's workflow."""

import gzip
import json
import random
import shutil
import subprocess
import zipfile

import pytest

from rigform.cli.reports import sarif
from rigform.cli.reports.sarif import SarifReport
from rigform.converters.forms.yaml.reader import parse_yaml
from rigform.schemas import Finding
from tests.manual import PIPELINES, examples, shell
from tests.node import TOOLS
from tests.support import run

WORKFLOW = examples(PIPELINES, "yaml")[0]
ACTIONLINT = shutil.which("actionlint") or shutil.which("actionlint", path=TOOLS / "actionlint/bin")
BAD_TRUCK = "Bad\nnodes\n0, 0, 0, 0\nbeams\n0, 7\n0, 7\nend\n"


@pytest.fixture(autouse=True)
def _in_a_repository(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def sarif_of(findings):
    report = SarifReport(may_wait=True, rules=dict)
    return report.add(findings) + report.finish([])


def report(findings):
    (only,) = json.loads(sarif_of(findings))["runs"]
    return only


def place(result):
    location = result["locations"][0]["physicalLocation"]
    return location["artifactLocation"]["uri"], location["region"]["startLine"]


def notification(log):
    return log["invocations"][0]["toolExecutionNotifications"][0]["message"]["text"]


def test_related_lines_are_cut_and_counted():
    (result,) = report([Finding("added", "note", "Odd", file="a", line=1, related_lines=tuple(range(2, 1502)))])[
        "results"
    ]
    assert len(result["relatedLocations"]) == 100
    assert result["message"]["text"].endswith("20, 21 and 1480 more.")


@pytest.mark.slow
def test_too_many_results_lose_the_least_severe_and_say_so():
    log = report(
        [*[Finding("added", "note", "Odd", file="a", line=1)] * 25_001, Finding("bad-call", "error", "Bad", file="a")]
    )
    assert (len(log["results"]), log["results"][-1]["level"]) == (25_000, "error")
    assert notification(log).startswith("The 2 least severe")


def test_a_report_that_is_too_large_is_cut_to_fit(monkeypatch):
    monkeypatch.setattr(sarif, "MOST_COMPRESSED_BYTES", 4500)
    findings = [Finding("added", "note", random.Random(seed).randbytes(200).hex(), file="a") for seed in range(100)]
    text = sarif_of(findings)
    (log,) = json.loads(text)["runs"]
    assert len(gzip.compress(text.encode())) <= 5000
    assert log["results"]
    assert notification(log).startswith(f"The {100 - len(log['results'])} least severe")


def test_every_result_has_a_file_and_a_line_and_stays_an_alert_of_its_own():
    findings = [Finding("added", "error", "Bad", file="a.bin", offset=offset) for offset in (0, 40)]
    results = report([*findings, Finding("bad-call", "error", "Bad call")])["results"]
    assert list(map(place, results)) == [("a.bin", 1), ("a.bin", 1), (".", 1)]
    assert [result["message"]["text"] for result in results] == ["Bad (at byte 0).", "Bad (at byte 40).", "Bad call."]
    assert results[0]["partialFingerprints"] != results[1]["partialFingerprints"]


def test_a_members_finding_is_on_its_package():
    with zipfile.ZipFile("my mod.zip", "w") as package:
        package.writestr("cars/bad.truck", BAD_TRUCK)
    (log,) = json.loads(run("validate", "my mod.zip", "--report", "sarif").stdout)["runs"]
    (result,) = [result for result in log["results"] if result["ruleId"] == "unknown-node"]
    assert (place(result), "relatedLocations" in result) == (("my%20mod.zip", 1), False)
    assert result["message"]["text"].startswith("In cars/bad.truck, line 5, column 4: ")
    assert "Also line 6." in result["message"]["text"]
    annotations = run("validate", "my mod.zip", "--report", "github").text
    assert " file=my mod.zip,title=unknown-node::In cars/bad.truck, line 5, column 4: " in annotations


@pytest.mark.slow
def test_the_workflow_uploads_when_validation_fails(tmp_path):
    (tmp_path / "samples").mkdir()
    (tmp_path / "samples/bad.truck").write_text(BAD_TRUCK)
    workflow = parse_yaml(WORKFLOW)
    *_, annotate, write, upload = workflow["jobs"]["assets"]["steps"]
    assert "::error file=samples/bad.truck,line=5," in shell(annotate["run"], status=1)
    shell(write["run"], status=1)
    assert write["if"] == upload["if"] == "${{ !cancelled() }}"
    assert upload["uses"].startswith("github/codeql-action/upload-sarif@")
    assert workflow["permissions"]["security-events"] == "write"
    (log,) = json.loads((tmp_path / upload["with"]["sarif_file"]).read_bytes())["runs"]
    assert ("samples/bad.truck", 5) in map(place, log["results"])


@pytest.mark.slow
@pytest.mark.skipif(ACTIONLINT is None, reason="actionlint is not installed")
def test_the_workflow_passes_actionlint():
    def lint(workflow):
        return subprocess.run([ACTIONLINT, "-"], input=workflow, capture_output=True, text=True)

    result = lint(WORKFLOW)
    assert (result.returncode, result.stdout) == (0, "")
    assert lint(WORKFLOW.replace("cancelled", "canceled")).returncode == 1
