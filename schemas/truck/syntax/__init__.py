"""How one line of truck text is read and written."""
