"""What `-o` asks for."""

import os
from collections.abc import Sequence
from pathlib import Path

from rigform.converters.core.scope import Scope
from rigform.converters.pipeline.inputs import STANDARD_STREAM, is_many
from rigform.schemas.core.codes import BAD_CALL
from rigform.schemas.core.findings import usage_error


def is_folder(output: str | None, inputs: Sequence[str]) -> bool:
    if output is None or output == STANDARD_STREAM:
        return False
    is_named_as_one = output.endswith(("/", os.sep)) or os.path.isdir(output)  # noqa: PTH112
    return is_named_as_one or len(inputs) > 1 or any(map(is_many, inputs))


def refuse_form_as_output(output: str, scope: Scope) -> None:
    """Refuse a form's name after -o, where some other converters take one."""
    if scope.find_form(output) and not os.path.isdir(output):  # noqa: PTH112
        message = f"-o takes a path; for the form write --to {output}, and for a path of that name -o ./{output}"
        raise usage_error(BAD_CALL, message)


def output_file(output: str | None) -> Path | None:
    return None if output is None or output == STANDARD_STREAM else Path(output)
