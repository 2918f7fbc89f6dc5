"""A player's screen. It is drawn only from what players may see, so it has nothing to leak."""

from collections.abc import Iterator

from msgspec import Struct
from msgspec.structs import replace

from sawbones.access import WATCHER, Actor
from sawbones.model.party import Party
from sawbones.model.ruleset import Ruleset
from sawbones.page import seats
from sawbones.page.snapshot import Snapshot
from sawbones.page.views import cards, rows, sheet, story
from sawbones.page.views.controls import Button, does, opens, path, those
from sawbones.page.views.drawing import Part, Parts
from sawbones.page.views.frame import Pad, clock
from sawbones.page.views.phones import claims
from sawbones.page.views.stages import stages
from sawbones.present import words
from sawbones.present.status import next_deadline
from sawbones.present.views import CharacterStatus, Deadline, Entry, Glimpse, Status

_ENTRIES = 5


class Phone(Part, frozen=True):
    drawn_by = ("phone.html", "phone")
    title: str
    own: tuple[str, ...]
    """The parts about this phone's characters, in order."""
    monsters: tuple[str, ...]
    allies: tuple[str, ...]


class Tab(Struct, frozen=True):
    name: str
    hint: str
    shows: str


class Tabs(Part, frozen=True):
    drawn_by = ("phone.html", "tabs")
    tabs: tuple[Tab, ...]


class Hero(Part, frozen=True):
    drawn_by = ("phone.html", "hero")
    name: str
    condition: str
    stamps: tuple[rows.Stamp, ...]
    gauge: rows.Gauge
    circumstances: str


class Living(Part, frozen=True):
    drawn_by = ("phone.html", "living")
    name: str
    can_be_hit: bool
    can_be_healed: bool
    actions: tuple[Button, ...]
    injuries: tuple[sheet.InjuryCard, ...]
    cure: Button | None
    supplies: tuple[sheet.Supply, ...]
    pools: rows.Pools
    returning: tuple[str, ...]
    rolls_real_dice: bool


class Dead(Part, frozen=True):
    drawn_by = ("phone.html", "dead")
    cause: str
    heirs: tuple[Button, ...]


class Other(Part, frozen=True):
    """An ally, or a monster."""

    drawn_by = ("phone.html", "other")
    name: str
    condition: str
    stamps: tuple[rows.Stamp, ...]
    gauge: rows.Gauge | None = None
    notes: tuple[rows.Note, ...] = ()
    help: Button | None = None


def screen(snapshot: Snapshot, actor: Actor) -> Parts:
    party, status, log = snapshot.party(actor), snapshot.status(actor), snapshot.log(actor)
    held = [c for c in party.characters if c.id in actor.characters and not c.monster]
    ids = {c.name: c.id for c in sorted(held, key=lambda c: not c.is_alive)}
    can_help = bool(cards.helper_among(status, list(ids)))
    parts = Parts(snapshot.shared(_on_every_phone, can_help))
    own = tuple(map(parts.add, _own(ids, snapshot, actor)))
    if not own:
        parts["claims"] = claims(snapshot, actor)
    for character in held:
        del parts[rows.row_key(character)]
    others = [c for c in party.characters if c.name not in ids]
    monsters = tuple(rows.row_key(c) for c in others if c.monster)
    allies = tuple(rows.row_key(c) for c in others if not c.monster)
    parts.add(clock(status, _deadline(status, replace(party, characters=tuple(held)))))
    stages(parts, log, status, list(ids), sees_odds=snapshot.shows_odds(actor))
    parts.add(Phone("view", snapshot.title, own, monsters, allies))
    return parts


def _on_every_phone(snapshot: Snapshot, can_help: bool) -> Parts:
    party, status, parts = snapshot.party(WATCHER), snapshot.status(WATCHER), Parts()
    for character, seen in zip(party.characters, status.characters, strict=True):
        parts.add(_other(rows.row_key(character), seen, party.rules, can_help=can_help))
    parts.add(Pad("pad"))
    story.recent(parts, snapshot.log(WATCHER)[-_ENTRIES:])
    return parts


def _deadline(status: Status, held: Party) -> Deadline | None:
    """The table's next timer, or the phone's own if that is as pressing."""
    first = status.next_deadline
    own = first and next_deadline(held)
    return own if own and first and replace(own, text=first.text) == first else first


