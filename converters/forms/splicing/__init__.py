"""Make edits in JSON and YAML text."""
