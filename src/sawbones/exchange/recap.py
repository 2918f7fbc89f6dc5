"""A recap in Markdown for the group's chat. It is built from the players' view alone."""

import re

from sawbones.access import WATCHER
from sawbones.campaign import Campaign
from sawbones.model.time import day_of, moment

_SECTIONS = {
    "Who fell": ("Dropped",),
    "What it cost": ("Died", "Injured", "Revived"),
    "Mended": ("InjuryEnded",),
}


def recap(campaign: Campaign, since_day: int = 1) -> str:
    with campaign.transaction():
        entries = campaign.log(since_day=since_day, limit=None, actor=WATCHER)
        status = campaign.status(WATCHER)
    told = [
        (day_of(entry.minutes if line.minutes is None else line.minutes), line)
        for entry in entries
        if not entry.undone
        for line in entry.lines
    ]
    sections = {
        title: [
            f"Day {day}: {line.text.partition(' The fate is')[0]}"
            for day, line in told
            if line.kind in kinds and day >= since_day
        ]
        for title, kinds in _SECTIONS.items()
    }
    sections["Still mending"] = [
        f"{character.name}: {injury.title}, {injury.mends}."
        for character in status.in_full()
        if character.state != "dead"
        for injury in character.injuries
    ]
    parts = [f"# From day {since_day} to {moment(status.minutes)}"]
    for title, lines in sections.items():
        if lines:
            parts.append(f"## {title}\n" + "\n".join(f"- {_as_text(line)}" for line in lines))
    return (
        "\n\n".join(parts if len(parts) > 1 else [*parts, "Nobody fell, and nobody is hurt."])
        + "\n"
    )


def _as_text(line: str) -> str:
    # The zero-width space keeps a name like @everyone from paging the whole chat.
    return re.sub(r"[\\`*_\[\]<>~|#&]", r"\\\g<0>", line).replace("@", "@\u200b")
