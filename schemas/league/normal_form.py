"""League documents in a form in which equal assets are equal trees."""

from collections.abc import Sequence
from typing import Any

from rigform.schemas.core.document import Document
from rigform.schemas.core.floats import float32_bytes, float32_from_bits
from rigform.schemas.league.hashing import HEX
from rigform.schemas.league.names import Role, respell_tree
from rigform.schemas.league.packing import pack
from rigform.schemas.league.tree import Tree, Untyped
from rigform.schemas.league.unpacking import build_of, sound_tree
from rigform.schemas.league.wire_types import FLOAT_COUNTS


def normalise_league(documents: Sequence[Document]) -> list[dict[str, Any]]:
    """Each hash gets the first name that any of the documents has for it."""
    trees = [sound_tree(document) for document in documents]
    names: dict[tuple[Role, int], str] = {}

    def learn(role: Role, spelling: str) -> str:
        if not HEX.fullmatch(spelling):
            names.setdefault((role, role.hasher.number(spelling)), spelling)
        return spelling

    for tree in trees:
        respell_tree(tree, learn)
    for tree in trees:
        respell_tree(tree, lambda role, spelling: names.get((role, role.hasher.number(spelling)), spelling))
        _round_floats(tree)
    packed = [pack(tree, document.kind, build_of(document)) for tree, document in zip(trees, documents, strict=True)]
    _keep_shared_types([data["types"] for data, tree in zip(packed, trees, strict=True) if tree.root is None])
    return packed


def _round_floats(tree: Tree) -> None:
    def rounded(value: Any) -> Any:
        if isinstance(value, list):
            return list(map(rounded, value))
        return (
            value
            if isinstance(value, Untyped | tuple)
            else float32_from_bits(int.from_bytes(float32_bytes(value), "little"))
        )

    for held in tree.properties():
        if held.type and held.type.item in ("f32", *FLOAT_COUNTS) and not isinstance(held.value, Untyped):
            held.value = [(key, rounded(item)) for key, item in held.value] if held.type.key else rounded(held.value)


def _keep_shared_types(tables: list[dict[str, dict[str, str]]]) -> None:
    """The type of a property that only one document has would repeat that difference."""
    shared = (
        set.intersection(*({(name, key) for name, types in table.items() for key in types} for table in tables))
        if tables
        else set()
    )
    for table in tables:
        for name in list(table):
            table[name] = {key: spelling for key, spelling in table[name].items() if (name, key) in shared}
            if not table[name]:
                del table[name]
