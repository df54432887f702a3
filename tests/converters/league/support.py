import struct

from rigform.converters import loads
from rigform.schemas import Document
from rigform.schemas.league.wire.hashing import name_hash
from tests.support import CORPUS

GROUP = "DynamicsJointTreeGroupData"
LEAGUE = CORPUS / "league" if CORPUS else None
HEAD = '#PROP_text\ntype: string = "PROP"\nversion: u32 = 3\nlinked: list[string] = {}\n'


def group(version=None, **data):
    return Document(GROUP, version, data)


def chain(version=None, **properties):
    return group(version, ChainProperties=properties)


def text_file(entries):
    return f"{HEAD}entries: map[hash,embed] = {{\n{entries}\n}}\n"


def with_properties(properties):
    return loads(text_file(f'"One" = Example {{\n{properties}\n}}'))


def prop(name, tags, value):
    return struct.pack("<I", name_hash(name)) + bytes(tags) + value


def sized(body):
    return struct.pack("<I", len(body)) + body


def fields(*properties):
    return struct.pack("<H", len(properties)) + b"".join(properties)


def embed(*properties):
    return struct.pack("<I", name_hash("Inner")) + sized(fields(*properties))


def items(*values):
    return sized(struct.pack("<I", len(values)) + b"".join(values))


def bin_file(*properties, class_name="Example"):
    """Built by hand, so that the reader is not tested against the writer alone."""
    head = b"PROP" + struct.pack("<IIII", 3, 0, 1, name_hash(class_name))
    return head + sized(struct.pack("<I", name_hash("One")) + fields(*properties))
