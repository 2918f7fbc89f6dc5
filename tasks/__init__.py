"""What `run.py` does. `main` and `environment` need only the standard library."""
