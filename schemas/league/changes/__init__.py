"""The kind `league-rules`, and what its changes do to the classes."""
