"""What rules run in. It knows nothing of the chapter."""
