"""The values that the game uses in place of some that it reads."""

from rigform.schemas.truck.replay import ReplayedLine
from rigform.schemas.truck.syntax.arguments import Argument, Row
from rigform.schemas.truck.syntax.choices import Options

COMMAND_MODES = "cpo"


def known_letters(argument: Argument, typed: str) -> str:
    """The typed letters that the game knows, or else the letter that stands for no option."""
    assert isinstance(argument.type, Options)
    meanings = argument.type.meanings
    filler = next((letter for letter, meaning in meanings.items() if meaning == "filler"), argument.default)
    return typed and ("".join(letter for letter in typed if letter in meanings) or filler or "")


def heeded_row(line: ReplayedLine) -> Row:
    assert line.keyword is not None
    row = dict(line.row)
    for argument in line.keyword.arguments:
        if isinstance(argument.type, Options) and argument.name in row:
            row[argument.name] = known_letters(argument, row[argument.name])
    if line.name in ("commands", "commands2") and "options" in row:
        first = next((letter for letter in row["options"] if letter in COMMAND_MODES), None)
        row["options"] = "".join(letter for letter in row["options"] if letter == first or letter not in COMMAND_MODES)
    if line.name in ("antilockbrakes", "tractioncontrol") and not isinstance(force := row["regulation_force"], str):
        row["regulation_force"] = min(max(force, 1.0), 20.0)
    return row
