"""The dialogs about one character: their card, editing, harm, injuries, and help from an ally."""

from collections.abc import Iterator

from msgspec import Struct

from sawbones.engine.targets import find
from sawbones.errors import Forbidden
from sawbones.model import commands
from sawbones.model.character import Character
from sawbones.model.fields import fields_of
from sawbones.model.names import sentence_case
from sawbones.model.terms import ATTRIBUTES, MEANS, Means, supply_name
from sawbones.model.time import duration
from sawbones.page.views import cards, rows, sheet
from sawbones.page.views.asked import Asked
from sawbones.page.views.controls import Button, as_json, does, opens, path, those
from sawbones.page.views.drawing import draw
from sawbones.present import words
from sawbones.present.views import CharacterStatus, InjuryStatus, Status
from sawbones.rules import stats


class _Injury(Struct, frozen=True):
    id: int
    card: sheet.InjuryCard
    cures: list[Button]
    annotate: dict[str, object] | None


class _Cure(Struct, frozen=True):
    label: str
    hint: str
    command: str


def character(asked: Asked) -> str:
    c = asked.status[asked.character().name]
    is_pc = c.kind == "pc"
    kind = "hireling" if c.hireling else "PC" if is_pc else "monster"
    catching_up = commands.Rejoin(c.name, rested=True)
    offered = {
        opens("Check, save or act", "roll", c.name): "check" in c.options,
        opens("Short rest", "short-rest", c.name): "short-rest" in c.options,
        opens("Injure, afflict or drain" if is_pc else "Afflict or drain", "harm", c.name): (
            "drain" in c.options
        ),
        opens("Help from an ally", "help", c.name): is_pc and c.state != "dead",
        opens("Odds", "odds", c.name): is_pc and c.state != "dead",
    }
    return draw(
        "dialogs/character.html",
        c=c,
        is_pc=is_pc,
        about=f"Level {c.level} {kind}. {words.circumstances_sentence(c)}",
        stamps=rows.stamps(c),
        gauge=rows.gauge(c, asked.party.rules),
        pools=rows.pools(c),
        choice=cards.choice_card(c),
        actions=those(offered),
        supplies=sheet.supplies(c),
        injuries=_injuries(c, gm=True),
        orders=[opens("Edit", "edit", c.name), *_orders(c)],
        absences=list(_absences(c, asked.status)),
        cautions=cards.cautions(asked.party, catching_up) if c.missed_minutes else [],
        sheet=path("sheets.html", name=c.name),
    )


def _orders(c: CharacterStatus) -> Iterator[Button]:
    if c.kind == "monster":
        yield does("Reveal" if c.hidden else "Hide", commands.Set(c.name, "hidden", not c.hidden))
    for kind in commands.buttons(c.options):
        yield does(kind.label, kind(c.name))


def _absences(c: CharacterStatus, status: Status) -> Iterator[Button]:
    if c.missed_minutes and "rejoin" in c.options and not c.left_resting:
        hint = f"{duration(c.missed_minutes)} away, counted as rest"
        yield does("Rejoin, rested in camp", commands.Rejoin(c.name, rested=True), hint=hint)
        at_an_inn = commands.Rejoin(c.name, rested=True, inn=True)
        yield does("Rejoin, rested at an inn", at_an_inn, hint=hint)
    if "leave" not in c.options:
        return
    if not c.away:
        yield does("Away", commands.Leave(c.name))
    if c.state == "up" and not (status.in_fight or c.left_resting):
        yield does("Leave resting in camp", commands.Leave(c.name, resting=True))
        yield does("Leave resting at an inn", commands.Leave(c.name, resting=True, inn=True))


def injuries(asked: Asked) -> str:
    c = asked.status[asked.character().name]
    return draw("dialogs/injuries.html", name=c.name, injuries=_injuries(c, gm=asked.actor.gm))


def _injuries(c: CharacterStatus, *, gm: bool) -> list[_Injury]:
    def cures(injury: InjuryStatus) -> list[Button]:
        return [
            does(_cure_label(means), commands.Cure(c.name, means, injury.id))
            for means in injury.cures
            if "cure" in c.options and (gm or means != "fiat")
        ]

    def annotate(injury: InjuryStatus) -> dict[str, object] | None:
        command = {"command": "annotate", "name": c.name, "injury": injury.id, "note": ""}
        return command if "annotate" in c.options else None

    return [_Injury(i.id, sheet.injury_card(i, c), cures(i), annotate(i)) for i in c.injuries]


