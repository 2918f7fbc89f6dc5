"""Reads monsters as a GM writes them. Words that could mean two things are refused."""

import re

from sawbones.dice.notation import plain_signs, refuse_range
from sawbones.errors import BadInput, quoted
from sawbones.exchange.cells import without_hit_dice
from sawbones.model.names import ONE_TO_TEN, sentence_case
from sawbones.model.plurals import is_plural, one_of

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
_LABELLED_STAT = rf"{_OTHER_STAT}:? ?(?:{_AMOUNT})(?: ?(?:ft\.?|feet|['’]))?"
# Only between commas: in `Ogre 4 HD 22 HP`, either number could be the Hit Dice.
_LISTED_STAT = re.compile(
    rf"(?:(?<=[,;:] )|(?<=\())(?:{_LABELLED_STAT}|(?:{_AMOUNT}) ?{_OTHER_STAT})"
    r"(?:[,;] ?|(?=\))|$)",
    re.IGNORECASE,
)
# With no commas, every label must come before its number: `Troll AC 15 HP 30`.
_STATS_BEFORE_HP = re.compile(
    rf"(?<=[ (])(?:{_LABELLED_STAT},? )+(?=(?:hp|hit points):? \d)", re.IGNORECASE
)
_STAT_IN_NAME = re.compile(
    rf"(?<![^\W\d]){_OTHER_STAT}(?::?$| ?\d|[,;)])|(?<![a-z])(hd|hit dice)\b", re.IGNORECASE
)
_SPARE_NUMBER = re.compile(rf"(^|[ ,])\(?[x×]?({_DICE}|hp)[x×)]?$|^({_DICE})\b", re.IGNORECASE)
_JOINED = r"(?: ?[,;&+] ?| and | plus )"
# Capitals tell one name, such as `Giant, Hill` or `Hack and Slash`, from a list.
_ANOTHER_KIND = re.compile(
    r"\b(hp|hit points|\d*d\d+)\b|([,;&+]| and| plus) ?(\d|an? )"
    rf"|{_JOINED}(?-i:[a-z])|(\d|[^su]s){_JOINED}",
    re.IGNORECASE,
)
_COUNT_GOES_ON = re.compile(r"(to|or|(dozen|hundred|thousand|score|pair)s?) ", re.IGNORECASE)
_RANGE_IN_WORDS = re.compile(r"\b\d+ (?:to|or) \d+\b", re.IGNORECASE)
_HP_OF_EACH = re.compile(r"\b(hp|hit points):? \d+(, ?\d+)+\)?$", re.IGNORECASE)


def monsters_in(text: str) -> dict[str, str]:
    """`2d6 goblins, 1d8 HP`, `Ogre 34` or `2 zombies 18 (4d8)`."""
    line = _LISTED_STAT.sub("", _STATS_BEFORE_HP.sub("", plain_signs(text)))
    line = re.sub(r"[,;] ?(\)?)$", r"\1", line)
    for words in _RANGE_IN_WORDS.findall(line):
        refuse_range(words)
    if _HP_OF_EACH.search(line):
        raise BadInput("Give their hit points as one number or as dice, or add them one by one.")
    match = _MONSTERS.fullmatch(line)
    counts = [count for count in match.group("count", "times", "pack") if count] if match else []
    if (
        not match
        or len(counts) > 1
        or _SPARE_NUMBER.search(match["name"])
        or _STAT_IN_NAME.search(match["name"])
    ):
        stats = " Hit Dice and other stats are not enough." if _STAT_IN_NAME.search(text) else ""
        raise BadInput(
            f"Say how many, what they are and their hit points, like 2d6 goblins, 1d8 HP; "
            f"not {quoted(text)}.{stats}"
        )
    if _ANOTHER_KIND.search(match["name"]):
        raise BadInput(f"Add one kind of monster at a time. {quoted(text)} seems to be more.")
    if counts and _COUNT_GOES_ON.match(match["name"]):
        raise BadInput(_how_many(text))
    count, name = (counts[0], match["name"]) if counts else _counted(match["name"])
    return kind_of_monster(count, name, match["hp"])


def kind_of_monster(count: str, name: str, hp: str) -> dict[str, str]:
    """Where several may arrive each is numbered, so `goblins` names one Goblin."""
    name = sentence_case(name if count == "1" else one_of(name))
    return {"count": count, "name": name, "hp": without_hit_dice(hp).lower().rstrip(" hp")}


def _how_many(words: str) -> str:
    return f"How many is {quoted(words)}? Start with a number or dice, like 3 goblins, 7 HP."


def _counted(words: str) -> tuple[str, str]:
    """`three goblins`, `two deer` and `an ogre`, but not `Three Finger Jack`."""
    first, _, rest = words.partition(" ")
    is_counted = one_of(rest) != rest or (rest.isalpha() and rest.islower())
    if first.lower() in ONE_TO_TEN and is_counted and not _COUNT_GOES_ON.match(rest):
        return str(ONE_TO_TEN.index(first.lower()) + 1), rest
    if is_plural(words):
        raise BadInput(f"{_how_many(words)} If it is one creature, start with 1.")
    return "1", rest if rest and first.lower() in ("a", "an") else words
