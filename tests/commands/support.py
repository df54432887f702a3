"""Whole results, from a text report."""

import re
from collections import Counter

_FINDING = re.compile(r"(?m)^(?:\S.*?: )??(error|warning|note)\[([\w-]+)\]: ")


def reported(result):
    """The status, and how many findings of each `severity code` a run printed."""
    return result.status, Counter(map(" ".join, _FINDING.findall(result.stderr + result.stdout.decode())))
