"""Plays a command: finds whom it means, runs its rule, and keeps the roster."""
