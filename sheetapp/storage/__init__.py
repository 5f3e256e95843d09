"""Characters on disk."""
