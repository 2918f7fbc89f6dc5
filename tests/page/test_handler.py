"""The handler, with no server and no browser."""

import json
import shutil
from base64 import b64decode, b64encode
from concurrent.futures import ThreadPoolExecutor
from itertools import count
from threading import Lock
from time import time

import pytest

from sawbones import Campaign
from sawbones.errors import BadInput, Refused
from sawbones.model.commands import Hit
from sawbones.page.campaigns import CampaignFolder
from sawbones.page.handler import Handler
from sawbones.page.host import Host
from sawbones.page.messages import decode
from sawbones.page.open_campaign import OpenCampaign

IDS = map(str, count())
HIT = {"command": "hit", "names": ["Bran"], "amount": "7"}


class Page:
    def __init__(self, handler, token):
        self.line, self.token = handler.connect(), token
        self.first = self.send("hello", token=token)

    def send(self, kind, **fields):
        texts = self.line.handle(decode(json.dumps({"type": kind, "id": next(IDS), **fields})))
        return json.loads(texts[0]) if texts else {}

    def do(self, data, **fields):
        return self.send("intent", data=data, **fields)["answer"]

    def perform(self, to, **data):
        return self.do(data, to=to)

    def update(self):
        return next(map(json.loads, self.line.update()), {})


@pytest.fixture
def handler(file):
    table = OpenCampaign(file, CampaignFolder(file, is_default=False))
    yield Handler(table, Host())
    table.close()


@pytest.fixture
def gm(handler):
    return Page(handler, handler.table.snapshot.keys.gm)


@pytest.fixture
def bran(handler):
    page = Page(handler, handler.table.snapshot.keys.new_phone())
    page.perform("claim", names=["Bran"])
    return page


def hp(handler, name="Bran"):
    return handler.table.campaign.status()[name].hp


@pytest.mark.parametrize("token", ["", "guess"])
def test_a_line_without_a_good_token_gets_nothing(handler, token):
    page = Page(handler, token)
    for update in (page.first, page.send("intent", data=HIT), page.send("open", dialog="log")):
        assert update.keys() == {"now", "is_locked"}
    assert hp(handler) == 40


@pytest.mark.parametrize("text", ["", "[]", '{"type": "intent"}', "[" * 100_000], ids=len)
def test_nonsense_is_refused(text):
    with pytest.raises(BadInput, match="Reload"):
        decode(text)


def test_an_answer_comes_with_what_changed_and_nothing_else(gm, bran):
    gm.update()
    update = gm.send("intent", data=HIT)
    assert "Bran takes 7" in update["answer"]["lines"][-1]
    for parts in (update["parts"], bran.update()["parts"]):
        assert "33" in str(parts)
        assert "Wren" not in str(parts)
    assert gm.update() == bran.update() == {}


@pytest.mark.parametrize(
    ("kind", "fields"),
    [
        ("intent", {"to": "start-campaign", "data": {"name": "Mine"}}),
        ("intent", {"to": "renew-link"}),
        ("open", {"dialog": "campaigns"}),
        ("fetch", {"file": "backup.json"}),
        ("preview", {"preview": "roster"}),
    ],
)
def test_what_is_the_gms_is_refused_to_a_player(bran, kind, fields):
    assert bran.send(kind, **fields)["answer"].keys() == {"id", "refusal"}


def test_an_intent_counts_once_on_any_number_of_lines_at_once(handler, bran):
    lock = Lock()
    handler.host.lock = lambda: lock
    pages = [Page(handler, bran.token) for _ in range(8)]
    with ThreadPoolExecutor(8) as threads:
        answers = list(threads.map(lambda page: page.do(HIT, id="once"), pages))
    assert (hp(handler), answers) == (33, answers[:1] * 8)


def test_a_link_is_renewed_once(handler, gm):
    gm.do({}, to="renew-link", id="once")
    player = handler.table.snapshot.keys.player
    gm.do({}, to="renew-link", id="once")
    assert handler.table.snapshot.keys.player == player


def test_a_refused_intent_is_not_played_when_it_comes_again(handler, gm, bran):
    heal = {"command": "examine", "name": "Bran"}
    refused = bran.do(heal, id="once")
    gm.do(HIT | {"amount": "99", "hazard": True})
    assert bran.do(heal, id="once") == refused


