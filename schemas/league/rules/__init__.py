"""What the game would make of League data."""
