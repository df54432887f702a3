"""A cache for hot loops."""

from collections.abc import Callable
from functools import _lru_cache_wrapper, lru_cache, partial
from types import MethodType
from typing import TypeVar
from weakref import proxy

Key = TypeVar("Key")
Value = TypeVar("Value")


class Memo(dict[Key, Value]):
    """Computes each value on first use. A hit runs no Python code, and the cache ends with the job that made it."""

    __slots__ = ("_compute",)

    def __init__(self, compute: Callable[[Key], Value]) -> None:
        self._compute = compute

    def __missing__(self, key: Key) -> Value:
        value = self[key] = self._compute(key)
        return value


def memoized(compute: Callable[[Key], Value]) -> Callable[[Key], Value]:
    return Memo(compute).__getitem__


def method_cache(method: Callable[..., Value], size: int | None = None) -> "_lru_cache_wrapper[Value]":
    """For the method's own object to keep. A plain cache would make a cycle, which keeps a document until a collection."""
    assert isinstance(method, MethodType)
    return lru_cache(size)(partial(method.__func__, proxy(method.__self__)))
