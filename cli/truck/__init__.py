"""The commands of the Rigs of Rods family."""
