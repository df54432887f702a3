"""The tokens of ritobin text, as patterns."""

WORD = r"[-+.\w]++(?:\(\w*\))?"
QUOTED = r""""(?:[^"\\\n]++|\\\r\n|\\.)*+"|'(?:[^'\\\n]++|\\\r\n|\\.)*+'"""
TOKEN = rf"[ \t\r]*+({WORD}|{QUOTED}|\#[^\n]*+|.)"
