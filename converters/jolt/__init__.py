"""Jolt wheeled vehicles."""
