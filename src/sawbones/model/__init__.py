"""The game's nouns, as immutable data."""
