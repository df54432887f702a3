"""The registry of what plugins bring, and reading and writing through it. It names no game."""
