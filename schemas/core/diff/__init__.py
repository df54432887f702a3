"""Pair the items of two lists."""
