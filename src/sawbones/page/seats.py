"""Who plays whom on which phone, and how the table likes to play.

Seats are no part of the story, so undo passes them by. Each action may be repeated without harm,
but for `RenewLink`, which makes another link every time.
"""

from typing import Annotated, assert_never

from msgspec import Meta, Struct
from msgspec.structs import replace

from sawbones.access import Actor, require_gm
from sawbones.campaign import Campaign
from sawbones.engine.targets import find
from sawbones.errors import BadInput, Forbidden, Refused
from sawbones.model.character import Character
from sawbones.model.commands import Promote
from sawbones.model.party import Party, Settings
from sawbones.model.terms import Name
from sawbones.page.keys import Keys, key_of
from sawbones.present.audience import without_secrets

Names = Annotated[list[Name], Meta(min_length=1, max_length=100)]


class _Action(Struct, frozen=True, forbid_unknown_fields=True):
    pass


class Claim(_Action, frozen=True):
    """Puts free characters on the sender's phone. Only the GM can take a claimed one."""

    names: Names


class Ask(_Action, frozen=True):
    """Asks the GM for characters that another phone holds, as after a phone has forgotten them."""

    names: Names


class LetGo(_Action, frozen=True):
    """Takes characters off the sender's phone, or withdraws its asking for them."""

    names: Names


class TakeOver(_Action, frozen=True):
    """A dead PC's player takes a hireling, who becomes a PC. The dead one leaves the phone."""

    name: Name


class Answer(_Action, frozen=True):
    """The GM's yes or no to a phone that asks."""

    phone: Name
    names: Names
    allow: bool


class Seat(_Action, frozen=True):
    """The GM frees a character, or moves them to the phone that holds `beside`."""

    name: Name
    beside: Name | None = None


class RenewLink(_Action, frozen=True):
    """The GM ends the players' token, and with it every phone's."""


class ChangeSettings(_Action, frozen=True):
    odds_for_players: bool | None = None
    gm_rolls_dice: bool | None = None
    own_dice: dict[Name, bool] = {}


Action = Claim | Ask | LetGo | TakeOver | Answer | Seat | RenewLink | ChangeSettings
ACTIONS: dict[str, type[Action]] = {
    "claim": Claim,
    "ask": Ask,
    "let-go": LetGo,
    "take-over": TakeOver,
    "answer": Answer,
    "seat": Seat,
    "renew-link": RenewLink,
    "settings": ChangeSettings,
}


class Asking(Struct, frozen=True):
    """A phone that waits for the GM's answer."""

    phone: str
    number: int
    """Shown on that phone too, so that the GM can tell whose it is."""
    names: tuple[str, ...]


def asking(keys: Keys, party: Party) -> list[Asking]:
    wanted = {key_of(token): _names(party, ids) for token, ids in keys.asking.items()}
    return [Asking(key, 100 + int(key, 16) % 900, names) for key, names in wanted.items() if names]


def phones(keys: Keys, party: Party) -> list[tuple[str, ...]]:
    """The names on each phone."""
    return [names for ids in keys.phones.values() if (names := _names(party, ids))]


def heirs(keys: Keys, party: Party, actor: Actor) -> list[str]:
    """The hirelings that this phone could take over: none, unless it holds a dead PC."""
    if not _dead_pcs(party, actor):
        return []
    hirelings = (c for c in party.characters if c.hireling and c.is_alive)
    return [c.name for c in hirelings if c.id in actor.characters or not keys.holder(c.id)]


