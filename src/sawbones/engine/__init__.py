"""Plays a command: finds whom it means, runs its rule, and keeps the roster."""

# Importing a module declares its rules.
from sawbones.engine import choosing, encounters, overrides, roster  # noqa: F401
from sawbones.rules import absence, damage, death, downtime, levels  # noqa: F401
