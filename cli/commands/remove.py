from rigform.cli import options
from rigform.cli.command import command
from rigform.cli.session import Session
from rigform.converters.operations.edit.selector import Selector
from rigform.converters.pipeline.jobs.edit import RemoveJob


@command("changing", "searching", "reading", "reporting", "strict")
def remove(
    session: Session,
    selector: options.SelectorArgument,
    inputs: options.Inputs,
    value: options.ValueTest = None,
    where: options.FieldTests = None,
) -> None:
    """Take out the values that a selector means, and leave the rest of each file alone."""
    job = RemoveJob(
        context=session.context,
        to_form=session.output_form(inputs),
        allow_loss=session.shared.allow_loss,
        selector=Selector.parse(selector, value, where or ()),
    )
    session.run(job, inputs)
