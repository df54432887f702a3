"""The commands that work on every kind. Only the module of the one that runs is imported."""