def _cure_label(means: Means) -> str:
    return "End it" if means == "fiat" else sentence_case(MEANS[means])


def help_(asked: Asked) -> str:
    """One form for every kind of help, so that who gives it and what it costs are said once."""
    (patient,) = find(asked.party, [asked.params.get("name", "")])
    playable = (c.name for c in asked.party.characters if c.in_party and asked.may_play(c))
    able = [name for name in playable if cards.can_help(asked.status[name])]
    if patient.monster or not able:
        raise Forbidden(f"Whoever helps {patient.name} must be up, with no choice to answer first.")
    c, chosen = asked.status[patient.name], asked.params.get("by")
    helpers = sorted(able, key=lambda name: name == c.name)
    own = c.name if c.name in able and not asked.actor.gm else helpers[0]
    helper = asked.status[chosen if chosen in helpers else own]
    by_hand = {
        "Give aid, with no magic": commands.Aid(c.name, by=helper.name),
        "Tend the wound, as an apothecary": commands.Tend(c.name, by=helper.name),
    }
    return draw(
        "dialogs/help.html",
        c=c,
        helper=helper.name,
        helpers={name: name for name in helpers},
        costs={
            name: f"{sentence_case(supply_name(name))} ({uses.left} left)"
            for name, uses in helper.abilities.items()
            if uses.left
        },
        heal={"command": "heal", "names": [c.name]} if "heal" in c.options else None,
        cures=[
            _Cure(
                _cure_label(means), injury.title, as_json(commands.Cure(c.name, means, injury.id))
            )
            for injury in c.injuries
            for means in injury.cures
            if "cure" in c.options and means != "fiat"
        ],
        by_hand=[does(label, each) for label, each in by_hand.items() if each.verb() in c.options],
    )


def harm(asked: Asked) -> str:
    found, rules = asked.characters(), asked.party.rules
    c = asked.status[found[0].name] if len(found) == 1 else None
    scores: dict[str, int | str] = dict.fromkeys([*ATTRIBUTES, "luck"], "")
    if c:
        scores.update([*c.attributes.items(), ("luck", c.luck)])
    table = {str(row.number): f"{row.rolls} · {row.name}" for row in rules.injuries}
    return draw(
        "dialogs/harm.html",
        names=[each.name for each in found],
        table={"": f"Roll {rules.injury_die}", **table} if c and "injure" in c.options else None,
        has_pcs=any(not each.monster for each in found),
        spells={m: MEANS[m] for m in ("minor-injury", "malady", "regenerate")},
        scores={name: f"{name.title()} {score}" for name, score in scores.items()},
    )


def edit(asked: Asked) -> str:
    character = asked.character()
    c = asked.status[character.name]
    labels = {field.key: sentence_case(field.label) for field in fields_of(character)}

    def numbers(values: dict[str, int | None]) -> list[tuple[str, str, int]]:
        return [(labels[k], f"values.{k}", n) for k, n in values.items() if n is not None]

    return draw(
        "dialogs/edit.html",
        c=c,
        pools=numbers(_pools(c)),
        scores=numbers({name: c.base_attributes[name] for name in ATTRIBUTES}),
        drained=numbers({f"drained-{a}": dict(character.drained).get(a, 0) for a in ATTRIBUTES}),
        recovery=numbers(_recovery(character, c)),
        short_rests=", ".join(map(str, c.short_rests)) or "none",
        has_fought=character.has_fought,
        states=[
            does(f"Make them {state}", commands.Set(c.name, "state", state))
            for state in (("down", "dying") if c.kind == "pc" else ("down",))
            if state != c.state
        ],
    )


def _pools(c: CharacterStatus) -> dict[str, int | None]:
    values = {
        "hp": None if c.state == "dead" else c.hp,
        "max-hp": c.base_hp,
        "luck": c.luck,
        "max-luck": c.max_luck,
        "rerolls": c.rerolls,
        "max-rerolls": c.max_rerolls,
    }
    for name, uses in c.abilities.items():
        values |= {name: uses.left, f"max-{name}": uses.max}
    return values


def _recovery(character: Character, c: CharacterStatus) -> dict[str, int | None]:
    days = {f"injury-{i.id}": stats.days_to_mend(i) or None for i in character.injuries}
    return {"bonus-checks": c.bonus_checks, "long-rest-days": c.long_rest_days_left, **days}
