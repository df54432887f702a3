"""Both ways to copy a tree, with either codec."""

import pytest

from rigform.schemas import compiled
from rigform.schemas.core.copying import copied, deep_copy
from rigform.schemas.core.values import Tagged

extension = pytest.importorskip("rigform.schemas.compiled.extension")


@pytest.fixture(autouse=True, params=[extension, None], ids=["compiled", "Python"])
def codecs(monkeypatch, request):
    monkeypatch.setattr(compiled, "codecs", request.param)


@pytest.mark.parametrize("copy", [copied, deep_copy])
@pytest.mark.parametrize("make", [lambda: [1.0, "a", None, True, [], {}], lambda: Tagged("!a", [1])])
def test_a_copy_is_equal_and_shares_no_container(copy, make):
    tree = {"b": [{"c": make()}], "a": 2**70}
    other = copy(tree)
    assert repr(other) == repr(tree)
    assert [other is tree, other["b"] is tree["b"], other["b"][0]["c"] is tree["b"][0]["c"]] == [False] * 3


@pytest.mark.parametrize(("copy", "stays_one"), [(copied, False), (deep_copy, True)])
def test_what_stands_twice(copy, stays_one):
    tree = {"a": [[1]]}
    tree["b"] = tree["a"][0]
    other = copy(tree)
    assert (other, other["b"] is other["a"][0], other["b"] is tree["b"]) == (tree, stays_one, False)


def test_a_tree_that_holds_itself():
    tree = []
    tree.append(tree)
    assert (other := deep_copy(tree))[0] is other is not tree
    with pytest.raises(RecursionError):
        copied(tree)
