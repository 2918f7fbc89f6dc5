"""The party as it is stored. Prepared encounters lie apart, so that a hit never touches them."""

from msgspec.structs import replace

from sawbones.model.party import Party, PreparedEncounter
from sawbones.model.terms import Stored
from sawbones.store.database import Database


class _Encounters(Stored, frozen=True):
    all: tuple[PreparedEncounter, ...] = ()


def read_party(database: Database, *, encounters: bool = False) -> Party:
    party = database.read("party", Party)
    if not encounters:
        return party
    return replace(party, encounters=database.read("encounters", _Encounters).all)


def write_party(database: Database, party: Party, before: Party | None = None) -> None:
    database.write("party", replace(party, encounters=None))
    if party.encounters is not None and not (before and before.encounters is party.encounters):
        database.write("encounters", _Encounters(party.encounters))
