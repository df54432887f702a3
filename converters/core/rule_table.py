"""Every rule by its code. A family's rules stand beside their checks, so they are imported only when one is asked for."""

import json
from collections.abc import Iterator, Mapping
from functools import cache

from rigform.converters.core.family import Family
from rigform.schemas.core import codes
from rigform.schemas.core.findings import quote
from rigform.schemas.core.rules import Rule
from rigform.schemas.published import FOLDER

INDEX = FOLDER / "codes.json"


@cache
def _built_in() -> dict[str, tuple[str, bool]]:
    """The family of each of the families' codes, and whether it can be ignored. `tools.generate` writes them."""
    index: dict[str, tuple[str, bool]] = json.loads(INDEX.read_bytes())
    return index


class RuleTable(Mapping[str, Rule]):
    def __init__(self, families: Mapping[str, Family]) -> None:
        self._families, self._loaded = families, {rule.code: rule for rule in codes.RULES}
        self.plugins: dict[str, str] = {}
        """The name of the plugin that added each of the other rules."""

    def add(self, rule: Rule, plugin: str) -> None:
        if rule.code in self:
            raise ValueError(
                f"the code {quote(rule.code)} is that of a rule of {self.plugins.get(rule.code, 'rigform')}"
            )
        self._loaded[rule.code], self.plugins[rule.code] = rule, plugin

    def of_family(self, name: str) -> list[Rule]:
        """The rules that may apply to a family's documents."""
        own = self._families[name].rules() if name in self._families else ()
        return [*codes.RULES, *own, *map(self.__getitem__, self.plugins)]

    def can_be_ignored(self, code: str) -> bool:
        return self._loaded[code].can_be_ignored if code in self._loaded else _built_in().get(code, ("", True))[1]

    def __contains__(self, code: object) -> bool:
        return code in self._loaded or code in _built_in()

    def __getitem__(self, code: str) -> Rule:
        if code not in self._loaded:
            self._loaded |= {rule.code: rule for rule in self._families[_built_in()[code][0]].rules()}
        return self._loaded[code]

    def __iter__(self) -> Iterator[str]:
        return iter([*(rule.code for rule in codes.RULES), *_built_in(), *self.plugins])

    def __len__(self) -> int:
        return len(list(iter(self)))
