"""Pictures, drawn in a worker thread."""
