from rigform.cli import options
from rigform.cli.command import command
from rigform.cli.session import Session
from rigform.converters.pipeline.jobs.tidy import FormatJob


@command("output", "in_place", "check", "show_diff", "searching", "reading", "reporting")
def fmt(session: Session, inputs: options.Inputs) -> None:
    """Align a truck's columns, and lay ritobin text out as ritobin does. Comments stay, and so does the data."""
    session.run(FormatJob(context=session.context, to_form=session.output_form(inputs)), inputs)
