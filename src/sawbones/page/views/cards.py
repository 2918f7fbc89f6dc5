"""What is waiting for the GM or for a player, as cards with their answers."""

from collections.abc import Iterator

from msgspec import Struct

from sawbones.model.commands import Command, NoDamage
from sawbones.model.names import counted, listed
from sawbones.model.party import Party
from sawbones.model.ruleset import Ruleset
from sawbones.page import seats
from sawbones.page.keys import Keys
from sawbones.page.views.controls import Button, does, opens, those
from sawbones.page.views.drawing import Part
from sawbones.present import words
from sawbones.present.status import warnings
from sawbones.present.views import Caution, CharacterStatus, Entry, Owed, Status

_MOST_CARDS = 30
_REMINDED_FOR_ENTRIES = 3


class Card(Struct, frozen=True):
    key: str
    text: str
    style: str = ""
    buttons: tuple[Button, ...] = ()
    more: str = ""
    odds: str = ""
    """The slot whose odds go here. Only a choice has one."""


class NeedsYou(Part, frozen=True):
    drawn_by = ("gm.html", "needs_you")
    cards: tuple[Card, ...]
    waited_for: tuple[str, ...]
    """Those who may still reroll a blast's save."""


class Waiting(Part, frozen=True):
    drawn_by = ("phone.html", "waiting")
    cards: tuple[Card, ...]


def for_gm(party: Party, status: Status, log: list[Entry], keys: Keys) -> tuple[Card, ...]:
    cards = [*_reminders(log)]
    if status.party_has_fallen:
        more = "What happens now is yours to say."
        cards.append(Card("fallen", "The whole party has fallen.", "grave", more=more))
    fallen = _owing(status, "end-fight")
    together = ("end-fight", "short-rest") if len(fallen) > 1 else ("short-rest",)
    if len(fallen) > 1:
        cards.append(Card("down", f"{listed(fallen, most=6)} have fallen.", "grave"))
    put_off = {("choose", c.name) for c in status.in_full() if c.pending and c.pending.waits}
    singly = [o for o in status.owed if o.command not in together]
    singly = [owed for owed in singly if (owed.command, owed.name) not in put_off]
    singly.sort(key=lambda owed: status[owed.name].state == "up")  # The fallen come first.
    cards += [_debt(owed, status[owed.name], gm=True) for owed in singly[:_MOST_CARDS]]
    if status.blast:
        ways = (opens("Deal the damage", "blast"), does(NoDamage.label, NoDamage()))
        cards.append(Card("blast", "The saves are rolled.", "", ways, "Is there damage?"))
    if called := _owing(status, "short-rest")[:_MOST_CARDS]:
        picks = [opens(name, "short-rest", name) for name in called]
        roll = does("Roll for them all", {"command": "call-rest", "roll": True}, "primary")
        cards.append(Card("called", "Called to a short rest.", "", (roll, *picks)))
    resting = [c.name for c in party.characters if c.in_party and c.long_rest]
    if resting and "long-rest" in status.options:
        text = f"A long rest is unfinished for {listed(resting)}."
        cards.append(Card("resting", text, "", (opens("Carry on", "long-rest", "", "primary"),)))
    return (*cards, *map(_phone_asking, seats.asking(keys, party)))


def for_player(status: Status, mine: list[str], *, sees_odds: bool) -> tuple[Card, ...]:
    cards = [
        _debt(owed, status[owed.name], gm=False, sees_odds=sees_odds)
        for owed in status.owed
        if owed.name in mine
    ]
    if up := [name for name in mine if _is_up_and_here(status[name])]:
        helper = status[helper_among(status, up) or up[0]]
        cards[:0] = [
            _dying_ally(ally, helper) for ally in _owing(status, "aid") if ally not in mine
        ]
    if status.party_has_fallen and any(status[name].state != "dead" for name in mine):
        more = "What happens now is for the GM to say."
        cards.insert(0, Card("fallen", "The whole party has fallen.", "grave", more=more))
    return tuple(cards)


def helper_among(status: Status, names: list[str]) -> str:
    """The first of these who can help an ally."""
    return next((name for name in names if can_help(status[name])), "")


def can_help(c: CharacterStatus) -> bool:
    return _is_up_and_here(c) and not answers(c)


def _is_up_and_here(c: CharacterStatus) -> bool:
    return c.state == "up" and not c.away


