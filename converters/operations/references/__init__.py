"""References between files: what each document has of them, and whether they all lead somewhere."""
