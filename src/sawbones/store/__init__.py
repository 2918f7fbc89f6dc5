"""One SQLite file for each campaign: the party as it is now, and a journal."""
