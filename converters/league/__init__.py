"""League of Legends: bins, ritobin text, migration, packages and downloaded data."""
