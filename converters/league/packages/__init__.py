"""The packages that League's mods ship in."""
