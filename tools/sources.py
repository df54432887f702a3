"""Pieces of Python source that the generators share."""

import textwrap
from collections.abc import Mapping


def docstring(text: str) -> str:
    return textwrap.fill(f'"""{text}"""', 120, initial_indent="    ", subsequent_indent="    ")


def lazy_package(summary: str, package: str, modules: Mapping[str, list[str]]) -> str:
    """An `__init__` that offers the names of some of its modules, and imports each when it is first asked for."""
    imports = "".join(f"    from {package}.{module} import *\n" for module in modules)
    exports = "".join(f'    "{name}",\n' for names in modules.values() for name in names)
    first, *others = modules
    choice = "".join(f'"{module}" if name == "{name}" else ' for module in others for name in modules[module])
    return f'''"""{summary}"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
{imports}else:
    # Only scripts use these, so the command line does not pay for building them.
    def __getattr__(name):
        if name not in __all__:
            raise AttributeError(f"module {{__name__!r}} has no attribute {{name!r}}")
        module = {choice}"{first}"
        return getattr(import_module(f"{{__name__}}.{{module}}"), name)


__all__ = [
{exports}]
'''


def table_row(*cells: str) -> str:
    return "| " + " | ".join(cell.replace("|", "\\|") for cell in cells) + " |"
