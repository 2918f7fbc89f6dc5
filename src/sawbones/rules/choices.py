"""Answering what a character owes."""

from sawbones.errors import Refused
from sawbones.model import commands
from sawbones.model.character import Character
from sawbones.model.events import FailureAccepted
from sawbones.model.names import listed, pick
from sawbones.model.party import Party
from sawbones.model.pending import GearQuestion, RerollOffer, RestPicks
from sawbones.model.terms import ACCEPT, ANSWERS, DONE, REROLL, supply_name
from sawbones.rules.checks import offer_reroll, pay_for_save, reroll
from sawbones.rules.death import settle_fate
from sawbones.rules.injuries import settle_body_part, settle_gear
from sawbones.rules.play import Play
from sawbones.rules.preconditions import OWES
from sawbones.rules.registry import rule
from sawbones.rules.short_rest import answer_picks, pick_options

_YES_OR_NO = {"y": REROLL, "yes": REROLL, "n": ACCEPT, "no": ACCEPT}


def answers(table: Party | Play, character: Character) -> list[str]:
    """What the character's choice can be answered with right now."""
    match character.pending:
        case RerollOffer():
            return [REROLL, ACCEPT] if character.rerolls else [ACCEPT]
        case GearQuestion(row=row):
            return list(row.answers)
        case RestPicks() as rest:
            return [DONE] if table.in_fight else pick_options(character, rest, table.rules)
        case None:
            return []


@rule(commands.Choose, OWES, players="own")
def choose(play: Play, command: commands.Choose, character: Character) -> None:
    """A choice belongs to the player, and is answered once."""
    assert character.pending
    if command.choice not in (None, character.pending.id):
        raise Refused(f"That choice of {character.name}'s has been answered already.")
    for typed in commands.as_list(command.options):
        character = play.characters[character.id]
        option = _option(play, character, typed)
        pending, character = character.pending, play.update(character, pending=None)
        match pending:
            case RerollOffer():
                _answer_reroll(play, character, pending, option)
            case GearQuestion():
                settle_gear(play, character, pending, option)
            case RestPicks():
                answer_picks(play, character, pending, option)
    character = play.latest(character)
    if character.picks_set_aside and not character.pending:
        play.update(character, pending=character.picks_set_aside, picks_set_aside=None)


def _option(play: Play, character: Character, typed: str) -> str:
    offered = answers(play, character)
    if isinstance(character.pending, RerollOffer):
        typed = _YES_OR_NO.get(typed.casefold(), typed)
    known = [*ANSWERS, *(ability.name for ability in character.abilities)]
    # A whole word is never read as the start of another: `reroll` does not mean `reroll-die`.
    word = next((word for word in known if word.casefold() == typed.casefold()), None)
    if not offered and word == DONE:
        return DONE
    if not offered:
        raise Refused(f"{character.name}'s choice closes before that last option. Give fewer.")
    if word is None or word in offered:
        return pick(word or typed, offered, "option")
    if play.in_fight and offered == [DONE]:
        reason = "No benefit of a rest is picked in a fight. The picks wait until you end it."
        raise Refused(reason, remedy=commands.EndFight())
    others = listed(map(supply_name, offered), "or")
    raise Refused(f"{supply_name(word)} is not open to {character.name} now. Choose {others}.")


def _answer_reroll(play: Play, character: Character, offer: RerollOffer, option: str) -> None:
    """The failure takes effect only once it is accepted, or has been rerolled in vain."""
    test, success = offer.test, False
    if option == ACCEPT:
        play.tell(FailureAccepted(test, offer.die), character)
    else:
        character, success = reroll(play, character, test)
        tries = 0 if success else offer.tries_left - 1
        if offer_reroll(play, character, test, tries, offer.at_stake, offer.note):
            return
    if test.kind == "death check":
        settle_fate(play, character, survived=success)
    if test.kind == "Luck save" and success:
        character = pay_for_save(play, character)
        if character.saved is False and test.in_group:
            character = play.update(character, saved=True)
    if offer.at_stake:
        settle_body_part(play, character, offer.at_stake, offer.note, saved=success)
