"""Arguments and options that several commands share."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

from typer import Argument, Option


class ReportStyle(StrEnum):
    text = "text"
    json = "json"
    sarif = "sarif"
    github = "github"


Inputs = Annotated[
    list[str], Argument(metavar="INPUT...", help="Files, folders, globs and packages. - is stdin.", show_default=False)
]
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
Hashes = Annotated[
    list[str] | None,
    Option(
        "--hashes",
        metavar="PATH",
        help="One of League's hash lists, or a folder of them. May be repeated. By default the downloaded ones; none for none.",
    ),
]
MetaDb = Annotated[
    str | None,
    Option(
        "--meta-db",
        metavar="FILE",
        envvar="RIGFORM_META_DB",
        help="League's class history. By default the downloaded one; none for none.",
    ),
]
Configuration = Annotated[
    str | None, Option("--config", metavar="NAME", help="A truck's section. By default the game's choice.")
]
ForVersion = Annotated[str, Option("--for-version", metavar="V", help="A version of the kind.")]
Report = Annotated[ReportStyle, Option("--report", help="How findings are shown.")]
Strict = Annotated[bool, Option("--strict", help="Count warnings as errors.")]
CheckedVersion = Annotated[
    str | None, Option("--for-version", metavar="V", help="By default the file's own version, or else latest.")
]
Ignore = Annotated[
    list[str] | None,
    Option(
        "--ignore",
        metavar="CODE",
        help="Leave out findings with this code, but never a loss. Repeat it, or use commas.",
    ),
]
Exclude = Annotated[
    list[str] | None, Option("--exclude", metavar="GLOB", help="Leave out files or folders. May be repeated.")
]
SkipUnknown = Annotated[
    bool, Option("--skip-unknown", help="Pass over a named file that is not rigform's, as in a folder.")
]
Jobs = Annotated[
    int | None,
    Option("--jobs", "-j", min=1, metavar="N", help="The number of processes. By default, all cores where that pays."),
]
Cache = Annotated[
    Path | None,
    Option("--cache", metavar="DIR", help="Skip inputs that are unchanged since the last run with this folder."),
]
Check = Annotated[bool, Option("--check", help="Write nothing, and exit 1 if anything would change.")]
