"""Sawbones keeps the books for the Injuries & Healing rules of Low Fantasy Gaming."""

from sawbones import commands, events
from sawbones.access import Actor
from sawbones.campaign import Campaign
from sawbones.dice.sources import DiceSource, DieNeeded, Purpose, Roll
from sawbones.errors import BadInput, Forbidden, Refused, SawbonesError, StorageError
from sawbones.model.character import State
from sawbones.present.views import Caution, CharacterStatus, Entry, Result, Status

__all__ = [
    "Actor",
    "BadInput",
    "Campaign",
    "Caution",
    "CharacterStatus",
    "DiceSource",
    "DieNeeded",
    "Entry",
    "Forbidden",
    "Purpose",
    "Refused",
    "Result",
    "Roll",
    "SawbonesError",
    "State",
    "Status",
    "StorageError",
    "commands",
    "events",
]
