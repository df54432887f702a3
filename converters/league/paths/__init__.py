"""The paths in League's bins, and the files that they lead to."""
