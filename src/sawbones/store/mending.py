"""What to do instead, when an older entry cannot be undone."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from sawbones.model.character import Character
from sawbones.model.journal import Record
from sawbones.model.names import listed
from sawbones.model.party import Party
from sawbones.rules.stats import max_hp
from sawbones.store.diff import with_fields

Words = tuple[str, ...]

_OVERRIDES = ("set", "edit")


class _Pool(NamedTuple):
    left: int
    most: int


class _Step(NamedTuple):
    record: Record
    before: Character
    after: Character


def way_round(party: Party, record: Record, since: Sequence[Record]) -> tuple[str, Words]:
    """Advice, and the one command that carries it out if there is one."""
    mends: list[Words] = []
    former: list[str] = []
    unchanged: list[str] = []
    is_certain = True
    for character in party.characters:
        if not record.before.characters.get(character.id):
            continue
        *later, own = _steps_back(character, [record, *since])
        later.reverse()
        now = _pools(character)
        for pool, old in _changed_pools(own):
            former.append(f"{character.name}'s {pool} was {old}")
            value = _without(own, later, pool)
            if value is None:
                is_certain = False
            elif value == now[pool].left:
                unchanged.append(f"{character.name}'s {pool} would still be {value}")
            else:
                if pool == "hp" and not character.is_alive:
                    mends.append(("revive", character.name))
                mends.append(("set", character.name, pool, str(value)))
        mends += _cures(own, character)
    by_hand = "Undo back to it, or set the values yourself."
    if not is_certain:
        return f"{by_hand} Before entry {record.id}, {listed(former, most=6)}.", ()
    if mends:
        steps = listed(map(_in_words, mends), most=6)
        return f"Instead, {steps}.", mends[0] if len(mends) == 1 else ()
    return (f"Without it, {listed(unchanged, most=6)}.", ()) if unchanged else (by_hand, ("undo",))


def _steps_back(character: Character, records: Sequence[Record]) -> Iterator[_Step]:
    for record in reversed(records):
        if character.id in record.touched or record.until > record.minutes:
            old = record.before.characters.get(character.id)
            before = with_fields(character, old, Character) if old else character
            yield _Step(record, before, character)
            character = before


def _pools(character: Character) -> dict[str, _Pool]:
    return {
        "hp": _Pool(character.hp, max_hp(character)),
        "luck": _Pool(character.luck, character.max_luck),
        "rerolls": _Pool(character.rerolls, character.max_rerolls),
        **{ability.name: _Pool(ability.left, ability.max) for ability in character.abilities},
    }


def _changed_pools(step: _Step) -> list[tuple[str, int]]:
    before, after = _pools(step.before), _pools(step.after)
    return [(p, old.left) for p, old in before.items() if after.get(p, old).left != old.left]


def _without(own: _Step, later: Sequence[_Step], pool: str) -> int | None:
    """What the pool would hold had the entry never been, or None if that hangs on a rule."""
    value, most = _pools(own.before)[pool]
    if _pools(own.after)[pool].most != most:
        return None
    for step in later:
        change = _plain_change(step, pool)
        if change is None or (pool == "hp" and change > 0 and not (value and step.before.is_up)):
            return None
        value = max(0, min(value + change, most))
    return value


def _plain_change(step: _Step, pool: str) -> int | None:
    """What the step added or took, if that would have been the same whatever the pool held."""
    record, old, new = step.record, _pools(step.before)[pool], _pools(step.after).get(pool)
    rested = record.command == "long-rest" or (
        step.before.left_resting and record.until > record.minutes
    )
    # An override that changed nothing may have set this very pool.
    is_unread = record.command in _OVERRIDES and step.before == step.after
    if new is None or new.most != old.most or rested or is_unread:
        return None
    if pool == "hp":
        if amounts := [ln.hp for ln in record.lines if ln.about == step.after.id and ln.hp]:
            return sum(amounts)
        if record.command == "kill":
            return None
    elif new.left < old.left and record.command not in _OVERRIDES:
        return new.left - old.left
    return 0 if new == old else None


def _cures(own: _Step, now: Character) -> list[Words]:
    given = {i.id for i in own.after.injuries} - {i.id for i in own.before.injuries}
    return [("cure", now.name, "fiat", str(i.id)) for i in now.injuries if i.id in given]


def _in_words(mend: Words) -> str:
    match mend:
        case ("set", name, field, value):
            return f"set {name}'s {field} to {value}"
        case ("cure", name, _, injury):
            return f"cure {name}'s injury {injury} by fiat"
        case _:
            return " ".join(mend)
