import gc
import os
from contextlib import suppress

import pytest
from hypothesis import HealthCheck, settings

from rigform.converters.core.registry import Registry
from rigform.schemas import Finding
from tests.support import CORPUS, SCOPE, needs_corpus

BUILT_IN_CODES = set(SCOPE.registry.rules)
NEVER_REPORTED = {"in-comment", "trailing-comment", "not-a-keyword"}
"""The truck parser tells these to its callers only, so they are in no finding."""
FIRED_CODES = set()

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, suppress_health_check=HealthCheck)
settings.load_profile("seeded")


@pytest.fixture(autouse=True, scope="session")
def _without_the_users_data(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("RIGFORM_CACHE_DIR", str(tmp_path_factory.mktemp("user-cache")))
        patch.delenv("RIGFORM_META_DB", raising=False)
        yield


@pytest.fixture(autouse=True)
def _only_registered_codes(monkeypatch):
    """Fails a test that makes a finding whose code no rule has: neither rigform's own, nor a plugin's."""
    made, make, make_quickly = set(), Finding.__init__, Finding.of.__func__

    def make_and_record(self, code, *arguments, **fields):
        made.add(code)
        make(self, code, *arguments, **fields)

    monkeypatch.setattr(Finding, "__init__", make_and_record)
    monkeypatch.setattr(
        Finding, "of", classmethod(lambda cls, fields: made.add(fields["code"]) or make_quickly(cls, fields))
    )
    yield
    FIRED_CODES.update(made)
    if unknown := made - BUILT_IN_CODES:
        registries = (found for found in gc.get_objects() if type(found) is Registry)
        assert not unknown - {rule.code for registry in registries for rule in registry.rules.values()}


@pytest.hookimpl(optionalhook=True)
def pytest_testnodedown(node):
    FIRED_CODES.update(getattr(node, "workeroutput", {}).get("fired_codes", ()))


def pytest_sessionfinish(session):
    """Fail a run of the whole quick suite if there is a code that no test has fired."""
    config = session.config
    if hasattr(config, "workeroutput"):
        config.workeroutput["fired_codes"] = sorted(FIRED_CODES)
    elif _is_the_quick_suite(config) and (unfired := BUILT_IN_CODES - NEVER_REPORTED - FIRED_CODES):
        config.get_terminal_writer().line(f"\nNo test fires: {', '.join(sorted(unfired))}", red=True)
        session.exitstatus = session.exitstatus or pytest.ExitCode.TESTS_FAILED


def _is_the_quick_suite(config):
    """Windows skips the tests of some codes, so its runs do not count."""
    narrowing = ("file_or_dir", "keyword", "deselect", "ignore", "lf", "collectonly", "maxfail")
    return os.name != "nt" and config.option.markexpr == "not slow" and not any(map(config.getoption, narrowing))


@pytest.fixture(autouse=True, scope="session")
def _skip_what_needs_links(tmp_path_factory):
    """Wine only pretends to make a symbolic link."""
    link = tmp_path_factory.mktemp("links") / "link"
    with suppress(OSError):
        link.symlink_to("target")
    with pytest.MonkeyPatch.context() as patch:
        if not link.is_symlink():
            patch.setattr(os, "symlink", _skip_for_a_link)
        yield


def _skip_for_a_link(target, link, *_, **__):
    if not str(link).endswith("current"):  # pytest links each temporary folder by such a name.
        pytest.skip("Wine makes no symbolic links, nor does Windows for most users")


def pytest_collection_modifyitems(config, items):
    """On Windows a skip stands for what the system cannot do, so tests that only lack the corpus are deselected."""
    if os.name == "nt" and CORPUS is None:
        config.hook.pytest_deselected(items=[item for item in items if needs_corpus.mark in item.iter_markers()])
        items[:] = [item for item in items if needs_corpus.mark not in item.iter_markers()]


def _is_beyond_the_system(report):
    return os.name == "nt" and report.longrepr[-1].startswith(("Skipped: Windows ", "Skipped: Wine "))


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    report = yield
    if report.skipped and os.environ.get("RIGFORM_NO_SKIPS") and not _is_beyond_the_system(report):
        report.outcome, report.longrepr = "failed", f"nothing may be skipped here: {report.longrepr}"
    return report
