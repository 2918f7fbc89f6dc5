"""The party and its characters, drawn in 80 columns. Colour only repeats what the words say."""

from sawbones.cli.session import Session
from sawbones.cli.story import show_odds
from sawbones.cli.terminal import bar, fitted, put, say, styled, width
from sawbones.model.names import counted, listed, sentence_case
from sawbones.model.party import Party
from sawbones.model.terms import ATTRIBUTES
from sawbones.model.time import moment
from sawbones.present import injury_words, words
from sawbones.present.views import CharacterStatus, Status

_COLOURS = {
    "unhurt": "green",
    "hurt": "green",
    "staggered": "yellow",
    "down": "red",
    "dying": "red",
    "dead": "bright_black",
}


def show_party(session: Session, status: Status) -> None:
    _show_clock(status)
    if not status.characters:
        say("Nobody is here yet. Add a character, or import a spreadsheet:")
        put("  ", styled(session.to_type("add", "Bran", "--hp", "20"), fg="green"))
        return
    everyone = status.in_full()
    columns = min(20, max(8, *(width(character.name) for character in everyone)))
    for kind, title in (("pc", "Party"), ("monster", "Monsters")):
        if group := [character for character in everyone if character.kind == kind]:
            pools = " Luck Rerolls Rests" if kind == "pc" else ""
            say()
            put(styled(f"{title:{columns}} {'HP':22} {'State':9}{pools}", dim=True))
            for character in group:
                _show_row(character, columns)
    if status.party_has_fallen:
        say()
        say("The whole party has fallen. What happens now is for the GM to say.", fg="red")


def _show_clock(status: Status) -> None:
    fight = " · in a fight" if status.in_fight else ""
    say(moment(status.minutes).capitalize() + fight, bold=True)
    if deadline := status.next_deadline:
        say(f"Next: {deadline.text}", fg="yellow" if deadline.harmful else None)


def _show_row(character: CharacterStatus, columns: int) -> None:
    colour, pools = _COLOURS[character.condition], ""
    if character.kind == "pc" and character.state != "dead":
        rerolls = f"{character.rerolls}/{character.max_rerolls}"
        pools = fitted(f" {character.luck:>4} {rerolls:>7} {words.rests_left(character)}", 27)
    put(
        styled(fitted(character.name, columns), bold=True),
        styled(f" {_hp_bar(character, 10)} ", fg=colour),
        styled(f"{f'{character.hp}/{character.max_hp}':11} "),
        styled(f"{words.state_name(character):9}", fg=colour),
        styled(pools),
    )
    if character.abilities and character.state != "dead":
        say(sentence_case(" · ".join(words.supplies_left(character))), indent=2, dim=True)
    if character.staggered and character.when_staggered:
        say(f"Staggered: {character.when_staggered}", indent=2, fg="yellow")
    if notes := words.circumstances_sentence(character):
        say(notes, indent=2)
    for injury in (
        injury_words.alike_together(character.injuries) if character.state != "dead" else ()
    ):
        note = f", {injury.note}" if injury.note else ""
        say(f"{injury.title}{note}: {injury.mends}. {injury.effect}".strip(), indent=2)


def _hp_bar(character: CharacterStatus, columns: int) -> str:
    return bar(character.hp / max(1, character.max_hp), columns)


def show_in_full(party: Party, status: Status) -> None:
    _show_clock(status)
    for character in status.in_full():
        say()
        _show_character(party, character)


def _show_character(party: Party, c: CharacterStatus) -> None:
    role = "hireling" if c.hireling else "monster" if c.kind == "monster" else "PC"
    say(f"{c.name}, level {c.level} {role}", bold=True)
    drained = f" ({c.base_hp} when well)" if c.max_hp < c.base_hp else ""
    hp = f"{_hp_bar(c, 20)} {c.hp} of {c.max_hp} HP{drained}, {words.state_name(c)}"
    say(hp, indent=2, fg=_COLOURS[c.condition])
    scores = (
        f"{name.title()} {score}"
        + (f"/{base}" if (base := c.base_attributes[name]) > score else "")
        for name, score in c.attributes.items()
    )
    say(" · ".join(scores), indent=2)
    say(f"Luck {c.luck} of {c.max_luck} · Reroll dice {c.rerolls} of {c.max_rerolls}", indent=2)
    if c.abilities:
        say(
            " · ".join(f"{n} {uses.left} of {uses.max}" for n, uses in c.abilities.items()),
            indent=2,
        )
    if notes := words.circumstances_sentence(c):
        say(notes, indent=2)
    if c.gm_note:
        say(f"GM's note: {c.gm_note}", indent=2)
    if c.when_staggered:
        say(f"When Staggered: {c.when_staggered}", indent=2)
    for injury in c.injuries:
        note = f", {injury.note}" if injury.note else ""
        say(f"Injury {injury.id}: {injury.title}{note}", indent=2, fg="yellow")
        say(f"{injury.effect} {injury_words.prognosis(injury)}".strip(), indent=4, hang=0)
    if c.kind == "pc" and c.state != "dead":
        _show_rests(party, c)


def _show_rests(party: Party, c: CharacterStatus) -> None:
    rests = listed(words.rest_name(checks) for checks in c.short_rests) or "none"
    say(f"Short rests left: {rests}; {counted(c.bonus_checks, 'bonus check')}.", indent=2)
    for sentence in c.returning:
        say(sentence, indent=4)
    if "short-rest" in c.options:
        show_odds(party, c.name, "short-rest")
    if c.state == "up" and not party.in_fight:
        show_odds(party, c.name, "long-rest")


def show_recruits(recruits: list[CharacterStatus]) -> None:
    scores = "".join(f"{name.title():>5}" for name in ATTRIBUTES)
    put(styled(f"{'Name':16} Lvl {'HP':>8}{scores}  Luck Rerolls", dim=True))
    for c in recruits:
        scores = "".join(f"{score:>5}" for score in c.attributes.values())
        pools = f"{f'{c.luck}/{c.max_luck}':>6}{f'{c.rerolls}/{c.max_rerolls}':>8}"
        put(styled(f"{fitted(c.name, 16)} {c.level:>3} {f'{c.hp}/{c.max_hp}':>8}{scores}{pools}"))
        uses = [f"{name} {uses.left}/{uses.max}" for name, uses in c.abilities.items()]
        if extras := ["hireling"] * c.hireling + uses:
            say(", ".join(extras), indent=2)
