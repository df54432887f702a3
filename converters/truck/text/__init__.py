"""Rigs of Rods truck text."""
