"""The export from a truck to a Jolt vehicle. It stands above both families."""
