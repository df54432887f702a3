"""What must hold for any bytes at all. The property tests and the fuzzer share these checks."""

from contextlib import suppress
from functools import partial

from rigform.converters import diff, dumps, loads, migrate
from rigform.converters.pipeline.inputs import Input
from rigform.converters.pipeline.jobs.migrate import MigrateJob
from rigform.converters.pipeline.jobs.validate import ValidateJob
from rigform.converters.pipeline.task import Plan, run_task
from rigform.schemas import RigformError, validate
from tests.support import EXPORTS, export, kind_for

DATA_FORMS = ("json", "yaml", "msgpack")


def written(document, form):
    return dumps(document, form, on_finding=lambda finding: None)


def check_reading(raw, form, *, with_jobs=True):
    """The bytes are refused with a RigformError, or give a document that every job takes and no form changes."""
    try:
        document = loads(raw, form=form, exact=True)
    except RigformError as error:
        assert str(error)
        return
    for other in DATA_FORMS:
        try:
            content = written(document, other)
        except RigformError as error:
            assert error.findings[0].code == "too-large" or (other == "msgpack" and "64 bits" in str(error))
            continue
        copy = loads(content, form=other)
        assert copy == document
    if form in ("truck", "addonpart", "skin", "tuneup", "bin"):
        assert written(loads(written(document, "json")), form) == raw
    elif form == "ritobin":
        assert repr(loads(written(document, form), form=form)) == repr(document)
    if with_jobs:
        _check_jobs(document, form)


def _check_jobs(document, form):
    kind = kind_for(document)
    jobs = (
        lambda: validate(document),
        lambda: kind.summarise(document),
        lambda: kind.with_defaults(document),
        *(partial(export, target, document) for target in EXPORTS),
        lambda: diff(document, document),
        lambda: written(document, "truck" if kind.name == "truck" else "ritobin"),
        lambda: written(document, "bin"),
        lambda: written(migrate(document, "latest", allow_loss=True).document, form),
        lambda: written(migrate(document, kind.versions()[0], allow_loss=True).document, form),
    )
    for job in jobs:
        with suppress(RigformError):
            job()


def check_package(raw):
    """A damaged package is the data's fault, and a migrated one can be read again."""

    def outcome(job, content):
        return run_task(Plan(job=job), Input("mod", "mod", True), content)

    assert outcome(ValidateJob(), raw).status in (0, 1)
    if product := outcome(MigrateJob(to_version="latest", allow_loss=True), raw).product:
        assert outcome(MigrateJob(to_version="latest", allow_loss=True), product.content).status == 0
