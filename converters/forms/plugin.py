"""The data forms, and how each is recognised."""

import re

from rigform.converters.core.form import Confidence, Form, Sample
from rigform.converters.core.registry import Registry
from rigform.schemas.core.lazy import lazy
from rigform.schemas.core.values import Holds

_JSON_GAP = r"\s++|//[^\r\n]*+|/\*(?s:.*?)\*/"
_JSON_START = rf'(?:{_JSON_GAP}|\[)*+\{{(?:{_JSON_GAP})*+"'
_JSON_LINES_START = r"\s*+\{.*\}[ \t\r]*+\n\s*+\{"
_TOML_START = r"""(?:\s*+#.*+|\s*+\[[^\n,]++)*+\s*+[\w."' \t-]++="""
_TOML_ENVELOPE_KEY = r"""(?:[ \t]*+(?!\[).*+\n)*?[ \t]*+["']?rigform["']?[ \t]*+=[ \t]*+["']?\d++["']?\s*?(?:#|\n|\Z)"""
_YAML_START = r"""(?:\s*+#[^\n]*+|\s*+---)*+\s*+(?:\{|-\s|["']?[$\w][\w./-]*+["']?:\s)"""
_MSGPACK_START = rb"(?s)(?:[\x81-\x8f]|\xde..|\xdf....)[\xa1-\xbf\xd9]"
_MSGPACK_LIST_START = rb"[\x90-\x9f\xdc\xdd]"
_JSON_LIST_START = rf'(?:(?:{_JSON_GAP})*+\[)++(?:{_JSON_GAP})*+(?:[-\d"\]{{]|true|false|null)|\s*+\{{\s*+\}}'
_ENVELOPE_KEY = r"""(?m)(?:^|[{,]\s*)["']?rigform["']?\s*:\s*["']?\d+["']?\s*(?:[,}#]|$)"""
_JSON_ENVELOPE_KEY = r'(?m)"rigform"\s*:\s*"?\d+"?\s*(?:[,}#/]|$)'
_YAML_ENVELOPE_KEY = r"""(?m)^(?:--- +)?(?:\{[ \t]*)?["']?rigform["']?:[ \t]+["']?\d"""
_MSGPACK_ENVELOPE_KEY = rb"\xa7rigform[\x01-\x7f]"
_tree_assistant = lazy("rigform.converters.operations.assist.trees:TreeAssistant")


def _has_envelope(sample: Sample, key: str = _ENVELOPE_KEY) -> bool:
    def is_in(text: str) -> bool:
        return "rigform" in text and re.search(key, text) is not None

    return is_in(sample.text) or is_in(sample.whole_text)


def _sniff_msgpack(sample: Sample) -> Confidence:
    if not re.match(_MSGPACK_START, sample.head) and sample.suffix not in MSGPACK.extensions:
        return Confidence.GUESS if re.match(_MSGPACK_LIST_START, sample.head) else Confidence.NO
    if re.search(_MSGPACK_ENVELOPE_KEY, sample.read_all()):
        return Confidence.LIKELY
    return Confidence.SYNTAX if re.match(_MSGPACK_START, sample.head) else Confidence.NO


def _sniff_json(sample: Sample) -> Confidence:
    if re.match(_JSON_START, sample.text):
        return Confidence.LIKELY if _has_envelope(sample, _JSON_ENVELOPE_KEY) else Confidence.SYNTAX
    is_damaged = sample.suffix in JSON.extensions and not re.search(_YAML_ENVELOPE_KEY, sample.text)
    if is_damaged and _has_envelope(sample):
        return Confidence.LIKELY
    return Confidence.GUESS if re.match(_JSON_LIST_START, sample.text) else Confidence.NO


def _sniff_json_lines(sample: Sample) -> Confidence:
    is_lines = sample.suffix in JSON_LINES.extensions or re.match(_JSON_LINES_START, sample.text)
    return Confidence.SYNTAX if is_lines else Confidence.NO


