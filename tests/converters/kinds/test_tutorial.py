import re
import shlex
import shutil
from pathlib import Path

from tests.support import ROOT, run, write

BLOCK = re.compile(r"(?ms)(?:`([^`\n]+)`(:| is now:)\n\n)?^```(\w+)\n(.*?)^```")


def test_the_tutorial_runs_as_written():
    blocks = BLOCK.findall((ROOT / "docs/tutorial.md").read_text(encoding="utf-8"))
    assert {how for _, how, _, _ in blocks} == {":", " is now:", ""}
    for file, how, _, text in blocks:
        if how == ":":
            write({file: text.encode()})
        elif how:
            assert Path(file).read_text() == text
        for line in () if how else text.splitlines():
            program, *arguments = shlex.split(line, comments=True)
            if program == "cp":
                shutil.copy(*arguments)
                continue
            result = run(*arguments)
            assert result.status == ("# exit 1" in line), f"{line}\n{result.stderr}{result.text}"
            assert all(quoted in result.text + result.stderr for quoted in re.findall(r'# .*"(.+)"', line)), line
