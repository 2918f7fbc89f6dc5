"""`choose`: which of a choice's options the typed words mean."""

from sawbones.errors import Refused
from sawbones.frame.registry import rule
from sawbones.model import commands
from sawbones.model.character import Character
from sawbones.model.names import listed, pick
from sawbones.model.pending import RerollOffer
from sawbones.model.terms import ACCEPT, ANSWERS, DONE, REROLL, supply_name
from sawbones.rules.choices import answer, answers
from sawbones.rules.play import Play
from sawbones.rules.preconditions import OWES

_YES_OR_NO = {"y": REROLL, "yes": REROLL, "n": ACCEPT, "no": ACCEPT}


@rule(commands.Choose, OWES, players="own")
def choose(play: Play, command: commands.Choose, character: Character) -> None:
    """A choice belongs to the player, and is answered once."""
    assert character.pending
    if command.choice not in (None, character.pending.id):
        raise Refused(f"That choice of {character.name}'s has been answered already.")
    words = commands.as_list(command.options)
    for place, typed in enumerate(words, start=1):
        character = play.latest(character)
        answer(play, character, _option(play, character, typed), more_follow=place < len(words))


def _option(play: Play, character: Character, typed: str) -> str:
    offered = answers(play, character)
    if isinstance(character.pending, RerollOffer):
        typed = _YES_OR_NO.get(typed.casefold(), typed)
    typed = {supply_name(each).casefold(): each for each in offered}.get(typed.casefold(), typed)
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
