"""Kinds that users describe in kind files."""