def _own(ids: dict[str, int], snapshot: Snapshot, actor: Actor) -> Iterator[Part]:
    party, status = snapshot.party(actor), snapshot.status(actor)
    sees_odds = snapshot.shows_odds(actor)
    # What waits stands near the top, where it is seen, but never under another character's name.
    waiting = cards.Waiting("waiting-cards", cards.for_player(status, [*ids], sees_odds=sees_odds))
    if len(ids) > 1:
        yield Tabs("tabs", tuple(Tab(n, _hint(status, n), f"hero-{id_}") for n, id_ in ids.items()))
        yield waiting
    for name, id_ in ids.items():
        c, key = status[name], f"self-{id_}"
        yield _hero(f"hero-{id_}", c, party.rules)
        if len(ids) == 1:
            yield waiting
        if c.state == "dead":
            heirs = [] if c.hireling else seats.heirs(snapshot.keys, party, actor)
            yield Dead(key, _cause(name, snapshot.log(actor)), tuple(map(_take_over, heirs)))
        else:
            ally = cards.helper_among(status, [other for other in ids if other != name])
            real_dice = id_ in snapshot.settings.own_dice
            yield _living(key, c, ally, sees_odds=sees_odds, real_dice=real_dice)


def _hero(key: str, c: CharacterStatus, rules: Ruleset) -> Hero:
    circumstances = "" if c.state == "dead" else words.circumstances_sentence(c, stamped=True)
    return Hero(key, c.name, c.condition, rows.stamps(c), rows.gauge(c, rules), circumstances)


def _living(key: str, c: CharacterStatus, ally: str, *, sees_odds: bool, real_dice: bool) -> Living:
    """`ally` is another of this phone's characters who can help, if there is one."""
    by_ally = Button(f"Help from {ally}", dialog=path("help", name=c.name, by=ally))
    offered = {
        opens("Check, save or act", "roll", c.name): "check" in c.options,
        opens("Short rest", "short-rest", c.name): "short-rest" in c.options,
        opens("Heal by a spell or ability", "help", c.name): (
            "spend" in c.options and c.abilities and _needs_help(c)
        ),
        by_ally: ally and not c.away and _needs_help(c),
        opens("Odds", "odds", c.name): sees_odds,
    }
    cure = opens("Cure one, or add a note", "injuries", c.name)
    return Living(
        key=key,
        name=c.name,
        can_be_hit=c.state == "up",
        can_be_healed="heal" in c.options,
        actions=those(offered),
        injuries=sheet.injury_cards(c),
        cure=cure if "cure" in c.options else None,
        supplies=sheet.supplies(c),
        pools=rows.pools(c),
        returning=tuple(c.returning),
        rolls_real_dice=real_dice,
    )


def _cause(name: str, log: list[Entry]) -> str:
    lines = (line for entry in reversed(log) if not entry.undone for line in entry.lines)
    deaths = (line.text for line in lines if line.kind == "Died" and line.who == name)
    return next(deaths, f"{name} is All Dead.")


def _take_over(name: str) -> Button:
    hint = "who becomes a PC, with Reroll dice"
    return does(f"Play on as {name}", {"name": name}, "primary", hint, to="take-over")


def _hint(status: Status, name: str) -> str:
    if cards.awaits_answer(status, name):
        return "needs you"
    return "dead" if status[name].state == "dead" else f"{status[name].hp} HP"


def _other(key: str, c: Glimpse, rules: Ruleset, *, can_help: bool) -> Other:
    if not isinstance(c, CharacterStatus):
        return Other(key, c.name, c.condition, (rows.Stamp(c.condition, "state"),))
    if c.state == "dead":
        return Other(key, c.name, c.condition, rows.stamps(c))
    help_ = opens("Help", "help", c.name, spoken=f"Help {c.name}")
    return Other(
        key,
        c.name,
        c.condition,
        rows.stamps(c),
        rows.gauge(c, rules),
        rows.ailments(c),
        help_ if can_help and not c.away and _needs_help(c) else None,
    )


def _needs_help(c: CharacterStatus) -> bool:
    return c.hp < c.max_hp or bool(c.injuries)
