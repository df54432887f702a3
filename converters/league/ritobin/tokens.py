"""The tokens of ritobin text."""

WORD = r"[-+.\w]++(?:\(\w*\))?"
QUOTED = r""""(?:[^"\\\n]++|\\\r\n|\\.)*+"|'(?:[^'\\\n]++|\\\r\n|\\.)*+'"""
TOKEN = rf"[ \t\r]*+({WORD}|{QUOTED}|\#[^\n]*+|.)"


def next_item(tokens: list[str], start: int, sign: str) -> int:
    """The index of the next item of this block whose second token is `sign`, or else of the block's or the text's end."""
    depth, index = 0, start
    while token := tokens[index]:
        may_start = index > start and tokens[index - 1] in ("\n", ",") and token != "\n"
        if depth == 0 and (token == "}" or (may_start and tokens[index + 1] == sign)):
            break
        depth += (token == "{") - (token == "}")
        index += 1
    return index
