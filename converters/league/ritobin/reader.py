"""Read ritobin text into a document: a whole file, or a fragment of one."""

import re
from functools import partial

from rigform.converters.core.scope import Context
from rigform.converters.league.data.hash_lists import respelling_names
from rigform.converters.league.ritobin.parser import Parser
from rigform.converters.league.ritobin.sections import complete_header, is_whole_file, whole_file
from rigform.converters.league.ritobin.source import RitobinSource
from rigform.converters.league.ritobin.tree import Object, Tree
from rigform.converters.league.signatures import NO_DATA
from rigform.converters.support.text import decode_unicode, line_at, split_byte_order_mark
from rigform.schemas.core.codes import COMMENTS_DROPPED, DECIMAL_COMMA, EMPTY_FILE, TOO_DEEP, WRONG_KIND
from rigform.schemas.core.decimal_comma import comma_hint
from rigform.schemas.core.document import Document, Origin
from rigform.schemas.core.findings import DataError, closest, data_error
from rigform.schemas.league.hashing import NAME, name_hash
from rigform.schemas.league.kind import ClassKind
from rigform.schemas.league.names import Role
from rigform.schemas.league.notation import BIN_KIND, OBJECT_KIND

_PREVIEW = 2**16
_LIST_OF_SPLIT_FLOATS = re.compile(r"\[f32\] = \{\s*+(?:-?\d++(?:, |\s)\s*+)*+(-?\d++,\d++)(?:, |\s)\s*+[-\d]")
"""Such as `{ 0,5, 1,5 }`, which is valid as it stands."""
_HEADER_COMMENTS = ("#PROP_text", "#PTCH_text")


def read(raw: bytes, context: Context) -> Document:
    encoding, _, content = split_byte_order_mark(raw)
    text = content.decode(errors="surrogateescape") if encoding == "utf-8" else decode_unicode(raw)
    if len(text) > 16 * _PREVIEW:
        _refuse_early_depth(text[:_PREVIEW])
    parser = Parser(text)
    properties, objects = parser.document()
    origin, sections = Origin(context.file), []
    if properties == []:
        raise data_error(EMPTY_FILE, "the file holds only comments")
    if properties is not None and is_whole_file(properties):
        sections, tree = properties, whole_file(properties)
    elif properties is None and objects[0].name is not None:
        tree = Tree(entries=objects)
    else:
        tree = Tree(objects[0] if properties is None else Object(None, properties, line=1))
    if tree.root is None:
        complete_header(tree, sections, origin)
    if any(comment.strip() not in _HEADER_COMMENTS for comment in parser.comments):
        message = "the file's comments are not part of the data, and are not carried over"
        origin.unkept.append(COMMENTS_DROPPED.finding(message, file=context.file))
    if found := _LIST_OF_SPLIT_FLOATS.search(text):
        message = "a comma separates the items of this list" + comma_hint(found[1])
        line = line_at(text, found.start(1))
        origin.doubts.append(DECIMAL_COMMA.finding(message, file=context.file, line=line))
    names = respelling_names(context.scope)
    if names and tree.root and tree.root.class_name:
        tree.root.class_name = names.respell(Role.CLASS, tree.root.class_name)
    kind = _kind(tree, context)
    make_data = partial(tree.data, kind, names, use_names=not context.scope.option("no_names"))
    mark = raw[: len(raw) - len(content)]
    origin.source = RitobinSource(text, encoding, mark, lambda: Document(kind, None, make_data()))
    return Document(kind, None, make_data(), _origin=origin)


def _refuse_early_depth(start: str) -> None:
    """Cutting all of a large file into tokens would take seconds first."""
    try:
        Parser(start).document()
    except DataError as error:
        if error.findings[-1].code == TOO_DEEP.code:
            raise


def _kind(tree: Tree, context: Context) -> str:
    scope, uses_names = context.scope, not context.scope.option("no_names")
    wanted = scope.kind_of(context.kind).name if context.kind else None
    is_unnamed = tree.root and not tree.root.class_name
    if wanted and is_unnamed and closest(wanted, [kind.name for kind in scope.all_kinds()], 0.9):
        scope.find_kind(wanted)  # Any class may be named, but a near miss of a known one is a slip.
    if tree.root is None:
        found = BIN_KIND
    elif tree.root.class_name is None:
        found = wanted if wanted and isinstance(scope.kind_of(wanted), ClassKind) else OBJECT_KIND
        tree.root.class_name = None if found == OBJECT_KIND else found
    elif wanted == OBJECT_KIND:
        found = OBJECT_KIND
    else:
        kind = (scope if uses_names else scope.with_options(meta_db=NO_DATA)).kind_of(tree.root.class_name)
        found = kind.name[0].upper() + kind.name[1:] if isinstance(kind, ClassKind) else NAME.hex(tree.root.class_hash)
        tree.root.class_name = found if uses_names else tree.root.class_name
    if wanted and name_hash(wanted) != name_hash(found):
        raise data_error(WRONG_KIND, f"this is a {found}, not a {wanted}")
    return found
