"""The TOML form."""
