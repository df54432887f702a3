"""YAML 1.2, written so that YAML 1.1 readers get the same values."""
