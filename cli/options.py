"""Arguments and options that several commands share."""

from enum import StrEnum
from typing import Annotated

from typer import Argument, Option


class ReportStyle(StrEnum):
    text = "text"
    json = "json"


Inputs = Annotated[list[str], Argument(metavar="INPUT...", help="Files to read. - is stdin.", show_default=False)]
Input = Annotated[str, Argument(metavar="INPUT", help="The file to read. - is stdin.", show_default=False)]
KindArgument = Annotated[str, Argument(metavar="KIND", help="A kind of asset, such as truck.", show_default=False)]
Output = Annotated[
    str | None, Option("--output", "-o", metavar="PATH", help="A file, or a folder. Without it, stdout.")
]
ToForm = Annotated[
    str | None, Option("--to", metavar="FORM", help="The form to write. By default that of -o, or else of the input.")
]
FromForm = Annotated[
    str | None, Option("--from", metavar="FORM", help="The input's form, if its content and extension do not tell.")
]
Kind = Annotated[str | None, Option("--kind", metavar="KIND", help="The kind of data that has no envelope.")]
Hashes = Annotated[str | None, Option("--hashes", metavar="DIR", help="A folder of League's hash lists, for names.")]
Configuration = Annotated[
    str | None, Option("--config", metavar="NAME", help="A truck's section. By default the game's choice.")
]
ForVersion = Annotated[str, Option("--for-version", metavar="V", help="A version of the kind.")]
Report = Annotated[ReportStyle, Option("--report", help="How findings are shown.")]
Strict = Annotated[bool, Option("--strict", help="Count warnings as errors.")]
