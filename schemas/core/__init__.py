"""What every family shares: documents, findings, rules, kinds, sources and edits. It names no game."""
