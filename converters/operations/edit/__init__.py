"""Select values, change them, and write the change back into the file's own text."""
