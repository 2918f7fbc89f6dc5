"""A recap in Markdown for the group's chat. It is built from the players' view alone."""

import re
from operator import itemgetter

from sawbones.access import WATCHER
from sawbones.campaign import Campaign
from sawbones.errors import BadInput
from sawbones.model.time import day_of, moment
from sawbones.present.injury_words import alike_together

_SECTIONS = {
    "Who fell": ("Dropped",),
    "What it cost": ("Died", "Injured", "Revived"),
    "Mended": ("InjuryEnded",),
}
_KINDS = [kind for kinds in _SECTIONS.values() for kind in kinds]


def recap(campaign: Campaign, since_day: int = 1) -> str:
    with campaign.transaction():
        entries = campaign.log(since_day=since_day, kinds=_KINDS, limit=None, actor=WATCHER)
        status = campaign.status(WATCHER)
    if since_day > day_of(status.minutes):
        raise BadInput(f"It is only day {day_of(status.minutes)}. Recap from then, or earlier.")
    told = [
        (day_of(entry.minutes if line.minutes is None else line.minutes), line)
        for entry in entries
        for line in entry.lines + entry.details
    ]
    told.sort(key=itemgetter(0))
    sections = {
        title: [
            f"Day {day}: {line.gist}"
            for day, line in told
            if line.kind in kinds and day >= since_day
        ]
        for title, kinds in _SECTIONS.items()
    }
    sections |= {"Still mending": [], "Lasting": []}
    for character in status.in_full():
        for injury in alike_together(character.injuries) if character.state != "dead" else ():
            title = "Still mending" if injury.has_clock else "Lasting"
            sections[title].append(f"{character.name}: {injury.title}, {injury.mends}.")
    parts = [f"# From day {since_day} to {moment(status.minutes)}"]
    for title, lines in sections.items():
        if lines:
            parts.append(f"## {title}\n" + "\n".join(f"- {_as_text(line)}" for line in lines))
    if len(parts) == 1:
        parts.append("Nobody fell, and nobody carries an injury.")
    return "\n\n".join(parts) + "\n"


def _as_text(line: str) -> str:
    # The zero-width space keeps a name like @everyone from paging the whole chat.
    return re.sub(r"[\\`*_\[\]<>~|#&]", r"\\\g<0>", line).replace("@", "@\u200b")
