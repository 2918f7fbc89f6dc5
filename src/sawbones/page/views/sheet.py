"""A character in full, on their player's phone and in the GM's dialog."""

from msgspec import Struct

from sawbones.model.names import sentence_case
from sawbones.model.terms import supply_name
from sawbones.page.views.controls import as_json
from sawbones.present import injury_words
from sawbones.present.views import CharacterStatus, InjuryStatus, Uses


class Supply(Struct, frozen=True):
    label: str
    uses: Uses
    spend: str
    """The command that spends one, or nothing if none can be spent now."""


class InjuryCard(Struct, frozen=True):
    title: str
    note: str
    effect: str
    prognosis: str


def supplies(c: CharacterStatus) -> tuple[Supply, ...]:
    pools = {"reroll-die": Uses(c.rerolls, c.max_rerolls), "luck": Uses(c.luck, c.max_luck)}
    return tuple(
        Supply(
            sentence_case(supply_name(name)),
            uses,
            as_json({"command": "spend", "name": c.name, "what": name})
            if uses.left and "spend" in c.options
            else "",
        )
        for name, uses in (c.abilities | pools).items()
        if uses.max
    )


def injury_card(injury: InjuryStatus, c: CharacterStatus) -> InjuryCard:
    prognosis = "" if c.state == "dead" else injury_words.prognosis(injury)
    return InjuryCard(injury.title, injury.note, injury.effect, prognosis)


def injury_cards(c: CharacterStatus) -> tuple[InjuryCard, ...]:
    return tuple(injury_card(injury, c) for injury in injury_words.alike_together(c.injuries))
