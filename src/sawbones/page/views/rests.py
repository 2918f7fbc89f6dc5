"""The dialogs that rest, or pass time."""

from msgspec import Struct

from sawbones.frame.precondition import first_unmet
from sawbones.model import commands
from sawbones.model.names import listed, sentence_case
from sawbones.model.terms import MINUTES_IN, Points, supply_name
from sawbones.odds.advice import short_rest_line
from sawbones.page.views import cards, rows
from sawbones.page.views.asked import Asked
from sawbones.page.views.controls import as_json, does
from sawbones.page.views.drawing import draw
from sawbones.present import words
from sawbones.rules.preconditions import FREE, UP
from sawbones.rules.short_rest import benefits

_USUAL_WAITS = {
    "10 minutes": commands.Wait(10, "minutes"),
    "An hour": commands.Wait(1, "hours"),
    "8 hours": commands.Wait(8, "hours"),
    "A day": commands.Wait(1, "days"),
}


class _Chosen(Struct):
    checks: Points = 0
    bonus: Points = 0


class _Rest(Struct, frozen=True):
    checks: int
    label: str
    odds: str


class _Place(Struct, frozen=True):
    label: str
    hint: str
    data: str


def short_rest(asked: Asked) -> str:
    character, rules, chosen = asked.character(), asked.party.rules, asked.query(_Chosen)
    c, gains = asked.status[character.name], benefits(character, rules)
    bonus = min(chosen.bonus, c.bonus_checks)
    checks = chosen.checks if chosen.checks in c.short_rests else max(c.short_rests, default=0)

    def rest(checks: int) -> _Rest:
        label = sentence_case(words.rest_name(checks)) + (f" + {bonus}" if bonus else "")
        odds = (
            short_rest_line(character, rules, checks + bonus) if asked.sees_odds and gains else ""
        )
        return _Rest(checks, label, odds)

    skip = does("Sit it out", commands.SkipRest(c.name))
    return draw(
        "dialogs/short-rest.html",
        c=c,
        can_rest="short-rest" in c.options,
        in_fight=asked.party.in_fight,
        gains=listed(("hit points" if g == "hp" else supply_name(g) for g in gains), "or"),
        cautions=cards.cautions(asked.party, commands.ShortRest(c.name)),
        rests=[rest(checks) for checks in dict.fromkeys(c.short_rests)],
        checks=checks,
        bonus=bonus,
        successes=range(checks + bonus + 1),
        skip=skip if "skip-rest" in c.options else None,
    )


def party_rest(asked: Asked) -> str:
    able = [c for c in asked.status.in_full() if "short-rest" in c.options]
    party = asked.party
    held_up = ((c, first_unmet(party, c, (FREE, UP))) for c in party.characters if c.in_party)
    return draw(
        "dialogs/party-rest.html",
        held_up=[unmet.refusal(party, c).reason for c, unmet in held_up if unmet],
        has_phones=asked.host.server is not None,
        resting=[(c, rows.pools(c)) for c in able],
        can_call="call-rest" in asked.status.options,
    )


def long_rest(asked: Asked) -> str:
    rules = asked.party.rules
    able = [c for c in asked.party.characters if c.in_party and c.is_up]
    begun = [c.long_rest for c in able if c.long_rest]
    cautions = cards.cautions(asked.party, commands.LongRest())
    anyway = " anyway" if any(card.buttons for card in cautions) else ""
    inn = as_json({"inn": True})
    places = [
        _Place(f"Rest in camp{anyway}", f"{rules.camp_days} days", "{}"),
        _Place(f"Rest at an inn{anyway}", f"{rules.inn_days} days", inn),
    ]
    if begun and len(begun) == len(able):
        places = [
            _Place(f"Carry on in camp{anyway}", "", "{}"),
            _Place(f"Carry on at an inn{anyway}", "", inn),
        ]
    # Enter presses the first, so that is where the unfinished rest is.
    if any(rest.place == "inn" for rest in begun):
        places.reverse()
    return draw(
        "dialogs/long-rest.html",
        cautions=cautions,
        is_begun=bool(begun),
        resting=[
            (asked.status[c.name], "" if c.has_wound else f"long-rest:{c.name}") for c in able
        ],
        places=places,
    )


def wait(asked: Asked) -> str:
    # How long is not known yet, so it warns of all that a long wait could bring.
    cautions = cards.cautions(asked.party, commands.Wait(1, "months"))
    return draw(
        "dialogs/wait.html",
        cautions=cautions,
        label="Pass it anyway" if any(card.buttons for card in cautions) else "Pass it",
        units={unit: unit for unit in MINUTES_IN},
        usual=[does(label, command) for label, command in _USUAL_WAITS.items()],
    )
