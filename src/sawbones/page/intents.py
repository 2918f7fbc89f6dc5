"""Plays each intent once, and only while it is fresh, however often and late it arrives."""

from collections import OrderedDict
from contextlib import suppress
from time import time

from sawbones.access import GM, Actor, authorise, require_gm
from sawbones.dice.sources import Dice, DieNeeded
from sawbones.engine.dispatch import apply
from sawbones.errors import Remedy, SawbonesError, StorageError
from sawbones.model.commands import Aid, Command, EndFight, Examine, Redo, Rejoin, Revive
from sawbones.model.validation import convert
from sawbones.page import actions, seats
from sawbones.page.host import Host
from sawbones.page.messages import Answer, Die, Intent, Offer
from sawbones.page.open_campaign import OpenCampaign
from sawbones.page.real_dice import dice_for
from sawbones.page.views.asked import Asked
from sawbones.page.views.forms import command_from_form
from sawbones.present.dice_words import die_wanted
from sawbones.present.views import Entry

FRESH_SECONDS = 10
"""After this the table has moved on, and the sender is asked before an intent is played."""
_REMEMBERED = 1_000
_MOST_LINES = 6
_ONE_TAP_REMEDIES = (Aid, EndFight, Examine, Redo, Rejoin, Revive)


class Intents:
    def __init__(self, table: OpenCampaign, host: Host) -> None:
        self._table, self._host = table, host
        self._answers: OrderedDict[str, tuple[str, Answer]] = OrderedDict()
        """The latest final answers by id, each with its sender's key."""

    def play(self, intent: Intent, asked: Asked, token: str, upload: bytes) -> Answer:
        actor = asked.actor
        with self._host.lock():
            if answer := self._remembered(intent.id, actor):
                return answer
            if self._is_stale(intent):
                return self._saved(intent.id, actor) or Answer(intent.id, is_stale=True)
            try:
                if intent.to:
                    said = self._perform(intent, asked, token, upload)
                    answer = Answer(intent.id, (said,) if said else ())
                else:
                    answer = self._do(intent, actor)
            except DieNeeded as needed:
                return Answer(intent.id, die=_die(needed))
            except SawbonesError as error:
                answer = refusal(intent.id, error, actor)
            return self._remember(answer, actor)

    def withdraw(self, id_: str, actor: Actor) -> Answer:
        """Remembered, since the intent itself may still be on its way down an older line."""
        with self._host.lock():
            answer = self._remembered(id_, actor) or self._saved(id_, actor)
            return answer or self._remember(Answer(id_, is_withdrawn=True), actor)

    def forget(self, id_: str) -> None:
        self._answers.pop(id_, None)

    def die_wanted_by(self, intent: Intent, actor: Actor) -> Die | None:
        """Tries the command on the latest snapshot, and saves nothing."""
        command, dice = self._command(intent, actor)
        party = self._table.snapshot.party(GM)
        try:
            apply(party, authorise(actor, command, party), dice)
        except DieNeeded as needed:
            return _die(needed)
        return None

    def _is_stale(self, intent: Intent) -> bool:
        """One from before this campaign was opened may have been meant for another."""
        oldest = max(time() - FRESH_SECONDS, self._table.opened_at)
        return intent.at is not None and intent.at < oldest

    def _command(self, intent: Intent, actor: Actor) -> tuple[Command, Dice]:
        command, snapshot = command_from_form(intent.data), self._table.snapshot
        return command, dice_for(
            snapshot, actor, command, intent.dice, intent.id, roll_rest=intent.roll_rest
        )

    def _do(self, intent: Intent, actor: Actor) -> Answer:
        command, dice = self._command(intent, actor)
        result = self._table.campaign.do(command, dice=dice, actor=actor, request_id=intent.id)
        with suppress(StorageError):  # It is saved, whatever has become of the file since.
            self._table.refresh().reuse(result, actor)
        return _done(intent.id, result.entry)

    def _perform(self, intent: Intent, asked: Asked, token: str, upload: bytes) -> str | None:
        if kind := seats.ACTIONS.get(intent.to):
            self._table.store_keys()
            seats.perform(self._table.campaign, token, convert(intent.data, kind))
            return None
        require_gm(asked.actor)
        if action := self._host.actions().get(intent.to):
            return action(asked, intent.data)
        return actions.perform(self._table, self._host, intent.to, intent.data, upload)

    def _saved(self, id_: str, actor: Actor) -> Answer | None:
        """The campaign remembers its commands through a restart."""
        entry = self._table.campaign.answered(id_, actor)
        return _done(id_, entry) if entry else None

    def _remembered(self, id_: str, actor: Actor) -> Answer | None:
        key, answer = self._answers.get(id_, ("", None))
        return answer if key == actor.key else None

    def _remember(self, answer: Answer, actor: Actor) -> Answer:
        self._answers.setdefault(answer.id, (actor.key, answer))
        if len(self._answers) > _REMEMBERED:
            self._answers.popitem(last=False)
        return answer


def told_to(actor: Actor, error: SawbonesError) -> str:
    # The GM's message names the file, and so the folders of the GM's machine.
    if isinstance(error, StorageError) and not actor.gm:
        return "The campaign file cannot be used just now. Tell the GM."
    return error.reason


def refusal(id_: str, error: SawbonesError, actor: Actor) -> Answer:
    offer = _offer(error.remedy) if actor.gm else None
    return Answer(id_, refusal=told_to(actor, error), offer=offer)


def _offer(remedy: Remedy | None) -> Offer | None:
    """Only what its button says all of: a heal would hide its amount."""
    return Offer(remedy.label, remedy) if isinstance(remedy, _ONE_TAP_REMEDIES) else None


def _done(id_: str, entry: Entry) -> Answer:
    lines = [line.text for line in entry.lines]
    if len(lines) > _MOST_LINES:
        lines[_MOST_LINES - 1 :] = [f"The story has {len(lines) - _MOST_LINES + 1} more lines."]
    return Answer(id_, tuple(lines), entry.id)


def _die(needed: DieNeeded) -> Die:
    return Die(needed.sides, die_wanted(needed))