def test_a_late_intent_is_played_only_when_asked_for_again(handler, bran):
    handler.table.opened_at -= 60
    assert bran.do(HIT, id="late", at=time() - 45)["is_stale"]
    assert hp(handler) == 40
    bran.do(HIT, id="late", at=time() + 60)
    assert hp(handler) == 33


def test_a_late_copy_of_what_counted_gets_its_answer_after_a_restart(handler, bran):
    answer = bran.do(HIT, id="saved")
    again = Page(Handler(handler.table, Host()), bran.token)
    assert again.do(HIT, id="saved", at=time() - 45) == answer
    assert again.send("withdraw", id="saved")["answer"] == answer


def test_what_is_withdrawn_stays_unplayed_when_it_arrives_after_all(handler, bran):
    assert bran.send("withdraw", id="slow")["answer"]["is_withdrawn"]
    assert Page(handler, bran.token).do(HIT, id="slow")["is_withdrawn"]
    assert hp(handler) == 40


def test_another_sender_never_gets_the_gms_answer(gm, bran):
    gm.do(HIT | {"names": ["Lurker"]}, id="secret")
    assert "Lurker" not in str([bran.do(HIT, id="secret"), bran.send("withdraw", id="secret")])


def test_an_intent_for_one_campaign_is_not_played_on_the_next(handler, gm):
    tapped = handler.table.opened_at
    gm.perform("sample")
    assert gm.do(HIT, at=tapped)["is_stale"]


def test_only_the_owners_dice_are_asked_for_and_the_rest_fall_alike(handler, gm, bran):
    bran.perform("settings", own_dice={"Bran": True})
    gm.do({"command": "injure", "name": "Bran", "row": 6}, roll_rest=True)
    hit = HIT | {"amount": "1d20"}
    die = gm.do(hit, id="ribs")["die"]
    assert die["sides"] == 20
    assert "Broken Ribs" in die["prompt"]
    assert "(1d20: " in gm.do(hit, id="ribs", dice=[1])["lines"][1]
    assert "die" not in gm.do(hit | {"names": ["Ulf"]})


def test_a_rows_letter_stays_for_as_long_as_the_row(handler, gm):
    before = handler.table.snapshot.letters
    gm.do({"command": "remove", "names": ["Wren", "Goblin-1"]})
    after = handler.table.snapshot.letters
    assert len(after) == len(before) - 2
    assert after.items() <= before.items()


@pytest.mark.parametrize(
    "name", ["Sam’s game", "Book 2: The Fall", "../up", 'a/b\\c|"?*<>', "CON", "nul.x", ".", "Игра"]
)
def test_a_campaign_may_have_any_name(handler, gm, file, name):
    assert name in gm.perform("start-campaign", name=name)["lines"][0]
    assert (handler.table.snapshot.title, handler.table.file.parent) == (name, file.parent)
    assert not set(handler.table.file.name) & set('<>:"/\\|?*')
    assert "already" in gm.perform("start-campaign", name=name.swapcase())["refusal"]


@pytest.mark.parametrize("name", ["", "  ", "x" * 61, "a\0b"])
def test_what_is_no_name_is_refused(gm, name):
    assert "1 to 60 letters" in gm.perform("start-campaign", name=name)["refusal"]


def test_renaming_keeps_the_phones_and_the_dated_copies(handler, gm, bran):
    copies = [made for _, made in handler.table.campaign.copies()]
    gm.perform("rename-campaign", name="Thursday", new_name="Friday")
    assert list(handler.table.folder.files()) == ["Friday"]
    assert copies
    assert set(copies) <= {made for _, made in handler.table.campaign.copies()}
    bran.do(HIT)
    assert hp(handler) == 33


def test_a_deleted_campaign_is_set_aside_and_the_open_one_stays(handler, gm, file):
    assert "is open" in gm.perform("delete-campaign", name="Thursday")["refusal"]
    gm.perform("start-campaign", name="Friday")
    gm.perform("delete-campaign", name="Thursday")
    assert list(handler.table.folder.files()) == ["Friday"]
    with Campaign.open(file.parent / "Deleted" / file.name) as campaign:
        assert campaign.status()["Bran"].hp == 40