def perform(campaign: Campaign, token: str, action: Action) -> str:
    """Saves the action, whole or not at all, and returns the token that it concerns.

    That is a phone's after `Claim` or `Ask` (a new one, if the sender is no phone), the players'
    after `RenewLink`, and otherwise the sender's own.
    """
    with campaign.transaction(write=True) as database:
        keys = database.read("keys", Keys)
        if (actor := keys.actor(token)) is None:
            raise Forbidden("The GM has just renewed the link. Scan the new code.")
        party = campaign.party() if actor.gm else without_secrets(campaign.party())
        if isinstance(action, ChangeSettings):
            database.write("settings", _changed(campaign.settings(), action, actor, party))
            return token
        if isinstance(action, Claim | Ask) and not keys.is_phone(token):
            token = keys.new_phone()
        match action:
            case Claim(names):
                keys = _claim(keys, token, _pcs(party, names), may_take=actor.gm)
            case Ask(names):
                keys = _ask(keys, token, _ids(party, names))
            case LetGo(names):
                ids = _ids(party, names)
                keys = keys.handed(ids & actor.characters, None).not_asking(ids, token)
            case TakeOver(name):
                (heir,) = _pcs(party, [name])
                # Already a PC on this phone: this is a repeat.
                if heir.hireling or heir.id not in actor.characters:
                    keys = _claim(keys, token, [heir], may_take=False)
                    _promote(campaign, heir, actor, party)
                    keys = keys.handed(_dead_pcs(party, actor), None)
            case Answer():
                require_gm(actor)
                keys = _answer(keys, action, _ids(party, action.names))
            case Seat(name, beside):
                require_gm(actor)
                keys = keys.handed(_ids(party, [name]), beside and _phone_of(keys, party, beside))
            case RenewLink():
                require_gm(actor)
                keys = keys.renewed()
                token = keys.player
            case _:
                assert_never(action)
        database.write("keys", keys)
    return token


def _claim(keys: Keys, phone: str, wanted: list[Character], *, may_take: bool) -> Keys:
    for character in wanted:
        if keys.holder(character.id) not in (None, phone) and not may_take:
            raise Forbidden(f"{character.name} is on another phone. The GM can change that.")
    return keys.handed([character.id for character in wanted], phone)


def _ask(keys: Keys, phone: str, ids: set[int]) -> Keys:
    free = {id_ for id_ in ids if keys.holder(id_) in (None, phone)}
    return keys.handed(free, phone).asked(ids - free, phone)


def _promote(campaign: Campaign, heir: Character, actor: Actor, party: Party) -> None:
    if not _dead_pcs(party, actor):
        raise Forbidden("Only a phone whose PC is dead can take a hireling over.")
    campaign.do(Promote(heir.name), actor=replace(actor, characters=actor.characters | {heir.id}))


def _answer(keys: Keys, answer: Answer, ids: set[int]) -> Keys:
    phone = next((t for t in (*keys.asking, *keys.phones) if key_of(t) == answer.phone), None)
    if not answer.allow:
        return keys.not_asking(ids, phone) if phone else keys
    if phone is None or not ids <= {*keys.asking.get(phone, ()), *keys.phones.get(phone, ())}:
        raise Refused("That phone is no longer asking, so nothing was moved.")
    return keys.handed(ids, phone)


def _phone_of(keys: Keys, party: Party, name: str) -> str:
    (character,) = _pcs(party, [name])
    if (phone := keys.holder(character.id)) is None:
        raise BadInput(f"{character.name} is on no phone. Pick a character who is.")
    return phone


def _changed(settings: Settings, change: ChangeSettings, actor: Actor, party: Party) -> Settings:
    own_dice = {_pcs(party, [name])[0].id: on for name, on in change.own_dice.items()}
    switches = {"odds_for_players": change.odds_for_players, "gm_rolls_dice": change.gm_rolls_dice}
    given = {name: on for name, on in switches.items() if on is not None}
    if given or not own_dice or not own_dice.keys() <= actor.characters:
        require_gm(actor)
    is_on = dict.fromkeys(settings.own_dice, True) | own_dice
    return replace(settings, own_dice=frozenset(filter(is_on.get, is_on)), **given)


def _pcs(party: Party, names: list[str]) -> list[Character]:
    characters = find(party, names)
    if monsters := [character.name for character in characters if character.monster]:
        raise Forbidden(f"{monsters[0]} is a monster, and the GM's to play. Pick a PC.")
    return characters


def _ids(party: Party, names: list[str]) -> set[int]:
    return {character.id for character in _pcs(party, names)}


def _dead_pcs(party: Party, actor: Actor) -> list[int]:
    held = (c for c in party.characters if c.id in actor.characters)
    return [c.id for c in held if not (c.is_alive or c.hireling)]


def _names(party: Party, ids: frozenset[int]) -> tuple[str, ...]:
    return tuple(c.name for c in party.characters if c.id in ids and not c.monster)
