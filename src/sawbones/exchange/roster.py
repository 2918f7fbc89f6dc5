"""Reads a party or a monster list from a spreadsheet or Roll20, and says what it made of it."""

from collections import defaultdict
from pathlib import PurePath

from msgspec import Struct
from msgspec.structs import replace

from sawbones import limits
from sawbones.engine.sheets import check_sheet, new_character
from sawbones.errors import BadInput, quoted
from sawbones.exchange import cells, grids
from sawbones.exchange.columns import Column, header_index, layout_of, may_be_a_count
from sawbones.exchange.entries import DEFAULTABLE, Entry, recruit_from
from sawbones.exchange.kinds import kind_of, names_kinds
from sawbones.exchange.roll20 import from_roll20
from sawbones.exchange.text import EncodingChoice, decoded, encoding_choice
from sawbones.model.commands import Add, Import, Recruit
from sawbones.model.names import counted, fold, listed, valid_name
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
    """For each value, which of the characters did not give it."""
    other_sheets: list[str] = []
    encoding: EncodingChoice | None = None
    replaces: list[str] = []
    """Prepared encounters that have one of its titles, if the party was read with them."""

    @property
    def characters(self) -> list[Recruit]:
        return [recruit for recruit in self.command.recruits if not recruit.sheet.monster]

    @property
    def encounters(self) -> dict[str, list[Add]]:
        """The monsters to prepare, by title."""
        titles: dict[str, str] = {}
        encounters: dict[str, list[Add]] = defaultdict(list)
        for sheet in (recruit.sheet for recruit in self.command.recruits if recruit.sheet.monster):
            title = str(sheet.encounter)
            encounters[titles.setdefault(fold(title), title)].append(sheet)
        return dict(encounters)

    @property
    def summary(self) -> str:
        counts = {"character": len(self.characters), "prepared encounter": len(self.encounters)}
        return listed(counted(count, what) for what, count in counts.items() if count)


def read_roster(
    data: bytes,
    filename: str,
    party: Party,
    encoding: str | None = None,
    sheet: str | None = None,
    *,
    monsters: bool = False,
) -> Roster:
    """The file's name tells its kind. With `monsters`, every row is one. Nothing is saved."""
    if len(data) > limits.ROSTER_BYTES:
        raise BadInput(f"That is over {limits.ROSTER_BYTES:,} bytes. Is it the right file?")
    suffix = PurePath(filename).suffix.lower()
    if suffix in WORKBOOKS:
        grid, other_sheets = grids.from_workbook(data, sheet)
        roster = _from_grid(grid, party, monsters=monsters)
        ignored = roster.ignored + [f"sheet {name}" for name in other_sheets]
        return replace(roster, ignored=ignored, other_sheets=other_sheets)
    text, used = decoded(data, encoding)
    if suffix == ".json":
        entry, ignored = from_roll20(text)
        roster = _roster([entry], ignored, party, monsters=monsters)
    else:
        roster = _from_grid(grids.from_text(text), party, monsters=monsters)
    sheets = [recruit.sheet for recruit in roster.command.recruits]
    names = [name for sheet in sheets for name in (sheet.name, *sheet.abilities)]
    names += roster.encounters
    return replace(roster, encoding=encoding_choice(data, names, used, chosen=bool(encoding)))


def preview(roster: Roster, party: Party) -> list[CharacterStatus]:
    """The PCs and hirelings, as they would join."""
    return [character_status(party, new_character(r, party.rules)) for r in roster.characters]


def _from_grid(grid: grids.Grid, party: Party, *, monsters: bool) -> Roster:
    rows = [(number, row) for number, row in enumerate(grid, 1) if "".join(row).strip(_RULING)]
    if not rows:
        raise BadInput("That file is empty. It needs a header, such as Name and HP, and a party.")
    (header_number, header), *body = rows[header_index([row for _, row in rows]) :]
    columns, lists_monsters = layout_of(header, [row for _, row in body], header_number)
    kinds = columns.get(Column("kind"), len(header))
    if not names_kinds(row[kinds] for _, row in body if kinds < len(row)):
        columns.pop(Column("kind"), None)
    ignored = [h.strip() for i, h in enumerate(header) if h.strip() and i not in columns.values()]
    entries: list[Entry] = []
    for number, row in body:
        given = {column: "".join(row[index : index + 1]) for column, index in columns.items()}
        if cells.is_aside(row[0]) or cells.is_aside(given[Column("name")]):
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
            raise BadInput(f"One file brings up to {limits.CHARACTERS:,} characters. List fewer.")
    if not entries:
        raise BadInput(f"There is nobody below the header in row {header_number}. Add a row each.")
    roster = _roster(entries, ignored, party, monsters=monsters or lists_monsters)
    if not roster.encounters or Column("count") in columns:
        return roster
    hint = " (head it Count if it says how many)"
    return replace(roster, ignored=[what + hint * may_be_a_count(what) for what in roster.ignored])


def _roster(entries: list[Entry], ignored: list[str], party: Party, *, monsters: bool) -> Roster:
    taken = {fold(character.name): "in the campaign" for character in party.characters}
    recruits: list[Recruit] = []
    problems: list[str] = []
    defaulted: dict[str, list[str]] = defaultdict(list)
    for entry in entries:
        try:
            recruit, left_out = recruit_from(entry, "monster" if monsters else kind_of(entry.cells))
            if recruit.sheet.monster:
                check_sheet(recruit.sheet, party.rules)
                valid_name(str(recruit.sheet.encounter))
            else:
                name = new_character(recruit, party.rules).name
                if fold(name) in taken:
                    raise BadInput(f"the name {quoted(name)} is already taken {taken[fold(name)]}")
                taken[fold(name)] = f"by {entry.place.lower()}"
                for field in set(DEFAULTABLE) - set(entry.fields):
                    defaulted[field].append(name)
        except BadInput as error:
            problems.append(f"{entry.place}: {error.reason.removesuffix('.')}.")
            continue
        recruits.append(recruit)
        ignored += left_out
    if problems:
        more = len(problems) - _PROBLEMS_SHOWN
        shown = problems[:_PROBLEMS_SHOWN] + ([f"And {more} more."] if more > 0 else [])
        raise BadInput(f"{' '.join(shown)} Nothing was imported: mend that, and try again.")
    in_order = {field: defaulted[field] for field in DEFAULTABLE if field in defaulted}
    titles = {fold(recruit.sheet.encounter or "") for recruit in recruits}
    replaced = [old.title for old in party.encounters or () if fold(old.title) in titles]
    return Roster(Import(recruits), list(dict.fromkeys(ignored)), in_order, replaces=replaced)
