"""League's binary property files, PROP and PTCH."""
