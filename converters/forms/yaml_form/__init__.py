"""YAML 1.2, written so that YAML 1.1 readers get the same values."""

from rigform.converters.core.scope import Context
from rigform.converters.forms.emitting import emit
from rigform.converters.forms.tree import document_from_tree, encode_text, is_unheld, tree_to_write
from rigform.converters.forms.yaml_form.scalars import is_decimal, plain_scalar
from rigform.converters.forms.yaml_form.writer import format_yaml, schema_comment
from rigform.converters.support.memo import Memo
from rigform.converters.support.text import decode_unicode
from rigform.schemas.core.document import Document, origin_of
from rigform.schemas.core.findings import Finding


def read(raw: bytes, context: Context) -> Document:
    from rigform.converters.forms.yaml_form.origin import YamlOrigin  # Writing needs no parser.
    from rigform.converters.forms.yaml_form.reader import parse_yaml

    text = decode_unicode(raw)
    unquoted = Memo(plain_scalar)
    tree, comment_marks = parse_yaml(text, unquoted)
    non_finite = frozenset(typed for typed, value in unquoted.items() if type(value) is str and value != typed)
    extremes = [*non_finite, *(typed for typed, value in unquoted.items() if value == 0)]
    unheld = frozenset(typed for typed in extremes if is_decimal(typed) and is_unheld(typed, float(typed)))
    origin = YamlOrigin(context.file, text=text, non_finite=non_finite, unheld=unheld)
    document = document_from_tree(tree, origin, context)
    if document.schema_link and text.startswith(schema_comment(document.schema_link).rstrip("\n")):
        comment_marks -= schema_comment(document.schema_link).count("#")
    if comment_marks > 0:
        origin.yaml_with_comments = text
        message = "the file's YAML comments can be kept only in YAML, and are not carried over"
        origin.unkept.append(Finding("comments-dropped", "warning", message, file=context.file))
    return document


def write(document: Document) -> tuple[bytes, list[Finding]]:
    heading = schema_comment(document.schema_link) if document.schema_link else ""
    text, origin = heading + emit(document, format_yaml), origin_of(document)
    if origin.yaml_with_comments is not None:
        from rigform.converters.forms.yaml_form.comments import carry_comments

        tree = tree_to_write(document)
        text = carry_comments(origin.yaml_with_comments, "/data" * (origin.bare and not origin.write_bare), text, tree)
    return encode_text(text, document), []
