"""Build a Rigs of Rods package from a folder of trucks, in any form, and their assets."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from rigform.converters.core.documents import read_document
from rigform.converters.core.recognition import HEAD_BYTES, is_lfs_pointer, is_ours
from rigform.converters.core.scope import Context, Scope
from rigform.converters.jobs.convert import Convert
from rigform.converters.packages.visit import size_warnings
from rigform.converters.packages.zip_records import build_zip
from rigform.converters.pipeline.inputs import find_inputs
from rigform.converters.pipeline.plan import Policy
from rigform.converters.support.files import read_file
from rigform.converters.validation import validate
from rigform.schemas.core.codes import BAD_CALL, COMMENTS_DROPPED, NOTHING_FOUND, OUTPUT_COLLISION, PASSED_OVER
from rigform.schemas.core.contents import Contents, ShippedFile
from rigform.schemas.core.document import Document, origin_of
from rigform.schemas.core.findings import DataError, Finding, UsageError, has_errors, usage_error


def build_mod(
    folder: Path, output: Path, exclude: Sequence[str], version: str | None, policy: Policy, scope: Scope
) -> tuple[bytes, list[Finding]]:
    """Raises RigformError. The game discards folder names and letter case, so the package is flat."""
    if not folder.is_dir():
        raise usage_error(BAD_CALL, "this is not a folder", file=str(folder))
    members: dict[str, tuple[str, bytes]] = {}
    trucks: list[Document] = []
    findings: list[Finding] = []
    for found in find_inputs([str(folder)], exclude, avoid=[output], keep_aliases=True):
        if has_errors(found.findings):
            raise UsageError(found.findings)
        if found.is_skipped:
            findings.append(
                PASSED_OVER.finding(
                    "this is hidden or not a plain file, and is not packed", file=found.path, severity="note"
                )
            )
            continue
        name, content = Path(found.path).name, read_file(Path(found.path))
        try:
            if is_lfs_pointer(content) or is_ours(name, content[:HEAD_BYTES], lambda: content, Context(scope)):  # noqa: B023
                document = read_document(content, Context(scope, found.path, kind="truck"))
                outcome = Convert(context=Context(scope), to_form="truck").process(document)
                assert outcome.product is not None
                name, content = outcome.product.file_name(name, scope), outcome.product.content
                trucks.append(document)
                findings += [
                    replace(finding, severity="note") if finding.code == COMMENTS_DROPPED.code else finding
                    for finding in outcome.findings
                ]
        except DataError as error:
            findings += error.findings
        if members.setdefault(name.lower(), (name, content)) != (name, content):
            findings.append(
                OUTPUT_COLLISION.finding(
                    f"another file also becomes {name} in the flat package",
                    file=found.path,
                )
            )
    contents = Contents(lambda: (ShippedFile.of(*member) for member in members.values()))
    for document in trucks:
        origin_of(document).contents = contents
        findings += policy.shown(validate(document, scope, version), are_verdicts=True)
    if not trucks and not has_errors(findings):
        findings.append(NOTHING_FOUND.finding("the folder has no truck", file=str(folder), severity="error"))
    if has_errors(findings):
        raise DataError(findings)
    content = build_zip(files := dict(members.values()))
    return content, findings + size_warnings(sum(map(len, files.values())), len(content), str(output))
