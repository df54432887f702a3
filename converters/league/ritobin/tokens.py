"""The tokens of ritobin text."""

INDENT = "    "
WORD = r"[-+.\w]++(?:\(\w*\))?"
QUOTED = r""""(?:[^"\\\n]++|\\\r\n|\\.)*+"|'(?:[^'\\\n]++|\\\r\n|\\.)*+'"""
TOKEN = rf"[ \t\r]*+({WORD}|{QUOTED}|\#[^\n]*+|.)"
