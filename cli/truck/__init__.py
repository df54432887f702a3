"""The commands for Rigs of Rods mods."""
