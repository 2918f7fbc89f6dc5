"""The dialogs that set the table: who is in the party, the rules, and the settings."""

from sawbones.page.views.asked import Asked
from sawbones.page.views.drawing import draw
from sawbones.present import rulebook as book
from sawbones.present import words
from sawbones.rulesets.changes import as_toml, differences
from sawbones.rulesets.loading import chapter, packaged

_MOST_NAMED = 20
_SHARES = (0.0, 0.25, 0.5, 0.75, 1.0)
_KEYS = {
    "A to Z": "Pick a row, or several",
    "Digits D + -": "The amount",
    "Enter": "Damage; with Shift, heal",
    "Esc": "Clear the picks",
    "Shift+H P K": "Hazard, not physical, spare",
    "Shift+O": "Open the picked character",
    "Shift+R": "Saves, checks and more, for the picks",
    "Shift+N": "Go to what needs you",
    "Shift+M": "Add monsters",
    "Shift+F T": "End the fight, or end it as trivial",
    "Shift+S L W": "Short rest, long rest, pass time",
    "Ctrl+Z Y": "Undo, redo. Ctrl+Z first clears a half-made or refused hit",
}


def add(asked: Asked) -> str:
    names = [c.name for c in asked.party.characters if not c.monster]
    return draw("dialogs/add.html", so_far=", ".join(names[:_MOST_NAMED]))


def import_(asked: Asked) -> str:
    return draw("dialogs/import.html", of_monsters="monsters" in asked.params)


def rulebook(asked: Asked) -> str:
    rules = asked.party.rules
    return draw(
        "dialogs/rulebook.html",
        gm=asked.actor.gm,
        injury_die=rules.injury_die,
        procedures=book.procedures(rules),
        table=book.table(rules),
        differences=differences(rules, chapter()),
    )


def house_rules(asked: Asked) -> str:
    rules = asked.party.rules
    shares = sorted({*_SHARES, rules.short_rest_heals, rules.long_rest_heals})
    return draw(
        "dialogs/house-rules.html",
        rules=rules,
        short_rests=", ".join(map(str, rules.short_rests)) or "none",
        shares={share: f"{words.share(share)} of lost HP" for share in shares},
        returns={"rolling": f"after {rules.rests_return_hours} hours", "dawn": "at dawn"},
        toml=as_toml(rules),
        examples={"Grittier": packaged("gritty"), "Gentler": packaged("gentle"), "By the book": ""},
    )


def settings(asked: Asked) -> str:
    chosen = asked.snapshot.settings
    return draw(
        "dialogs/settings.html",
        settings=chosen,
        own_dice={c.name: c.id in chosen.own_dice for c in asked.party.characters if not c.monster},
        keys=_KEYS,
        has_server=asked.host.server is not None,
    )
