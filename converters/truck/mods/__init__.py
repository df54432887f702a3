"""A Rigs of Rods mod as a whole: reading its documents, checking its scripts, and packing it."""
