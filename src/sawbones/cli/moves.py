"""Builds the command line of each move from its struct in `model.commands`."""

import re
from typing import Any

import click
from msgspec import inspect
from msgspec.structs import replace

from sawbones.cli.completion import Completer, comes_from_campaign, from_campaign, name_or
from sawbones.cli.playing import play
from sawbones.cli.session import Session, subcommand
from sawbones.cli.values import PAIRS, faces_in, is_attribute, keywords_of, takes_a_list, value_of
from sawbones.dice.notation import parse, plain_signs
from sawbones.errors import BadInput, UnknownName, quoted
from sawbones.model import commands
from sawbones.model.plurals import without_count
from sawbones.model.validation import bare

_AMOUNT = r"(?i)d?\d[\dd+/-]*"
_SIGNS = ("+", "-", "/")
_METAVARS = {"by": "NAME", "half": "NAME", "spend": "WHAT", "encounter": "TITLE"}
_PHRASES = ("what", "row", "injury", "title")
"""As the last argument, these take all the words left: `spend Bran second wind`."""


class Move(click.Command):
    allow_extra_args = True

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        try:
            spare = super().parse_args(ctx, _with_whole_amounts(args))
        except click.MissingParameter as error:
            # Of the arguments, click cannot know which one was left out.
            what = error.param.opts[0] if isinstance(error.param, click.Option) else "Something"
            raise click.UsageError(f"{what} is missing. {self._example}", ctx) from None
        if spare and not ctx.resilient_parsing:
            self._extend_last_argument(ctx, spare)
        return []

    def _extend_last_argument(self, ctx: click.Context, spare: list[str]) -> None:
        arguments = [str(p.name) for p in self.params if isinstance(p, click.Argument)]
        if not arguments or arguments[-1] not in _PHRASES:
            way_on = f"A name with spaces needs quotes. {self._example}"
            ctx.fail(f"{quoted(' '.join(spare).strip())} is left over. {way_on}")
        ctx.params[arguments[-1]] = " ".join([ctx.params[arguments[-1]], *spare])

    @property
    def _example(self) -> str:
        return (self.epilog or "").removeprefix("\b\n")


def _with_whole_amounts(args: list[str]) -> list[str]:
    """Lets `2d6 + 3` through unquoted, and `-5` through to a refusal that explains itself."""
    words: list[str] = []
    for word in args:
        sign = plain_signs(word)
        continues = len(words) > 1 and (sign.startswith(_SIGNS) or words[-1].endswith(_SIGNS))
        if continues and re.fullmatch(_AMOUNT, words[-1] + sign):
            word = words.pop() + sign
        words.append(f" {word}" if re.match(r"-d?\d", word) else word)
    return words


def click_command(kind: type[commands.Command]) -> click.Command:
    info = inspect.type_info(kind)
    assert isinstance(info, inspect.StructType)
    fields = {field.name: field for field in info.fields}

    def run(session: Session, dice: str, ask: bool, seed: int | None, **given: Any) -> None:
        if given.get("options") == ():
            from sawbones.cli.conversation import ask_choice

            ask_choice(session, session.open(seed), given["name"], ask=ask)
            return
        if kind is commands.Save and not (given["name"] and is_attribute(given["attribute"])):
            # The attribute may be left out, and then the last word is one more name.
            given["name"] += (given.pop("attribute"),)
        ask_first = not given.pop("yes", False)
        data = {
            fields[name].encode_name: value_of(fields[name], value)
            for name, value in given.items()
            if value not in (None, ())
        }
        command = commands.command_from({"command": kind.verb(), **data}, strict=False)
        if isinstance(command, commands.Add):
            _check_for_forgotten_monster(command)
            if command.monster or command.encounter:
                name = without_count(command.name, data.get("count"), "as --count")
                command = replace(command, name=name)
        try:
            play(session, command, faces_in(dice), seed=seed, ask=ask, warn=ask_first)
        except UnknownName as error:
            if isinstance(command, commands.OnEach) and error.typed in command.targets()[1:]:
                raise BadInput(f"{error.reason} Text with spaces needs quotes.") from None
            if "days" in fields and error.typed.isdecimal():
                raise BadInput(f"Give the number of days as --days {error.typed}.") from None
            if "amount" not in fields or not re.fullmatch(_AMOUNT, error.typed):
                raise
            raise BadInput(
                f"There is no character called {quoted(error.typed)}."
                " Names come first, then one amount; dice take commas, as in --dice 3,4."
            ) from None

    parameters: list[click.Parameter] = []
    for name in reversed(kind.arguments):
        parameters.insert(0, _argument(fields[name], kind, *parameters[:1]))
    parameters += [_option(field) for name, field in fields.items() if name not in kind.arguments]
    if kind in (
        commands.Wait,
        commands.LongRest,
        commands.ShortRest,
        commands.Rejoin,
        commands.Hit,
    ):
        help_text = "Go on without asking, whatever Sawbones would warn of."
        parameters.append(click.Option(["--yes", "-y"], is_flag=True, help=help_text))
    parameters += [
        click.Option(["--dice"], default="", metavar="14,3", help="Dice rolled at the table."),
        click.Option(["--ask"], is_flag=True, help="Ask for each die in turn."),
        click.Option(["--seed"], type=int, metavar="N", help="Make the rolls repeatable."),
    ]
    make = subcommand(kind.verb(), kind.example, cls=Move, params=parameters, help=kind.__doc__)
    return make(run)


def _check_for_forgotten_monster(add: commands.Add) -> None:
    is_pc = not (add.monster or add.hireling or add.encounter)
    if is_pc and (add.hidden or parse(add.count).dice):
        raise BadInput("PCs are neither hidden nor rolled in number. For monsters, add --monster.")


def _argument(
    field: inspect.Field, kind: type[commands.Command], *following: click.Parameter
) -> click.Parameter:
    keywords = keywords_of(field.type)
    is_known = comes_from_campaign(field.name) or kind is commands.Encounter
    complete = from_campaign if is_known and kind is not commands.Add else _completing(keywords)
    if takes_a_list(field.type) and following:
        complete = name_or(*following)
    is_needed = field.required and field.name != "options"
    if kind is commands.Save:
        is_needed = field.name == "attribute"
    return click.Argument(
        [field.name],
        required=is_needed,
        nargs=-1 if takes_a_list(field.type) else 1,
        metavar="|".join(keywords).join("{}" if field.required else "[]") if keywords else None,
        shell_complete=complete,
    )


def _option(field: inspect.Field) -> click.Parameter:
    assert isinstance(field.type, inspect.Metadata)
    help_text = (field.type.extra_json_schema or {})["description"]
    if field.name in PAIRS:
        flag, metavar = PAIRS[field.name]
        return click.Option([flag, field.name], multiple=True, metavar=metavar, help=help_text)
    names = [f"--{field.encode_name.replace('_', '-')}", field.name]
    if isinstance(bare(field.type), inspect.BoolType):
        return click.Option(names, is_flag=True, help=help_text)
    keywords, is_text = keywords_of(field.type), isinstance(bare(field.type), inspect.StrType)
    return click.Option(
        names,
        required=field.required,
        multiple=takes_a_list(field.type),
        metavar="|".join(keywords) or _METAVARS.get(field.name, "TEXT" if is_text else "N"),
        help=help_text,
        shell_complete=from_campaign if field.name in ("by", "half") else _completing(keywords),
    )


def _completing(keywords: list[str]) -> Completer:
    return lambda ctx, parameter, typed: [word for word in keywords if word.startswith(typed)]
