"""A League document's own tree: walking, checking and packing it."""
