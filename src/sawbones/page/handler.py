"""The handler behind the page: it takes a message, and returns the messages that follow from it.

Each page has one `Line`. A host calls a line's methods one at a time, and sends what they return
in that order. Different lines may be served at once, by a host that gives a lock.
"""

import logging
from collections.abc import Callable
from contextlib import suppress
from time import time
from typing import TypeVar
from urllib.parse import parse_qsl

import msgspec
from msgspec import UNSET, Struct, UnsetType

from sawbones import limits
from sawbones.access import GM, GM_ONLY, Actor
from sawbones.errors import BadInput, Forbidden, SawbonesError, StorageError
from sawbones.page import messages as m
from sawbones.page.downloads import FILES, FileQuery
from sawbones.page.host import Dialog, Host
from sawbones.page.intents import Intents, refusal, told_to
from sawbones.page.open_campaign import OpenCampaign
from sawbones.page.views import dialogs, odds, previews, screens
from sawbones.page.views.asked import Asked
from sawbones.page.views.files import files

T = TypeVar("T")

_OUR_FAULT = "Sawbones met a fault of its own, and could not do that. Check the story, then go on."
_PREVIEWS: dict[str, Callable[[Asked, bytes], str]] = {
    "roster": previews.roster,
    "rules-file": previews.rules_file,
    "rules-form": lambda asked, data: previews.rules_form(asked, msgspec.json.decode(data)),
}


class Handler:
    def __init__(self, table: OpenCampaign, host: Host, *, trusted: bool = False) -> None:
        """With `trusted`, every line is the GM's, whatever its token."""
        self.table, self.host, self.trusted = table, host, trusted
        self.intents = Intents(table, host)
        self._host_changes = 0

    def connect(self) -> "Line":
        return Line(self)

    def poll(self) -> None:
        """Reads the campaign again if its file has changed. Lines show a failure by themselves."""
        with suppress(StorageError):
            self.table.refresh()

    def changed(self) -> None:
        """Something of the host's has changed, which its banner or dialogs may show."""
        self._host_changes += 1

    @property
    def version(self) -> object:
        """Equal for as long as no screen can have changed."""
        return self.table.snapshot, str(self.table.problem), self._host_changes


class _Shown(Struct):
    """What a page has, so that it is sent only what differs."""

    version: object = None
    campaign: object = None
    latest_entry: int = 0
    parts: dict[str, str] = {}
    dialog: str = ""
    banner: str | None = None
    problem: str | None = None


