"""Every dialog, by its name."""

from collections.abc import Callable

from sawbones.access import require_gm
from sawbones.errors import BadInput
from sawbones.page.views import characters, monsters, odds, phones, records, rests, rolls, table
from sawbones.page.views.asked import Asked

FOR_EVERYONE: dict[str, Callable[[Asked], str]] = {
    "roll": rolls.roll,
    "help": characters.help_,
    "injuries": characters.injuries,
    "short-rest": rests.short_rest,
    "odds": odds.odds,
    "log": records.log,
    "rulebook": table.rulebook,
    "claim": phones.claim,
}
FOR_THE_GM: dict[str, Callable[[Asked], str]] = {
    "character": characters.character,
    "edit": characters.edit,
    "harm": characters.harm,
    "add": table.add,
    "import": table.import_,
    "monsters": monsters.monsters,
    "encounter": monsters.encounter,
    "blast": rolls.blast,
    "party-rest": rests.party_rest,
    "long-rest": rests.long_rest,
    "wait": rests.wait,
    "forecast": odds.forecast,
    "house-rules": table.house_rules,
    "settings": table.settings,
    "recap": records.recap,
    "phones": phones.phones,
}


def dialog(name: str, asked: Asked) -> str:
    if name in FOR_THE_GM:
        require_gm(asked.actor)
    if (draw := (FOR_EVERYONE | FOR_THE_GM).get(name)) is None:
        raise BadInput("There is no such dialog. Reload the page.")
    return draw(asked)
