"""Rigs of Rods: truck text, migration, pictures and mods."""