class Line:
    def __init__(self, handler: Handler) -> None:
        self._handler, self._table, self._host = handler, handler.table, handler.host
        self._token: str | None = None
        self._shown = _Shown()
        self._upload = bytearray()
        self.dialog = ""
        """The path of the one that is open."""

    @property
    def actor(self) -> Actor | None:
        """None until a good token has come, and again once that token has ended."""
        if self._handler.trusted:
            return GM
        return None if self._token is None else self._table.snapshot.keys.actor(self._token)

    def handle(self, message: m.Message) -> list[str]:
        return self.update(self.act(message))

    def act(self, message: m.Message) -> m.Answer | None:
        """The first half of `handle`, for a host that wants to see the answer."""
        self._handler.poll()
        if isinstance(message, m.Hello):
            self._token, self._shown = message.token, _Shown()
        if (actor := self.actor) is None:
            return None
        match message:
            case m.Chunk(data=data):
                # One byte over the limit is kept, so that the file's reader refuses it.
                room = limits.BACKUP_BYTES + 1 - len(self._upload) if actor.gm else 0
                self._upload += data[:room]
            case m.Watch(dialog=path) if path != self.dialog:
                self.dialog, self._shown.dialog, self._shown.version = path, "", None
            case _ if isinstance(message, m.Request):
                upload, self._upload = bytes(self._upload), bytearray()
                answer = self._answer(message, actor, upload)
                self._handler.poll()
                return answer
        return None

    def odds(self, request: m.Odds) -> list[str]:
        """It changes nothing on the line, so a host may work it out beside other messages."""
        actor = self.actor
        return [m.encode(m.Update(time(), self._answer(request, actor, b"")))] if actor else []

    def failed(self, message: m.Message, reason: str) -> list[str]:
        """In place of the message's replies, if the host could not store it and has undone it."""
        self._shown = _Shown(campaign=self._shown.campaign)
        self._handler.poll()
        if not isinstance(message, m.Request):
            return self.update()
        self._handler.intents.forget(message.id)
        return self.update(m.Answer(message.id, refusal=reason))

    def update(self, answer: m.Answer | None = None) -> list[str]:
        """Whatever has changed since this page was last told."""
        update, version = m.Update(time(), answer), self._handler.version
        if (actor := self.actor) is None:
            update.is_locked = True
        elif version != self._shown.version:
            self._shown.version = version
            self._draw(update, actor)
        return [] if update == m.Update(update.now) else [m.encode(update)]

    def _draw(self, update: m.Update, actor: Actor) -> None:
        shown, asked = self._shown, self._asked(actor)
        snapshot = asked.snapshot
        parts = snapshot.shared(screens.parts, actor)
        update.parts = dict.fromkeys(shown.parts.keys() - parts.keys())
        update.parts |= {key: html for key, html in parts.items() if html != shown.parts.get(key)}
        shown.parts = parts
        # An older copy may have replaced the file.
        if shown.campaign is not asked.campaign or snapshot.latest_entry < shown.latest_entry:
            update.opened = snapshot.title, snapshot.latest_entry
        shown.campaign, shown.latest_entry = asked.campaign, snapshot.latest_entry
        banner = self._host.banner(asked)
        problem = told_to(actor, self._table.problem) if self._table.problem else ""
        update.banner, shown.banner = _if_new(banner, shown.banner), banner
        update.problem, shown.problem = _if_new(problem, shown.problem), problem
        if self.dialog:
            self._redraw_dialog(update, actor)

    def _redraw_dialog(self, update: m.Update, actor: Actor) -> None:
        try:
            html = self._dialog(self.dialog, actor)
        except StorageError:
            return
        except SawbonesError:
            update.dialog, self.dialog = (self.dialog, None), ""
            return
        if html != self._shown.dialog:
            update.dialog, self._shown.dialog = (self.dialog, html), html

    def _answer(self, request: m.Request, actor: Actor, upload: bytes) -> m.Answer:
        intents = self._handler.intents
        try:
            match request:
                case m.Intent():
                    token = self._table.snapshot.keys.gm if actor.gm else self._token or ""
                    answer = intents.play(request, self._asked(actor), token, upload)
                    if request.to:
                        self._handler.changed()
                    return answer
                case m.Withdraw():
                    return intents.withdraw(request.id, actor)
                case m.Recheck(intent=intent):
                    return m.Answer(request.id, die=intents.die_wanted_by(intent, actor))
                case m.Open(dialog=path):
                    self._shown.dialog, self.dialog = self._dialog(path, actor), path
                    return m.Answer(request.id, html=self._shown.dialog)
                case m.Odds(slots=slots):
                    return m.Answer(request.id, odds=odds.lines(self._table.snapshot, actor, slots))
                case m.Preview(preview=path) if actor.gm:
                    preview = _named(_PREVIEWS, path)
                    return m.Answer(request.id, html=preview(self._asked(actor, path), upload))
                case m.Fetch(file=path) if actor.gm:
                    return m.Answer(request.id, file=self._file(path))
                case _:
                    raise Forbidden(GM_ONLY)
        except SawbonesError as error:
            return refusal(request.id, error, actor)
        except Exception:
            # Unanswered, the page would send it again on every new line.
            logging.getLogger(__name__).exception("A request from the page failed.")
            return m.Answer(request.id, refusal=_OUR_FAULT)

    def _dialog(self, path: str, actor: Actor) -> str:
        name, asked = path.partition("?")[0], self._asked(actor, path)
        gms_own: dict[str, Dialog] = {"campaigns": files, **self._host.dialogs()}
        return gms_own[name](asked) if actor.gm and name in gms_own else dialogs.dialog(name, asked)

    def _file(self, path: str) -> m.File:
        download, asked = _named(FILES, path), self._asked(GM, path)
        content = download.make(asked.campaign, asked.query(FileQuery))
        return m.File(
            download.media_type, content.encode() if isinstance(content, str) else content
        )

    def _asked(self, actor: Actor, path: str = "") -> Asked:
        table, params = self._table, dict(parse_qsl(path.partition("?")[2], keep_blank_values=True))
        return Asked(table.snapshot, actor, table.campaign, table.folder, params, self._host)


def _named(known: dict[str, T], path: str) -> T:
    if (found := known.get(path.partition("?")[0])) is None:
        raise BadInput("Sawbones has no such file. Reload the page.")
    return found


def _if_new(text: str, shown: str | None) -> str | UnsetType:
    return UNSET if text == shown else text