def awaits_answer(status: Status, name: str) -> bool:
    debts = (_debt(owed, status[name], gm=False) for owed in status.owed if owed.name == name)
    return any(card.buttons for card in debts)


def answers(c: CharacterStatus) -> tuple[Button, ...]:
    if not (choice := c.pending) or choice.waits:
        return ()
    forfeit = f"Give up {counted(choice.picks, 'unspent pick')}?" if choice.picks else ""
    return tuple(
        does(
            words.option_label(option, choice.kind),
            {"command": "choose", "name": c.name, "options": [option], "choice": choice.id},
            confirm=forfeit if option == "done" else "",
        )
        for option in choice.options
    )


def choice_card(c: CharacterStatus, *, sees_odds: bool = True) -> Card | None:
    if not c.pending:
        return None
    owed = Owed(c.name, "choose", c.pending.question)
    return _debt(owed, c, gm=False, sees_odds=sees_odds)


def cautions(party: Party, command: Command) -> list[Card]:
    """What to know before giving this command."""
    found = warnings(party, command)
    cards = [_caution(each, party.rules) for each in found if each.kind != "no-rest"]
    if unmended := [each.name for each in found if each.kind == "no-rest"]:
        cards.append(Card("no-rest", f"Only a long rest will mend {listed(unmended)}."))
    return cards


def _caution(caution: Caution, rules: Ruleset) -> Card:
    text, name = caution.text, caution.name
    if caution.kind == "lapse":
        text = f"{rules.long_rest_lapses_hours} hours without resting give up {name}'s long rest."
    remedy = (does("An apothecary tends it first", caution.remedy),) if caution.remedy else ()
    odds = f"wound:{name}" if caution.kind in ("wound", "tended-wound") else ""
    return Card(f"{caution.kind}:{name}", text, "caution", remedy, odds=odds)


def _owing(status: Status, debt: str) -> list[str]:
    return [owed.name for owed in status.owed if owed.command == debt]


def _debt(owed: Owed, c: CharacterStatus, *, gm: bool, sees_odds: bool = True) -> Card:
    command = {"command": owed.command, "name": c.name}
    buttons: tuple[Button, ...] = ()
    topic = ""
    match owed.command:
        case "choose":
            buttons = answers(c)
            topic = "choice" if buttons else ""
        case "examine":
            lost = does("The body is lost", {"command": "kill", "name": c.name})
            buttons = those({does("Roll the death check", command, "primary"): True, lost: gm})
            topic = "death"
        case "aid":
            buttons = (does("Give aid" if gm else "An ally gives aid", command, "primary"),)
        case "tend":
            buttons, topic = (does("An apothecary tends it", command),), "wound"
        case "short-rest":
            skip = does("Sit it out", {"command": "skip-rest", "name": c.name})
            buttons = (opens("Pick a rest", "short-rest", c.name, "primary"), skip)
    style = "grave" if c.state != "up" else "caution" if owed.command == "tend" else ""
    odds = f"{topic}:{c.name}" if topic and sees_odds else ""
    return Card(f"{owed.command}:{c.name}", owed.text, style, buttons, odds=odds)


def _dying_ally(name: str, helper: CharacterStatus) -> Card:
    key, text, by = f"aid:{name}", f"{name} is dying.", helper.name
    if not can_help(helper):
        return Card(key, text, "grave", more=f"{by} can help once the choice below is made.")
    aid = does(f"{by} gives aid", {"command": "aid", "name": name, "by": by}, "primary")
    return Card(key, text, "grave", (aid, opens("Heal instead", "help", name)))


def _reminders(log: list[Entry]) -> Iterator[Card]:
    """Each stays for a few entries, or to the fight's end. After that, it is on its row."""
    for entry in reversed(log[-_REMINDED_FOR_ENTRIES:]):
        for number, line in enumerate(() if entry.undone else entry.lines):
            if line.kind == "FightEnded":
                return
            if line.kind == "Reminder":
                yield Card(f"reminder:{entry.id}:{number}", line.text, "caution reminder")


def _phone_asking(asking: seats.Asking) -> Card:
    answer = {"phone": asking.phone, "names": asking.names}
    buttons = (
        does("Give back", answer | {"allow": True}, "primary", to="answer"),
        does("No", answer | {"allow": False}, to="answer"),
    )
    text = f"Phone {asking.number} asks to play {listed(asking.names)}."
    return Card(f"asking:{asking.phone}", text, "", buttons)
