"""Between a package and a folder."""
