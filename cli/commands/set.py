import re
from typing import Annotated, Any

from typer import Argument
from typer.core import TyperCommand

from rigform.cli import options
from rigform.cli.command import command
from rigform.cli.session import Session
from rigform.converters.operations.edit.selector import Selector
from rigform.converters.pipeline.jobs.edit import SetJob


class _TakesNegativeNumbers(TyperCommand):
    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        """With a blank before it, a number is no option, and is the same to YAML."""
        is_number = re.compile(r"-(?:\.?inf|[\d.]+(?:e[+-]?\d+)?)", re.IGNORECASE).fullmatch
        return super().parse_args(ctx, [f" {word}" if is_number(word) else word for word in args])


@command("changing", "searching", "reading", "reporting", "strict", parser=_TakesNegativeNumbers)
def set(
    session: Session,
    selector: options.SelectorArgument,
    new_value: Annotated[
        str, Argument(metavar="VALUE", help="YAML, or @FILE for a document's data.", show_default=False)
    ],
    inputs: options.Inputs,
    value: options.ValueTest = None,
    where: options.FieldTests = None,
) -> None:
    """Change or add the values that a selector means, and leave the rest of each file alone."""
    job = SetJob(
        context=session.context,
        to_form=session.output_form(inputs),
        allow_loss=session.shared.allow_loss,
        selector=Selector.parse(selector, value, where or ()),
        value=new_value,
    )
    session.run(job, inputs)
