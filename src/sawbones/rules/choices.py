"""Answering what a character owes."""

from sawbones.model.character import Character
from sawbones.model.events import FailureAccepted
from sawbones.model.party import Party
from sawbones.model.pending import GearQuestion, RerollOffer, RestPicks
from sawbones.model.terms import ACCEPT, DONE, REROLL
from sawbones.rules.checks import offer_reroll, pay_for_save, reroll
from sawbones.rules.death import settle_fate
from sawbones.rules.injuries import settle_body_part, settle_gear
from sawbones.rules.play import Play
from sawbones.rules.short_rest import answer_picks, pick_options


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


def answer(play: Play, character: Character, option: str, *, more_follow: bool = False) -> None:
    """A choice takes effect as it is answered, and then any picks set aside are open again."""
    pending, character = character.pending, play.update(character, pending=None)
    match pending:
        case RerollOffer():
            _answer_reroll(play, character, pending, option)
        case GearQuestion():
            settle_gear(play, character, pending, option)
        case RestPicks():
            answer_picks(play, character, pending, option)
    character = play.latest(character)
    if character.picks_set_aside and not (character.pending or more_follow):
        play.update(character, pending=character.picks_set_aside, picks_set_aside=None)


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
