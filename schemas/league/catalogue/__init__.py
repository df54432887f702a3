"""League's classes and patches through time."""
