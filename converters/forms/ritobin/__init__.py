"""ritobin text: whole files and fragments."""

from rigform.converters.forms.ritobin.reader import read
from rigform.converters.forms.ritobin.writer import write

__all__ = ["read", "write"]
