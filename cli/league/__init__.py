"""League's own commands."""
