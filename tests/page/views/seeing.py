"""What a page would show of a campaign, with no browser."""

import json
import re
from html.parser import HTMLParser
from pathlib import Path
from urllib.parse import parse_qsl

from sawbones.access import GM, Actor
from sawbones.page.campaigns import CampaignFolder
from sawbones.page.host import Host
from sawbones.page.snapshot import Snapshot
from sawbones.page.views import dialogs, screens
from sawbones.page.views.asked import Asked

_PLACEHOLDER = re.compile(r'<template data-part="([^"]+)"></template>')
_OF_THE_CODE = re.compile(
    r"\b[a-z]+_[a-z_]+\b"
    r"|(?<![\w-])--[a-z]"
    r"|\b(?i:(spell|injury|rest)-\d|(max|drained)-\w|reroll-die|gm-note|may-rest|loses-action)"
    r"|\b(?i:minor-injury|when-staggered|(short|long|call|skip)-rests?|level-up|end-fight|fiat)\b"
    r"|\b(None(?! (in sight|is left|has))|True|False|true|false|null|nonphysical)\b|[{}\[\]]|\w=\w"
)
_SPOKEN = ("aria-label", "title", "placeholder", "data-confirm", "data-needs-names")


class Seen(HTMLParser):
    """`text` is what can be read or heard, and `buttons` their attributes by their labels."""

    def __init__(self, html):
        super().__init__()
        self.html, self.tags, self.buttons = html, [], {}
        self._words, self._aside, self._inside = [], [], None
        self.feed(html)
        self.text = " ".join(" ".join(self._words).split())
        self.hints = " | ".join(self._aside)

    def handle_starttag(self, tag, attrs):
        self.tags.append((tag, attributes := dict(attrs)))
        self._inside = tag
        self._aside += [attributes[name] for name in _SPOKEN if attributes.get(name)]
        if tag == "button" and "data-key" in attributes:
            self.buttons[attributes.get("aria-label", attributes["data-key"])] = attributes

    def handle_endtag(self, tag):
        self._inside = None

    def handle_data(self, data):
        # A text area holds a file's text, such as house rules.
        if self._inside != "textarea":
            self._words.append(data)

    def each(self, tag):
        return [attributes for name, attributes in self.tags if name == tag]

    def command(self, label):
        return json.loads(self.buttons[label]["data-do"])


def player(table, *names):
    return Actor(characters=frozenset(c.id for c in table.party.characters if c.name in names))


def parts(table, actor=GM):
    return screens.parts(Snapshot(table.campaign), actor)


def screen(table, actor=GM, part="view"):
    drawn = parts(table, actor)

    def filled(key):
        return _PLACEHOLDER.sub(lambda match: filled(match[1]), drawn[key])

    return Seen(filled(part))


def asked(table, path="", actor=GM):
    params = dict(parse_qsl(path.partition("?")[2]))
    folder = CampaignFolder(Path("Thursday.sawbones"), is_default=False)
    return Asked(Snapshot(table.campaign), actor, table.campaign, folder, params, Host())


def dialog(table, path, actor=GM):
    return Seen(dialogs.dialog(path.partition("?")[0], asked(table, path, actor)))


def slips_in(text):
    """Each field's name, flag or Python value in the text, with the words around it."""
    return {text[max(0, m.start() - 30) : m.end() + 10] for m in _OF_THE_CODE.finditer(text)}
