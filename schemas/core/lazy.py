"""Name a function now, and import it when it is first called. This is how a job pays only for what it uses."""

from collections.abc import Callable
from functools import cache
from importlib import import_module
from typing import Any


@cache
def resolve(name: str) -> Any:
    """What `module:attribute` stands for."""
    module, _, attribute = name.partition(":")
    return getattr(import_module(module), attribute)


def lazy(name: str) -> Callable[..., Any]:
    return lambda *arguments, **options: resolve(name)(*arguments, **options)


class LazyModule:
    """Stands for a module, which is imported at the first use of a name in it."""

    def __init__(self, name: str) -> None:
        self._name = name

    def __getattr__(self, name: str) -> Any:
        return resolve(f"{self._name}:{name}")
