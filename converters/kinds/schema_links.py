"""The link by which a file tells editors where its JSON Schema is."""

import re
from pathlib import Path
from urllib.parse import unquote

_COMMENT = re.compile(r"(?m)^[ \t]*#[ \t]*yaml-language-server[ \t]*:[ \t]*\$schema=(\S[^\r\n]*)")
_KEY = re.compile(r"""["']?\$schema["']?\s*[:=]\s*["']?([^"'\r\n]+)""")


def link_in_comment(text: str) -> str | None:
    found = _COMMENT.search(text) if "yaml-language-server" in text else None
    return found[1].rstrip() if found else None


def local_path(link: str, file: str) -> Path | None:
    """The path that a link in a file stands for, or None if it leads to another machine."""
    if link.startswith("file:///"):
        link = re.sub(r"^/(?=[A-Za-z]:)", "", unquote(link.removeprefix("file://")))
    is_remote = re.match(r"[A-Za-z][\w+.-]+:|[/\\]{2}", link) or "\0" in link
    return None if is_remote else Path(file).parent / link.removesuffix("#")


def has_local_link(text: str, file: str) -> bool:
    """Tell this from the text alone, which may be half typed."""
    link = link_in_comment(text) or ((found := _KEY.search(text)) and found[1])
    return bool(link and local_path(link, file))
