"""Plays one move from the command line, and holds the conversation around it at a terminal."""

import click

from sawbones.campaign import Campaign
from sawbones.cli import terminal
from sawbones.cli.session import Session
from sawbones.dice.sources import DieNeeded
from sawbones.errors import BadInput, Refused, SawbonesError
from sawbones.model import commands
from sawbones.model.names import listed
from sawbones.present import words
from sawbones.present.views import Result
from sawbones.rules.downtime import untended_through
from sawbones.rules.needs import allows
from sawbones.rules.roster import find
from sawbones.rules.short_rest import benefits


def play(
    session: Session,
    campaign: Campaign,
    command: commands.Command,
    dice: list[int] | None = None,
    *,
    ask: bool = False,
    warn: bool = True,
) -> None:
    if session.json:
        if ask:
            raise BadInput("--json never prompts, so it cannot --ask. Give the faces with --dice.")
        with terminal.progress("Working"):
            result = campaign.do(command, dice=dice or ())
        session.emit(result)
        return
    # Drawing and the odds stay off the path of scripts.
    from sawbones.cli import story

    if warn and session.may_prompt:
        _offer_tending(campaign, command, ask=ask)
        _question_waste(campaign, command)
    result = _do(campaign, command, dice or [], ask=ask)
    story.show_lines(result.entry)
    if isinstance(command, commands.EndFight):
        story.show_rest_odds(campaign.party(), result.status)
    if session.may_prompt and not isinstance(command, commands.Undo | commands.Redo):
        result = _ask_choices(session, campaign, result, ask=ask)
    story.show_owed(session, campaign.party(), result.status)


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
    while answer := _prompt(f"{words.die_wanted(needed)} (Enter rolls the rest)"):
        if answer.isdecimal() and len(answer) < 7 and 1 <= int(answer) <= needed.sides:
            return int(answer)
        terminal.say(f"A d{needed.sides} shows 1 to {needed.sides}.", fg="red")
    return None


def _prompt(question: str) -> str:
    text = terminal.styled(question, bold=True)
    return str(click.prompt(text, default="", show_default=False, prompt_suffix=" > ")).strip()


def _ask_choices(session: Session, campaign: Campaign, result: Result, *, ask: bool) -> Result:
    from sawbones.cli import story

    for name in dict.fromkeys(line.who for line in result.entry.lines if line.who):
        while choice := result.status[name].pending:
            terminal.say()
            story.show_choice(campaign.party(), result.status[name])
            answer = _prompt("Which? (Enter leaves it for later)")
            if not answer:
                break
            by_number = {str(n): option for n, option in enumerate(choice.options, start=1)}
            typed = [answer] if " " in "".join(choice.options) else answer.replace(",", " ").split()
            try:
                command = commands.Choose(name, [by_number.get(w, w) for w in typed], choice.id)
                result = _do(campaign, command, [], ask=ask)
                story.show_lines(result.entry)
            except SawbonesError as error:
                session.report(error)
                result = Result(result.entry, campaign.status(), [])
    return result


def _question_waste(campaign: Campaign, command: commands.Command) -> None:
    if not isinstance(command, commands.ShortRest):
        return
    party = campaign.party()
    (character,) = find(party, [command.name])
    if allows(party, character, commands.ShortRest) and not benefits(character, party.rules):
        terminal.say(f"{character.name} has nothing to recover: it would be wasted.", fg="yellow")
        if _prompt("[g]o on, or Enter to keep the rest").lower()[:1] not in ("g", "y"):
            raise Refused("The rest is kept.")


def _offer_tending(campaign: Campaign, command: commands.Command, *, ask: bool) -> None:
    from sawbones.cli import story

    party = campaign.party()
    if not (wounded := untended_through(party, command)):
        return
    names = listed(character.name for character in wounded)
    terminal.say(f"A Pestilent Wound of {names} is untended, and will drain.", fg="yellow")
    for character in wounded:
        story.show_odds(party, character.name, "wound")
    answer = _prompt("[t]end it first, [g]o on, or Enter to stop").lower()[:1]
    if answer not in ("t", "g", "y"):
        raise Refused("No time has passed.")
    for character in wounded if answer == "t" else ():
        story.show_lines(_do(campaign, commands.Tend(character.name), [], ask=ask).entry)
