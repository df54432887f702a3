"""Write the files that come from the declarations: `python -m tools.generate`. A test fails when they are stale."""

import json
from pathlib import Path

from rigform.converters.core.rule_table import INDEX
from rigform.converters.core.scope import Scope
from rigform.converters.forms.json.writer import format_json
from rigform.converters.league.signatures import NO_DATA
from rigform.schemas import json_schema
from rigform.schemas.core.codes import RULES
from tools import change_page, editor_sources, flag_page, jolt_sources, league_sources, rule_pages, truck_sources

ROOT = Path(__file__).parent.parent
PUBLISHED = "schemas/published"


def published_schemas() -> dict[str, str]:
    names_by_content: dict[str, str] = {}
    index: dict[str, dict[str, str]] = {}
    for kind in sorted(Scope().with_options(meta_db=NO_DATA).all_kinds(), key=lambda kind: kind.name.lower()):
        for version in sorted(kind.versions(), key=lambda version: kind.family == "league" and version.count(".") > 1):
            content = format_json(json_schema(kind.name, version, meta_db=NO_DATA))
            name = names_by_content.setdefault(content, f"{kind.name}-{version}.schema.json")
            index.setdefault(kind.name, {})[version] = name
    files = {f"{PUBLISHED}/{name}": content for content, name in names_by_content.items()}
    return files | {f"{PUBLISHED}/index.json": json.dumps(index, indent=2) + "\n"}


def rule_index() -> dict[str, str]:
    families = Scope().registry.families.values()
    rules = [(rule.code, [family.name, rule.can_be_ignored]) for family in families for rule in family.rules()]
    assert len({code for code, _ in rules} | {rule.code for rule in RULES}) == len([*rules, *RULES]), (
        "two rules have one code"
    )
    return {f"{PUBLISHED}/{INDEX.name}": format_json(dict(rules))}


def generated_files() -> dict[str, str]:
    return (
        published_schemas()
        | rule_index()
        | truck_sources.generated_files()
        | league_sources.generated_files()
        | jolt_sources.generated_files()
        | editor_sources.generated_files()
        | flag_page.generated_files()
        | change_page.generated_files()
        | rule_pages.generated_files()
    )


def main() -> None:
    files = generated_files()
    for old in (ROOT / PUBLISHED).glob("*.json"):
        old.unlink()
    for name, content in files.items():
        (ROOT / name).write_bytes(content.encode())


if __name__ == "__main__":
    main()
