from rigform.cli import options
from rigform.cli.outputs import output_file, output_form
from rigform.cli.session import Session
from rigform.converters.forms import form_named
from rigform.converters.pipeline.output_names import refuse_misleading_name
from rigform.schemas.findings import usage_error


def new(
    kind: options.KindArgument,
    version: options.ForVersion = "latest",
    output: options.Output = None,
    to_form: options.ToForm = None,
    meta_db: options.MetaDb = None,
) -> None:
    """Write a valid starter file, as YAML unless told otherwise. Editors find its schema through its first line."""
    from rigform.converters.starters import starter_file

    with Session() as session:
        form = form_named(output_form(to_form, output) or "yaml")
        target = output_file(output)
        if target is not None and target.is_file():
            raise usage_error("file-exists", "the file exists, and a starter does not replace it", file=output)
        if target:
            refuse_misleading_name(target, form.extensions[0])
        session.deliver(starter_file(kind, version, form, meta_db), target, is_binary=form.is_binary)
