"""The vehicle that the game builds from a truck, in one configuration."""
