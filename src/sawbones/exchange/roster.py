"""Reads a party from a spreadsheet or a Roll20 export, and says what it made of it."""

from collections import defaultdict
from pathlib import PurePath

from msgspec import Struct
from msgspec.structs import replace

from sawbones import limits
from sawbones.engine.roster import new_character
from sawbones.errors import BadInput, quoted
from sawbones.exchange import cells, grids
from sawbones.exchange.columns import Column, columns_of, header_index
from sawbones.exchange.entries import DEFAULTABLE, Entry, recruit_from
from sawbones.exchange.files import as_text
from sawbones.exchange.roll20 import from_roll20
from sawbones.model.commands import Import, Recruit
from sawbones.model.names import fold
from sawbones.model.party import Party
from sawbones.present.status import character_status
from sawbones.present.views import CharacterStatus

WORKBOOKS = (".xlsx", ".xlsm", ".xlsb", ".xls", ".ods")
_PROBLEMS_SHOWN = 5
_RULING = " \t\n\N{NO-BREAK SPACE}-:=+"
"""A row of nothing but these is empty, or a line drawn across the table."""


class Roster(Struct, frozen=True):
    command: Import
    """Give it to `Campaign.do` to add them all, as one entry."""
    ignored: list[str]
    defaulted: dict[str, list[str]]
    """For each value, whose was not given."""
    other_sheets: list[str] = []


def read_roster(
    data: bytes, filename: str, party: Party, encoding: str | None = None, sheet: str | None = None
) -> Roster:
    """The file's name tells its kind. Nothing is saved."""
    if len(data) > limits.ROSTER_BYTES:
        raise BadInput(f"That is over {limits.ROSTER_BYTES:,} bytes. Is it the right file?")
    suffix = PurePath(filename).suffix.lower()
    if suffix == ".json":
        entry, ignored = from_roll20(as_text(data, encoding))
        return _roster([entry], ignored, party)
    if suffix in WORKBOOKS:
        grid, other_sheets = grids.from_workbook(data, sheet)
    else:
        grid, other_sheets = grids.from_text(as_text(data, encoding)), []
    entries, ignored = _entries(grid)
    roster = _roster(entries, ignored + [f"sheet {name}" for name in other_sheets], party)
    return replace(roster, other_sheets=other_sheets)


def preview(roster: Roster, party: Party) -> list[CharacterStatus]:
    """The characters as they would join."""
    recruits = roster.command.recruits
    return [character_status(party, new_character(recruit, party.rules)) for recruit in recruits]


def _entries(grid: grids.Grid) -> tuple[list[Entry], list[str]]:
    rows = [(number, row) for number, row in enumerate(grid, 1) if "".join(row).strip(_RULING)]
    if not rows:
        raise BadInput("That file is empty. It needs a header, such as Name and HP, and a party.")
    (header_number, header), *body = rows[header_index([row for _, row in rows]) :]
    columns = columns_of(header, header_number)
    ignored = [h.strip() for i, h in enumerate(header) if h.strip() and i not in columns.values()]
    entries: list[Entry] = []
    for number, row in body:
        given = {column: row[index] for column, index in columns.items() if index < len(row)}
        if cells.is_aside(row[0]) or cells.is_aside(given.get(Column("name"), "")):
            ignored.append(f"row {number} (a comment or a sum)")
        elif "".join(row[len(header) :]).strip():
            raise BadInput(
                f"Row {number} has more cells than the header. Quote any that holds the separator."
            )
        elif not "".join(given.values()).strip():
            ignored.append(f"row {number} (no character)")
        elif row != header:
            entries.append(Entry(f"Row {number}", given))
        if len(entries) > limits.CHARACTERS:
            raise BadInput(f"A campaign holds up to {limits.CHARACTERS:,} characters. List fewer.")
    if not entries:
        raise BadInput(f"There is nobody below the header in row {header_number}. Add a row each.")
    return entries, ignored


def _roster(entries: list[Entry], ignored: list[str], party: Party) -> Roster:
    taken = {fold(character.name): "in the campaign" for character in party.characters}
    recruits: list[Recruit] = []
    problems: list[str] = []
    defaulted: dict[str, list[str]] = defaultdict(list)
    for entry in entries:
        try:
            recruit, without_uses = recruit_from(entry)
            name = new_character(recruit, party.rules).name
            if fold(name) in taken:
                raise BadInput(f"the name {quoted(name)} is already taken {taken[fold(name)]}")
        except BadInput as error:
            problems.append(f"{entry.place}: {error.reason.removesuffix('.')}.")
            continue
        taken[fold(name)] = f"by {entry.place.lower()}"
        recruits.append(recruit)
        ignored += without_uses
        given = {column.field for column, text in entry.cells.items() if not cells.is_blank(text)}
        for field in DEFAULTABLE:
            if field not in given:
                defaulted[field].append(name)
    if problems:
        more = len(problems) - _PROBLEMS_SHOWN
        shown = problems[:_PROBLEMS_SHOWN] + ([f"And {more} more."] if more > 0 else [])
        raise BadInput(f"{' '.join(shown)} Nothing was imported: mend that, and try again.")
    return Roster(Import(recruits), list(dict.fromkeys(ignored)), dict(defaulted))
