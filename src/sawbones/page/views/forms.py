"""Reads what was typed into a form as a command. Text that could mean two things is refused."""

import re
from typing import Annotated, Any

from msgspec import Meta, Struct

from sawbones.dice.notation import plain_signs
from sawbones.errors import BadInput, quoted
from sawbones.exchange.cells import without_hit_dice
from sawbones.model.commands import Command, command_from
from sawbones.model.fields import ability_name
from sawbones.model.names import fold, sentence_case
from sawbones.model.terms import spell_level, supply_name
from sawbones.model.validation import convert

Form = dict[str, Any]

# A form with several buttons sends all its fields, whichever was pressed.
_NOT_FOR = {
    "heal": ("name", "hazard", "nonphysical", "spare", "half"),
    "cure": ("amount",),
    "encounter": ("monster", "monsters", "when_staggered"),
    "save": ("for", "skilled", "advantage", "disadvantage", "ignore_injury"),
}
_DICE = r"\d*d\d+|\d+"
_AMOUNT = rf"(?:{_DICE})(?: ?[-+] ?(?:{_DICE}))*(?:/2)?"
_MONSTERS = re.compile(
    rf"(?:(?P<count>{_AMOUNT}) ?[x×]? )?(?P<name>.+?)(?:,? with |[,:]? hp:? |, ?| \(| )"
    rf"(?P<hp>{_AMOUNT}(?: ?(?:hp ?)?\({_AMOUNT}(?: ?hp)?\))?) ?(?:hp|hit points)?(?: each)?\)?",
    re.IGNORECASE,
)
_ANOTHER_KIND = re.compile(
    r"\b(hp|hit points|\d*d\d+)\b|([,;&+]| and| plus) ?(\d|an? )|\d ?([,;&+]| and )", re.IGNORECASE
)
_NUMBERS = ("two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_SINGULAR = (
    (r"(zomb|pix|nix|brown|gen|faer|valkyr|kelp|selk|hood)ies$", r"\1ie"),
    (r"ies$", "y"),
    (r"(l|ar|ie)ves$", r"\1f"),
    (r"(ss|x|ch|sh)es$", r"\1"),
    (r"(?<!sha)(?<!dol)men$", "man"),
    (r"(?<![su])(?<!ri)(?<!ti)(?<!clop)s$", ""),
)
_SPELLS = re.compile(
    r"(?:(?:level|spell)[- ]?([1-9]\d?)[: ]|([1-9]\d?) ?:) ?(\d{1,9})(?: |$)", re.IGNORECASE
)
_ABILITY = re.compile(r"([^\d\s][^:]*?) ?: ?(\d{1,9})(?: |$)")
_ABILITY_WITHOUT_COLON = re.compile(r"([^\d\s].*?) [x×]?(\d{1,9})(?: |$)")
_LONGEST_TEXT = 2_000


class _EncounterForm(Struct):
    title: str
    new_title: str = ""
    sheets: list[Form] = []
    kinds: dict[Annotated[str, Meta(pattern=r"^[0-9]{1,4}\.")], str] = {}
    """Keys are like `0.name`."""


def command_from_form(form: Form) -> Command:
    verb = str(form.get("command"))
    data = {key: value for key, value in form.items() if key not in _NOT_FOR.get(verb, ())}
    if isinstance(data.get("modifier"), str):
        data["modifier"] = plain_signs(data["modifier"]).removeprefix("+")
    if verb == "add":
        data = _add(data)
    elif verb == "edit" and isinstance(data.get("values"), dict):
        data["values"] = _values(dict(data["values"]))
    elif verb == "edit-encounter" and "sheets" in data:
        data = _encounter(convert(data, _EncounterForm))
    elif verb == "afflict":
        data.setdefault("cures", ["fiat"])
    return command_from(data, strict=False)


def uses_in(text: str) -> dict[str, int]:
    """`Adaptable 4, Second Wind 2, 3:1`. A spell level comes back as `spell-3`."""
    found: dict[str, int] = {}
    for item in re.split("[,;]", _tidy(text)):
        rest = item.strip()
        while rest:
            if match := _SPELLS.match(rest):
                name, uses = f"spell-{match[1] or match[2]}", match[3]
            elif match := _ability(rest):
                name, uses = match[1], match[2]
            elif rest[0].isdecimal():
                raise BadInput(
                    f"Write each spell level as 2:1, level then uses; not {quoted(rest)}."
                )
            else:
                raise BadInput(f"How many uses does {quoted(rest)} have? Write it like Rage 2.")
            if fold(name) in map(fold, found):
                raise BadInput(f"{sentence_case(supply_name(name))} is there twice. Give it once.")
            found[name], rest = int(uses), rest[match.end() :]
    return found


