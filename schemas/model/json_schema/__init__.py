"""A user's JSON Schema as the types of a versioned model."""
