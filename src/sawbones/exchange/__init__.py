"""Users' files: rosters and house rules in; backups, party lists, sheets and recaps out."""