def _ability(text: str) -> re.Match[str] | None:
    """A name may hold a number only where a colon ends the name, as in `Rank 2 Shot: 3`."""
    named = _ABILITY.match(text)
    return named if named and not named[1][-1].isdecimal() else _ABILITY_WITHOUT_COLON.match(text)


def monsters_in(text: str) -> Form:
    """`2d6 goblins, 1d8 HP`, `Ogre 34` or `2 zombies 18 (4d8)`."""
    match = _MONSTERS.fullmatch(_tidy(plain_signs(text)))
    if not match or re.search(rf"(^|[ ,])({_DICE}|hp)$|^({_DICE})\b", match["name"], re.IGNORECASE):
        raise BadInput(
            f"Say how many, what they are and their hit points, like 2d6 goblins, 1d8 HP; "
            f"not {quoted(text)}."
        )
    if _ANOTHER_KIND.search(match["name"]):
        raise BadInput(f"Add one kind of monster at a time. {quoted(text)} seems to be more.")
    count, name = (match["count"], match["name"]) if match["count"] else _counted(match["name"])
    return _kind(count, name, match["hp"])


def _counted(words: str) -> tuple[str, str]:
    """`three goblins` and `an ogre`, but not `Three Finger Jack`."""
    first, _, rest = words.partition(" ")
    if rest and first.lower() in ("a", "an"):
        return "1", rest
    if first.lower() in _NUMBERS and _singular(rest) != rest:
        return str(_NUMBERS.index(first.lower()) + 2), rest
    return "1", words


def _kind(count: str, name: str, hp: str) -> Form:
    """Where several may arrive each is numbered, so `goblins` names one Goblin."""
    name = sentence_case(name if count == "1" else _singular(name))
    return {"count": count, "name": name, "hp": without_hit_dice(hp).lower().rstrip(" hp")}


def _singular(name: str) -> str:
    for ending, replacement in _SINGULAR:
        one, changes = re.subn(ending, replacement, name, flags=re.IGNORECASE)
        if changes:
            return one
    return name


def _tidy(text: str) -> str:
    if len(text) > _LONGEST_TEXT:
        raise BadInput(f"{quoted(text)} is too long. Keep it to {_LONGEST_TEXT:,} letters.")
    return " ".join(text.split())


def _add(data: Form) -> Form:
    if "monsters" in data:
        data |= monsters_in(str(data.pop("monsters")))
    typed = [data.pop(key) for key in ("abilities", "spells") if isinstance(data.get(key), str)]
    for name, uses in uses_in(",".join(typed)).items():
        level = spell_level(name)
        data.setdefault("spells" if level else "abilities", {})[level or name] = uses
    return data


def _values(values: Form) -> Form:
    new = uses_in(str(values.pop("new-abilities", "")))
    return values | {f"max-{ability_name(name)}": uses for name, uses in new.items()}


def _encounter(form: _EncounterForm) -> Form:
    rows: dict[int, Form] = {}
    for key, typed in form.kinds.items():
        place, _, field = key.partition(".")
        rows.setdefault(int(place), {})[field] = typed
    old = dict(enumerate(form.sheets))
    sheets = []
    for number, row in rows.items():
        sheet = old.get(number, {})
        if "name" not in row and sheet:
            continue
        if "name" not in row:
            raise BadInput(f"Row {number + 1} needs the monster's name. Give it, or clear the row.")
        if "hp" not in row:
            raise BadInput(f"Row {number + 1}, {quoted(row['name'])}, needs its hit points.")
        kind = _kind(row.get("count", "1"), row["name"], row["hp"])
        # A name that was left alone has been read once already.
        if row["name"] == sheet.get("name"):
            kind["name"] = row["name"]
        sheets.append(sheet | {"when_staggered": "", "monster": True} | row | kind)
    if not sheets:
        raise BadInput("An encounter needs at least one kind of monster.")
    return {
        "command": "edit-encounter",
        "title": form.title or form.new_title,
        "new_title": form.new_title,
        "monsters": sheets,
        "create": not form.title,
    }
