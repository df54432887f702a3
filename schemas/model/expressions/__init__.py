"""The expression language of changes and of `set --expr`: a small part of Python's, with no way out of the data."""
