"""Rigs of Rods truck text."""

from rigform.converters.forms.truck.reader import read
from rigform.converters.forms.truck.writer import write

__all__ = ["read", "write"]