def _sniff_toml(sample: Sample) -> Confidence:
    if not re.match(_TOML_START, sample.text):
        return Confidence.NO
    if re.match(_TOML_ENVELOPE_KEY, sample.text):
        return Confidence.LIKELY
    return Confidence.SYNTAX if sample.suffix in TOML.extensions else Confidence.GUESS


def _sniff_yaml(sample: Sample) -> Confidence:
    is_named_so = sample.suffix in YAML.extensions
    has_key = "rigform" in sample.text and re.search(_YAML_ENVELOPE_KEY, sample.text)
    if has_key or (is_named_so and _has_envelope(sample)):
        return Confidence.LIKELY
    if is_named_so and re.match(_JSON_START, sample.text):  # YAML includes JSON.
        return Confidence.SYNTAX
    return Confidence.GUESS if re.match(_YAML_START, sample.text) else Confidence.NO


def _nearly_an_envelope(sample: Sample) -> str | None:
    registry = sample.context.scope.registry
    kinds = "|".join([*map(re.escape, registry.kinds), *(finder.pattern for finder in registry.kind_finders)])
    keys = rf"""rigform["']?\s*[:=]\s*["']?\d+(?:\.0)?|kind["']?\s*[:=]\s*["']?(?:{kinds})"""
    if re.search(rf"""(?im)(?:^|[{{,]\s*)["']?(?:{keys})["']?\s*(?:[,}}#]|$)""", sample.text):
        return "it looks like a rigform document, but lacks the key `rigform: 1`, in lower case"
    return None


MSGPACK = Form(
    "msgpack",
    (".msgpack", ".mpk"),
    sniff=_sniff_msgpack,
    read=lazy("rigform.converters.forms.msgpack:read"),
    write=lazy("rigform.converters.forms.msgpack:write"),
    write_bare=lazy("rigform.converters.forms.msgpack:write"),
    holds=Holds.NULL | Holds.NON_FINITE | Holds.BYTES | Holds.ANY_KEYS | Holds.EXTENSIONS,
    is_binary=True,
)
JSON = Form(
    "json",
    (".json", ".jsonc"),
    commented_extensions=(".jsonc",),
    sniff=_sniff_json,
    read=lazy("rigform.converters.forms.json.reader:read"),
    write=lazy("rigform.converters.forms.json.writer:write"),
    write_bare=lazy("rigform.converters.forms.json.writer:write"),
    assistant=_tree_assistant,
    near_miss=_nearly_an_envelope,
)
YAML = Form(
    "yaml",
    (".yaml", ".yml"),
    sniff=_sniff_yaml,
    read=lazy("rigform.converters.forms.yaml.source:read"),
    write=lazy("rigform.converters.forms.yaml.writer:write"),
    write_bare=lazy("rigform.converters.forms.yaml.writer:write"),
    holds=Holds.NULL | Holds.NON_FINITE | Holds.BYTES | Holds.ANY_KEYS | Holds.TAGS,
    assistant=_tree_assistant,
    near_miss=_nearly_an_envelope,
)
JSON_LINES = Form(
    "jsonl",
    (".jsonl", ".ndjson"),
    sniff=_sniff_json_lines,
    read=lazy("rigform.converters.forms.json.lines:read"),
    write=lazy("rigform.converters.forms.json.lines:write"),
    write_bare=lazy("rigform.converters.forms.json.lines:write"),
    title="JSON Lines",
    is_always_stream=True,
    may_be_empty=True,
    assistant=_tree_assistant,
)
TOML = Form(
    "toml",
    (".toml",),
    sniff=_sniff_toml,
    read=lazy("rigform.converters.forms.toml.reader:read"),
    write=lazy("rigform.converters.forms.toml.writer:write"),
    write_bare=lazy("rigform.converters.forms.toml.writer:write"),
    holds=Holds.NON_FINITE | Holds.DATES,
    may_be_empty=True,
    assistant=lazy("rigform.converters.operations.assist.trees:TomlAssistant"),
    near_miss=_nearly_an_envelope,
)


def register(registry: Registry) -> None:
    for form in (MSGPACK, JSON_LINES, JSON, YAML, TOML):
        registry.add_form(form)
