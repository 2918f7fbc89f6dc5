"""Timings, side by side with peers and targets. `python3 run.py bench` runs them."""
