"""Reads monsters as a GM writes them. Words that could mean two things are refused."""

import re

from sawbones.dice.notation import plain_signs
from sawbones.errors import BadInput, quoted
from sawbones.exchange.cells import without_hit_dice
from sawbones.model.names import sentence_case

_DICE = r"\d*d\d+|\d+"
_AMOUNT = rf"(?:{_DICE})(?: ?[-+] ?(?:{_DICE}))*(?:/2)?"
_HAVING = r",?(?: each| that| who)? (?:with|has|have|at|of|each) "
_MONSTERS = re.compile(
    rf"(?:(?P<count>{_AMOUNT}) ?[x×]? )?(?P<name>.+?)"
    rf"(?: [x×] ?(?P<times>{_DICE})|(?<=[^su]s) \((?P<pack>{_AMOUNT})\))?"
    rf"(?:{_HAVING}|[,:]? \(?(?:hp|hit points):? |, ?|:? \(?)"
    rf"(?P<hp>{_AMOUNT}(?: ?(?:hp ?)?\({_AMOUNT}(?: ?hp)?\))?) ?(?:hp|hit points)?(?: each)?\)?",
    re.IGNORECASE,
)
_OTHER_STAT = r"(?:hd|hit dice|ac|cr|level|lvl|xp|move|mv|damage|dmg)"
# Only between commas: in `Ogre 4 HD 22 HP`, either number could be the Hit Dice.
_LISTED_STAT = re.compile(
    rf"(?:(?<=[,;:] )|(?<=\())(?:{_OTHER_STAT}:? ?(?:{_AMOUNT})|(?:{_AMOUNT}) ?{_OTHER_STAT})"
    r"(?:[,;] ?|(?=\))|$)",
    re.IGNORECASE,
)
_STAT_IN_NAME = re.compile(rf"(?<![^\W\d]){_OTHER_STAT}(?::?$| ?\d|[,;)])", re.IGNORECASE)
_SPARE_NUMBER = re.compile(rf"(^|[ ,])\(?[x×]?({_DICE}|hp)[x×)]?$|^({_DICE})\b", re.IGNORECASE)
_JOINED = r"(?: ?[,;&+] ?| and | plus )"
# Capitals tell one name, such as `Giant, Hill` or `Hack and Slash`, from a list.
_ANOTHER_KIND = re.compile(
    r"\b(hp|hit points|\d*d\d+)\b|([,;&+]| and| plus) ?(\d|an? )"
    rf"|{_JOINED}(?-i:[a-z])|(\d|[^su]s){_JOINED}",
    re.IGNORECASE,
)
_NUMBERS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_SINGULAR = (
    (r"(zomb|pix|nix|brown|gen|faer|valkyr|kelp|selk|hood)ies$", r"\1ie"),
    (r"ies$", "y"),
    (r"(l|ar|ie)ves$", r"\1f"),
    (r"(ss|x|ch|sh)es$", r"\1"),
    (r"(clop)es$", r"\1s"),
    (r"(?<!sha)(?<!dol)(m)en$", r"\1an"),
    (r"(?<![su])(?<!ri)(?<!ti)(?<!clop)s$", ""),
)


def monsters_in(text: str) -> dict[str, str]:
    """`2d6 goblins, 1d8 HP`, `Ogre 34` or `2 zombies 18 (4d8)`."""
    line = re.sub(r"[,;] ?(\)?)$", r"\1", _LISTED_STAT.sub("", plain_signs(text)))
    match = _MONSTERS.fullmatch(line)
    counts = [count for count in match.group("count", "times", "pack") if count] if match else []
    if (
        not match
        or len(counts) > 1
        or _SPARE_NUMBER.search(match["name"])
        or _STAT_IN_NAME.search(match["name"])
    ):
        raise BadInput(
            f"Say how many, what they are and their hit points, like 2d6 goblins, 1d8 HP; "
            f"not {quoted(text)}."
        )
    if _ANOTHER_KIND.search(match["name"]):
        raise BadInput(f"Add one kind of monster at a time. {quoted(text)} seems to be more.")
    count, name = (counts[0], match["name"]) if counts else _counted(match["name"])
    return kind_of_monster(count, name, match["hp"])


def kind_of_monster(count: str, name: str, hp: str) -> dict[str, str]:
    """Where several may arrive each is numbered, so `goblins` names one Goblin."""
    name = sentence_case(name if count == "1" else _one_of(name))
    return {"count": count, "name": name, "hp": without_hit_dice(hp).lower().rstrip(" hp")}


def _counted(words: str) -> tuple[str, str]:
    """`three goblins`, `two deer` and `an ogre`, but not `Three Finger Jack`."""
    first, _, rest = words.partition(" ")
    is_counted = _one_of(rest) != rest or (rest.isalpha() and rest.islower())
    if first.lower() in _NUMBERS and is_counted and not re.match(r"(?i)(or|dozen|hundred) ", rest):
        return str(_NUMBERS.index(first.lower()) + 1), rest
    if _one_of(words) != words or _singular(words) != words:
        raise BadInput(
            f"How many is {quoted(words)}? Start with a number or dice, like 3 goblins, 7 HP."
            " If it is one creature, start with 1."
        )
    return "1", rest if rest and first.lower() in ("a", "an") else words


def _one_of(name: str) -> str:
    """`swarms of rats` and `men-at-arms` have their plural in front."""
    head, *rest = re.split(r"(?i)([- ](?:of|at)[- ]|,| \()", name, maxsplit=1)
    return "".join([_singular(head), *rest])


def _singular(name: str) -> str:
    for ending, replacement in _SINGULAR:
        if plural := re.search(ending, name, re.IGNORECASE):
            one = plural.expand(replacement)
            return name[: plural.start()] + (one.upper() if plural[0].isupper() else one)
    return name
