from importlib.util import find_spec
from pathlib import Path

from rigform.cli import options
from rigform.cli.command import command
from rigform.cli.session import Session
from rigform.converters.pipeline.jobs.validate import ValidateJob
from rigform.schemas.core.codes import BAD_CALL
from rigform.schemas.core.findings import usage_error
from rigform.schemas.core.lazy import lazy

_serve = lazy("rigform.cli.lsp.server:serve")
_LEFT_WITHOUT_SHUTDOWN = 1
"""The exit status that the protocol prescribes."""


@command("reading", "ignore", "min_severity")
def lsp(session: Session, version: options.CheckedVersion = None, schemas: options.Schemas = None) -> None:
    """Serve an editor over the Language Server Protocol, on stdin and stdout."""
    if find_spec("pygls") is None:
        message = 'the language server needs the extra `lsp`; in rigform\'s folder, run `pip install ".[lsp]"`'
        raise usage_error(BAD_CALL, message)
    job = ValidateJob(context=session.context, version=version, schemas=tuple(map(Path, schemas or ())))
    if not _serve(job, session.policy):
        session.status = _LEFT_WITHOUT_SHUTDOWN
