"""Take examples from the manual, and run them as a user would."""

import os
import re
import shlex
import shutil
import subprocess
import sysconfig
from pathlib import Path

from typer.testing import CliRunner

from rigform.cli.app import build_app
from tests.support import ROOT, write

PIPELINES = ROOT / "docs/build.md"
BLOCK = re.compile(r"(?ms)(?:^`([^`\n]+)`:\n\n)?^```(\w+)\n(.*?)^```")
"""The file that a block is the content of, if any, its language and its text."""
_COMMAND = re.compile(r"(?ms)^\$ ([^\n]+)\n(.*?)(?:^\[exit (\d+)\]\n)?(?=^\$ |\Z)")


def examples(page, language):
    return [text for _, found, text in BLOCK.findall(page.read_text(encoding="utf-8")) if found == language]


def commands(page):
    """Give each command of a page with its status and its output, and on the way write the files that the page shows."""
    for file, language, text in BLOCK.findall(page.read_text(encoding="utf-8")):
        if file:
            write({file: text.encode()})
        elif language == "console":
            assert text.startswith("$ "), text
            yield from ((command, int(status or 0), shown) for command, shown, status in _COMMAND.findall(text))


def run_example(command):
    """Run a command in this process. Give its status, and stdout and stderr as a terminal shows them."""
    program, *arguments = shlex.split(command)
    if program == "cat":
        return 0, Path(*arguments).read_text(encoding="utf-8")
    if program == "cp":
        shutil.copy(*arguments)
        return 0, ""
    assert program == "rigform"
    result = CliRunner().invoke(build_app(arguments), arguments, catch_exceptions=False)
    return result.exit_code, result.output


def run_in_shell(command):
    environment = os.environ | {"PATH": f"{sysconfig.get_path('scripts')}{os.pathsep}{os.environ['PATH']}"}
    return subprocess.run(command, shell=True, capture_output=True, encoding="utf-8", env=environment)


def shell(command, status=0):
    result = run_in_shell(command)
    assert result.returncode == status, f"{command}\n{result.stdout}{result.stderr}"
    return result.stdout


def is_shown_by(output, shown):
    """Tell whether an example shows this output. `...` is any text in a line, or alone any lines. Either slash will do."""
    pattern = "".join(
        r"(?:.*\n)*" if line == "..." else re.escape(line).replace(r"\.\.\.", ".*") + r" *\n"
        for line in shown.replace("\\", "/").splitlines()
    )
    return bool(re.fullmatch(pattern, output.replace("\\", "/")))
