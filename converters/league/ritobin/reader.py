"""Read ritobin text into a document: a whole file, or a fragment of one."""

import re
from dataclasses import replace
from functools import partial
from typing import Any

from rigform.converters.core.scope import Context
from rigform.converters.core.system.text import decode, line_at, split_byte_order_mark
from rigform.converters.league.data.hash_lists import respelling_names
from rigform.converters.league.ritobin.compiled import whole_file
from rigform.converters.league.ritobin.parser import Parser
from rigform.converters.league.ritobin.sections import Section, bin_data, is_whole_file, slots_of, view_of
from rigform.converters.league.ritobin.source import RitobinSource
from rigform.converters.league.signatures import NO_DATA
from rigform.schemas.core.codes import COMMENTS_DROPPED, DECIMAL_COMMA, EMPTY_FILE, WRONG_KIND
from rigform.schemas.core.decimal_comma import comma_hint
from rigform.schemas.core.document import Document, Origin, with_origin
from rigform.schemas.core.findings import closest, data_error
from rigform.schemas.league.catalogue.names import Role
from rigform.schemas.league.document.packing import Packer
from rigform.schemas.league.document.walk import Object, Walker
from rigform.schemas.league.kind import ClassKind
from rigform.schemas.league.wire.hashing import NAME, name_hash
from rigform.schemas.league.wire.notation import BIN_KIND, OBJECT_KIND

_LIST_OF_SPLIT_FLOATS = re.compile(
    r"\[f32\] = \{(?=[^,}]*+,)\s*+(?:-?\d++(?:, |\s)\s*+)*+(-?\d++,\d++)(?:, |\s)\s*+[-\d]"
)
"""Such as `{ 0,5, 1,5 }`, which is valid as it stands. The compiled parser takes no such list."""
_HEADER_COMMENTS = ("#PROP_text", "#PTCH_text")


def read(raw: bytes, context: Context) -> Document:
    encoding, _, content = split_byte_order_mark(raw)
    text = content.decode(errors="surrogateescape") if encoding == "utf-8" else decode(raw)[0]
    document = _document(text, context)
    source = RitobinSource(text, encoding, raw[: len(raw) - len(content)], partial(_document, text, context))
    return with_origin(document, source=source)


def _document(text: str, context: Context) -> Document:
    names, origin = respelling_names(context, lambda: text.encode(errors="replace")), Origin(context.file)
    new_packer = partial(Packer, None, names.respell if names else None, use_names=not context.scope.option("no_names"))
    top: list[Section] | dict[str, Any]
    if taken := whole_file(text, packer := new_packer(has_table=True)):
        (top, comments), has_braces, has_listed_fields = taken, False, False
    else:
        top = (parser := Parser(text, packer := new_packer(has_table=True))).document()
        comments, has_braces, has_listed_fields = parser.lexer.comments, parser.has_braces, parser.has_listed_fields
    types = packer.types()
    if top == [] and not has_braces:
        raise data_error(EMPTY_FILE, "the file holds only comments")
    if isinstance(top, list) and not has_braces and is_whole_file(top):
        (data, origin), kind = bin_data(top, types, context.file), _kind(None, context)
        if has_listed_fields or data["type"] == "PTCH":  # Its records were read as objects.
            data = new_packer().walked(Walker(Document(kind, None, data)))
        elif names:
            for entry in data["entries"]:
                entry["$name"] = names.respell(Role.ENTRY, entry["$name"])
    else:
        if isinstance(top, list):
            top = {"$fields": [{"key": one.key, "type": str(one.type), "value": one.value} for one in top]}
        kind = _kind(root := view_of(top, slots_of(types)), context)
        data = new_packer().fragment(root, kind)
    has_comments = any(comment.strip() not in _HEADER_COMMENTS for comment in comments)
    if (has_comments or not taken) and (found := _LIST_OF_SPLIT_FLOATS.search(text)):
        message = "a comma separates the items of this list" + comma_hint(found[1])
        warning = DECIMAL_COMMA.finding(message, file=context.file, line=line_at(text, found.start(1)))
        origin = replace(origin, read_warnings=(*origin.read_warnings, warning))
    if has_comments:
        message = "the file's comments are not part of the data, and are not carried over"
        dropped = (*origin.dropped_on_read, COMMENTS_DROPPED.finding(message, file=context.file))
        origin = replace(origin, dropped_on_read=dropped)
    return Document(kind, None, data, _origin=origin)


def _kind(root: Object | None, context: Context) -> str:
    scope, uses_names = context.scope, not context.scope.option("no_names")
    wanted = scope.kind_of(context.kind).name if context.kind else None
    is_unnamed = root and not root.class_name
    if wanted and is_unnamed and closest(wanted, [kind.name for kind in scope.all_kinds()], 0.9):
        scope.find_kind(wanted)  # Any class may be named, but a near miss of a known one is a slip.
    if root is None:
        found = BIN_KIND
    elif root.class_name is None:
        found = wanted if wanted and isinstance(scope.kind_of(wanted), ClassKind) else OBJECT_KIND
        root.class_name = None if found == OBJECT_KIND else found
    elif wanted == OBJECT_KIND:
        found = OBJECT_KIND
    else:
        kind = (scope if uses_names else scope.with_options(meta_db=NO_DATA)).kind_of(root.class_name)
        found = kind.name[0].upper() + kind.name[1:] if isinstance(kind, ClassKind) else NAME.hex(root.class_hash)
        root.class_name = found if uses_names else root.class_name
    if wanted and name_hash(wanted) != name_hash(found):
        raise data_error(WRONG_KIND, f"this is a {found}, not a {wanted}")
    return found
