"""Ways to describe data once, and what is derived from such a description."""
