"""The export `svg` of a truck."""
