"""Run one job with the compiled codecs and with Python's."""

from contextlib import suppress
from importlib import import_module
from unittest.mock import patch

from rigform.converters import dumps, loads
from rigform.schemas import RigformError, compiled, validate


def outcome(job, *arguments, **options):
    """As text, because to Python 0.0 is -0.0, 1 is True, and the order of keys does not count."""
    try:
        return repr(job(*arguments, **options))
    except RigformError as error:
        return repr(error.findings)


def written(document, form):
    findings = []
    return dumps(document, form, on_finding=findings.append), findings


def all_of(document):
    """A bin's entries are unread for the first writing, and read for the second."""

    def files():
        return [outcome(written, document, form) for form in ("bin", "ritobin", "json")]

    return files(), outcome(validate, document), document.data, files()


def with_each_codec(job, *arguments):
    results = []
    for codecs in (import_module("rigform.schemas.compiled.extension"), None):
        with patch.object(compiled, "codecs", codecs):
            results.append(outcome(job, *arguments))
    return results


def check_codecs(raw, form):
    """Both give the same tree, the same bytes in each form, and the same findings."""
    ours, pythons = with_each_codec(lambda: all_of(loads(raw, form=form)))
    assert ours == pythons


def check_readers(raw, form):
    """What the compiled codecs can read, Python's read alike."""
    with suppress(RigformError):
        data = loads(raw, form=form).data
        with patch.object(compiled, "codecs", None):
            assert repr(data) == outcome(lambda: loads(raw, form=form).data)
