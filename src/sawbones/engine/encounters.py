"""Prepared encounters: monsters that wait off the table, with their dice not rolled yet."""

from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from sawbones import limits
from sawbones.engine.sheets import check_sheet
from sawbones.errors import BadInput
from sawbones.frame.registry import rule
from sawbones.model import commands
from sawbones.model.events import EncounterDropped, Prepared
from sawbones.model.names import fold, pick, valid_name
from sawbones.model.party import PreparedEncounter
from sawbones.rules.play import Play


def find_encounter(encounters: Sequence[PreparedEncounter], typed: str) -> PreparedEncounter:
    by_title = {encounter.title: encounter for encounter in encounters}
    return by_title[pick(typed, list(by_title), "encounter")]


def search(encounters: Sequence[PreparedEncounter], text: str) -> list[PreparedEncounter]:
    """Those with all of these words in the title or a monster's name, the closest titles first."""
    words = fold(text).split()

    def fits(encounter: PreparedEncounter) -> bool:
        names = " ".join(map(fold, (encounter.title, *(m.name for m in encounter.monsters))))
        return all(word in names for word in words)

    found = filter(fits, encounters) if words else encounters
    return sorted(found, key=lambda encounter: not fold(encounter.title).startswith(fold(text)))


def prepared(play: Play) -> tuple[PreparedEncounter, ...]:
    assert play.encounters is not None
    return play.encounters


def prepare(play: Play, sheets: Iterable[commands.Add], *, afresh: bool) -> None:
    """Adds each sheet to the encounter that it names. Only a whole title finds an old one.

    `afresh` empties an old one first, so that a list imported again does not double everything.
    """
    by_title = {fold(encounter.title): encounter for encounter in prepared(play)}
    stale = set(by_title) if afresh else set()
    for sheet in sheets:
        title, monster = valid_name(sheet.encounter or ""), _as_monster(play, sheet)
        old = by_title.get(fold(title), PreparedEncounter(title, ()))
        if replaces := fold(title) in stale:
            stale.remove(fold(title))
            old = replace(old, monsters=())
        if len(old.monsters) >= limits.ENCOUNTER_KINDS:
            raise BadInput(f"An encounter holds up to {limits.ENCOUNTER_KINDS} kinds of monster.")
        by_title[fold(title)] = replace(old, monsters=(*old.monsters, monster))
        play.tell(Prepared(old.title, (monster,), replaces))
    _keep(play, by_title.values())


@rule(commands.EditEncounter, reads_encounters=True)
def edit_encounter(play: Play, command: commands.EditEncounter) -> None:
    old = None if command.create else find_encounter(prepared(play), command.title)
    others = [encounter for encounter in prepared(play) if encounter is not old]
    title = valid_name(command.new_title or (old or command).title)
    if any(fold(other.title) == fold(title) for other in others):
        raise BadInput(f"There is an encounter called {title} already. Pick another title.")
    monsters = tuple(_as_monster(play, sheet) for sheet in command.monsters)
    _keep(play, [*others, PreparedEncounter(title, monsters)])
    play.tell(Prepared(title, monsters, replaces=not command.create))


@rule(commands.Encounters, reads_encounters=True)
def remove_encounter(play: Play, command: commands.Encounters) -> None:
    if not command.remove:
        raise BadInput("Say that it is to be removed. Reading an encounter is no command.")
    old = find_encounter(prepared(play), command.title)
    _keep(play, (encounter for encounter in prepared(play) if encounter is not old))
    play.tell(EncounterDropped(old.title))


def _as_monster(play: Play, sheet: commands.Add) -> commands.Add:
    monster = replace(sheet, name=valid_name(sheet.name), monster=True, encounter=None)
    check_sheet(monster, play.rules)
    return monster


def _keep(play: Play, encounters: Iterable[PreparedEncounter]) -> None:
    play.encounters = tuple(sorted(encounters, key=lambda encounter: fold(encounter.title)))
    if len(play.encounters) > limits.ENCOUNTERS:
        raise BadInput(f"A campaign holds up to {limits.ENCOUNTERS:,} encounters. Remove some.")
