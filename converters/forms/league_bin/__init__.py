"""League's binary property files, PROP and PTCH."""

from rigform.converters.forms.league_bin.reader import read
from rigform.converters.forms.league_bin.writer import write

__all__ = ["read", "write"]
