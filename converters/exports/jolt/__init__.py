"""A rigid-body vehicle for Jolt, from the vehicle that the game builds."""

from dataclasses import replace

from rigform.converters.exports import ExportOptions
from rigform.converters.exports.jolt.chassis import Chassis, body_options
from rigform.converters.exports.jolt.drive import drive_options
from rigform.converters.exports.jolt.losses import lost_features
from rigform.converters.exports.jolt.overrides import apply_override
from rigform.converters.exports.jolt.report import Report
from rigform.converters.exports.jolt.wheels import wheel_options
from rigform.converters.exports.resolved import spawn
from rigform.schemas.document import Document, locate, origin_of
from rigform.schemas.findings import DataError, Finding, has_errors
from rigform.schemas.jolt.declare import NEW
from rigform.schemas.validation import validate


def export(document: Document, options: ExportOptions) -> tuple[Document, list[Finding]]:
    vehicle, findings = spawn(document, options.configuration)
    report = Report()
    try:
        chassis = Chassis(vehicle, report)
    except DataError as error:
        raise DataError(locate(document, error.findings)) from None
    wheels = wheel_options(chassis, report)
    data = {
        "vehicle": {"wheelsSettings": wheels, **drive_options(chassis, report)},
        "body": body_options(chassis, wheels, report),
    }
    if options.override:
        data = apply_override(data, options.override)
    result, file = Document("jolt-vehicle", NEW, data), origin_of(document).file
    checked = [
        replace(finding, file=options.override or file, message=f"in the export, {finding.message}")
        for finding in validate(result)
    ]
    if has_errors(checked):
        raise DataError(checked)
    notes = [replace(finding, file=file) for finding in report.findings]
    return result, [*findings, *notes, *locate(document, lost_features(chassis)), *checked]
