"""A move at the terminal: warnings before it, physical dice during it, and choices after it."""

import click

from sawbones.campaign import Campaign
from sawbones.cli import story, terminal
from sawbones.cli.session import Session
from sawbones.dice.sources import DieNeeded
from sawbones.engine.targets import find
from sawbones.errors import BadInput, Refused, SawbonesError
from sawbones.frame.registry import require
from sawbones.model import commands
from sawbones.model.names import fold, listed
from sawbones.present import dice_words
from sawbones.present.views import Result, Status
from sawbones.rules.choices import answers

_WORTH_A_QUESTION = ("wound", "lapse", "wasted-rest", "passed", "save-open")

_STOPPED: dict[type[commands.Command], str] = {
    commands.ShortRest: "The rest is kept.",
    commands.Hit: "Nobody is hit. Add --half passed, once all have answered.",
}


def converse(
    session: Session,
    campaign: Campaign,
    command: commands.Command,
    dice: list[int],
    *,
    ask: bool,
    warn: bool,
) -> None:
    # Whoever typed these dice will want to roll what follows from them too.
    keeps_asking = ask or bool(dice)
    if warn and session.may_prompt:
        _heed_warnings(campaign, command, ask=keeps_asking)
    before = campaign.status()
    result = _do(campaign, command, dice, ask=ask)
    story.show_lines(result.entry)
    status = result.status
    if session.may_prompt and not isinstance(command, commands.Undo | commands.Redo):
        names = [line.who for line in result.entry.lines if line.who]
        status = _ask_choices(session, campaign, names, ask=keeps_asking)
    story.show_next(session, campaign.party(), result.entry, before, status)


def _do(campaign: Campaign, command: commands.Command, dice: list[int], *, ask: bool) -> Result:
    """No lock is held and nothing is stored while a die is asked for."""
    while True:
        try:
            with terminal.progress("Working"):
                return campaign.do(command, dice=dice, ask=ask)
        except DieNeeded as needed:
            face = _ask_face(needed)
            dice, ask = (dice, False) if face is None else ([*dice, face], True)


def _ask_face(needed: DieNeeded) -> int | None:
    while answer := _prompt(f"{dice_words.die_wanted(needed)} (Enter rolls the rest)"):
        if answer.isdecimal() and len(answer) < 7 and 1 <= _face(answer, needed) <= needed.sides:
            return _face(answer, needed)
        terminal.say(f"A d{needed.sides} shows 1 to {needed.sides}.", fg="red")
    return None


def _face(answer: str, needed: DieNeeded) -> int:
    return 100 if answer == "00" and needed.sides == 100 else int(answer)


def _prompt(question: str) -> str:
    text = terminal.styled(question, bold=True)
    return str(click.prompt(text, default="", show_default=False, prompt_suffix=" > ")).strip()


def ask_choice(session: Session, campaign: Campaign, typed_name: str, *, ask: bool) -> None:
    """`choose` with no option."""
    party = campaign.party()
    (character,) = find(party, [typed_name])
    require(party, character, commands.Choose)
    if not session.may_prompt:
        options = listed(answers(party, character), "or")
        raise BadInput(f"Give {character.name}'s answer after the name: {options}.")
    status = _ask_choices(session, campaign, [character.name], ask=ask)
    story.show_owed(session, campaign.party(), status)


def _ask_choices(session: Session, campaign: Campaign, names: list[str], *, ask: bool) -> Status:
    status = campaign.status()
    for name in [c.name for c in status.in_full() if c.pending and c.name in names]:
        while (choice := status[name].pending) and not choice.waits:
            terminal.say()
            story.show_choice(campaign.party(), status[name])
            try:
                answer = _prompt("Which? (Enter leaves it for later)")
            except click.Abort:
                terminal.say()
                terminal.say("All so far is saved, and the choice will wait.")
                return status
            if not answer:
                break
            try:
                command = commands.Choose(name, _options_in(answer, choice.options), choice.id)
                story.show_lines(_do(campaign, command, [], ask=ask).entry)
            except SawbonesError as error:
                session.report(error)
            status = campaign.status()
    return status


def _options_in(answer: str, options: list[str]) -> list[str]:
    """`1 2` or `hp, second wind`: spaces part the answers, unless they are within one."""
    by_number = {str(number): option for number, option in enumerate(options, start=1)}
    typed: list[str] = []
    for part in map(fold, answer.split(",")):
        is_one = part and any(fold(option).startswith(part) for option in options)
        typed += [part] if is_one else part.split()
    return [by_number.get(word, word) for word in typed]


def _heed_warnings(campaign: Campaign, command: commands.Command, *, ask: bool) -> None:
    cautions = [c for c in campaign.warnings(command) if c.kind in _WORTH_A_QUESTION]
    if not cautions:
        return
    for caution in cautions:
        terminal.say(caution.text, fg="yellow")
        if caution.kind == "wound":
            story.show_odds(campaign.party(), caution.name, "wound")
    remedies = [caution.remedy for caution in cautions if caution.remedy]
    answer = _prompt("[t]end it first, " * bool(remedies) + "[g]o on, or Enter to stop").lower()[:1]
    if answer == "t" and remedies:
        for remedy in remedies:
            story.show_lines(_do(campaign, remedy, [], ask=ask).entry)
    elif answer not in ("g", "y"):
        raise Refused(_STOPPED.get(type(command), "No time has passed."))
