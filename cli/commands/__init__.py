"""The commands that work on every kind, one a module."""