def test_a_backup_goes_down_the_line_and_comes_back_in_chunks(handler, gm):
    gm.do(HIT)
    backup = b64decode(gm.send("fetch", file="backup.json")["answer"]["file"]["content"])
    for part in (backup[:100], backup[100:]):
        gm.send("chunk", data=b64encode(part).decode())
    assert "Switched to" in gm.perform("restore", filename="Old.json")["lines"][0]
    assert (handler.table.snapshot.title, hp(handler)) == ("Old", 33)


@pytest.mark.parametrize(
    ("filename", "title"),
    [
        ("Friday 2027-01-02 day 3.json", "Friday"),
        ("Friday restored 2 2027-01-02 day 3 (1).json", "Friday"),
        ("Friday day 3.json", "Friday"),
        ("Market day 2 2027-01-02 day 3.json", "Market day 2"),
        ("Market day 2.sawbones", "Market day 2"),
        ("thursday restored 1.json", "thursday restored 1"),
        ("x" * 99, "x" * 60),
        ("", "Campaign"),
    ],
)
def test_a_restored_campaign_keeps_its_name_unless_that_is_taken(handler, file, filename, title):
    handler.table.restore(file.read_bytes(), filename)
    assert handler.table.snapshot.title == title


@pytest.mark.parametrize(
    ("action", "data"), [("start-campaign", {"name": "Friday"}), ("sample", {})], ids=str
)
def test_a_campaign_that_is_left_gets_a_dated_copy(handler, gm, file, action, data):
    gm.do(HIT)
    gm.perform(action, **data)
    with Campaign.open(file) as left, Campaign.open(left.copies()[0][0]) as copy:
        assert copy.status()["Bran"].hp == 33


def test_files_in_the_sample_party_begins_with_starting_your_own(gm):
    gm.perform("sample")
    html = gm.send("open", dialog="campaigns")["answer"]["html"]
    order = ["Start your own campaign", "Start it", "Last changed", "Restore a backup", "Back up"]
    assert sorted(order, key=html.index) == order
    assert "Delete the campaign Thursday?" in html


def test_a_host_can_refuse_to_start_a_campaign(handler, gm):
    def refuse():
        raise Refused("Not here.")

    handler.host.before_starting_campaign = refuse
    for action in ("start-campaign", "restore", "restore-copy"):
        assert gm.perform(action, name="New")["refusal"] == "Not here."


def test_the_gm_stays_when_another_campaign_replaces_the_file(handler, gm, file, tmp_path):
    with Campaign.open(shutil.copy(file, tmp_path / "other")) as other:
        other.do(Hit("Bran", 5))
        with other.transaction(write=True) as database:
            database.write("keys", type(handler.table.snapshot.keys)())
    (tmp_path / "other").replace(file)
    handler.poll()
    assert "35" in str(gm.update()["parts"])
    assert "refusal" not in gm.perform("settings", gm_rolls_dice=True)


def test_a_fault_of_our_own_is_answered_and_logged(handler, gm, caplog):
    handler.host.actions = lambda: {"break": lambda *_: 1 / 0}
    assert "fault of its own" in gm.perform("break")["refusal"]
    assert "ZeroDivisionError" in caplog.text


def test_the_gm_is_offered_the_way_on(gm):
    gm.do(HIT)
    offer = gm.do({"command": "wait", "amount": "1", "unit": "hours"})["offer"]
    assert offer == {"label": "End the fight", "command": {"command": "end-fight"}}


def test_a_dialog_is_redrawn_until_its_subject_goes(gm):
    gm.send("open", dialog="character?name=Ulf")
    assert "41" in gm.send("intent", data=HIT | {"names": ["Ulf"], "amount": 5})["dialog"][1]
    gone = gm.send("intent", data={"command": "remove", "names": ["Ulf"]})
    assert gone["dialog"] == ["character?name=Ulf", None]


def test_a_long_result_says_how_much_of_it_is_not_shown(gm):
    lines = gm.do({"command": "add", "name": "Rat", "hp": 1, "monster": True, "count": 9})["lines"]
    assert lines[4:] == ["Rat-5 appears, with 1 HP.", "The story has 4 more lines."]
