"""Follow the names in a truck or a companion through its mod's meshes and scripts, to each file that it needs."""
