"""An injury that a character carries."""

from typing import Literal

from msgspec import Struct

from sawbones.model.injury_table import Festering, Row
from sawbones.model.terms import MEANS, Attribute, Count, Means, Note, Stored


class Ending(Struct, frozen=True):
    """When an injury ends by itself, if every day from now is a day of rest."""

    by: Literal["rest", "time", "tending", "long-rest"] | None = None
    minutes: int | None = None
    days: int | None = None
    sooner_by_long_rest: bool = False
    """Finishing any long rest ends it, and none has begun."""


class Injury(Stored, frozen=True):
    id: Count
    terms: Row
    """The row as it read on the day, so that later house rules leave this injury alone."""
    lost: bool = False
    detail: Note = ""
    """How much of the limb is lost, or how bad the madness is."""
    note: Note = ""
    attribute: Attribute | None = None
    attribute_loss: Count = 0
    hp_drained: Count = 0
    rest_days_left: Count | None = None
    minutes_left: Count | None = None
    minutes_to_drain: Count | None = None

    @property
    def name(self) -> str:
        return self.terms.name

    @property
    def is_wound(self) -> bool:
        return isinstance(self.terms, Festering)

    @property
    def is_untended(self) -> bool:
        return self.is_wound and self.minutes_left is None

    @property
    def cures(self) -> tuple[Means, ...]:
        """What mends it, besides time. The GM's word always does."""
        listed = getattr(self.terms, "lost_cures", ()) if self.lost else self.terms.cures
        return tuple(means for means in MEANS if means in listed or means == "fiat")
