"""The log as history: playing a command into an entry, and taking any entry back."""
