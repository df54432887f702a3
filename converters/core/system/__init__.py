"""Plumbing that knows nothing of documents."""
