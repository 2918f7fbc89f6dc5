"""The worker's Python, with a folder on disk where the browser has its storage."""

import json
from base64 import b64encode
from itertools import count

import pytest

from sawbones.site.worker import Worker
from sawbones.store.locations import make_default

IDS = map(str, count())


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.setenv("SAWBONES_HOME", str(tmp_path))


def intent(to, **data):
    return json.dumps({"type": "intent", "id": next(IDS), "to": to, "data": data})


def refusal(replies):
    return json.loads(replies[0])["answer"].get("refusal", "")


@pytest.mark.parametrize("browser", [{}, {"is_blocked": True, "will_keep": True}])
@pytest.mark.parametrize("action", ["start-campaign", "restore"])
def test_no_campaign_begins_where_it_would_not_be_kept(file, browser, action):
    worker = Worker(json.dumps(browser), wants_sample=True)
    worker.receive(json.dumps({"type": "chunk", "data": b64encode(file.read_bytes()).decode()}))
    assert "safe place" in refusal(worker.receive(intent(action, name="Friday")))
    assert list(file.parent.glob("*.sawbones")) == [file]


def test_a_new_campaign_that_was_not_stored_is_not_left_open(file):
    make_default(file)
    worker, start = Worker('{"will_keep": true}', False), intent("start-campaign", name="Friday")
    replies = worker.receive(start)
    file.with_stem("Friday").unlink()
    (update,) = worker.not_stored(start, "full", replies)
    assert "no room left" in refusal([update])
    assert "Thursday" in update
    assert "Friday" not in update


def test_a_damaged_campaign_is_left_alone_and_its_dated_copy_offered(file):
    Worker("{}", wants_sample=False)
    file.write_bytes(damaged := file.read_bytes()[:5000])
    worker = Worker('{"will_keep": true}', wants_sample=False)
    assert worker.is_sample
    assert "Go on from the copy" in json.loads(worker.refresh()[0])["banner"]
    assert "9000" in worker.receive(intent("recover"))[0]
    assert file.read_bytes() == damaged


def test_another_campaign_opens_if_the_last_was_deleted(file):
    make_default(file.with_stem("Gone"))
    assert "Thursday" in Worker("{}", wants_sample=False).refresh()[0]


def test_a_tab_that_starts_again_stays_in_its_own_campaign(file):
    Worker('{"will_keep": true}', False).receive(intent("start-campaign", name="Friday"))
    assert Worker("{}", False).title == "Friday"
    assert Worker("{}", False, "Thursday").title == "Thursday"


def test_a_sample_party_that_had_to_begin_again_says_so():
    preview = json.dumps({"type": "preview", "id": next(IDS), "preview": "roster"})
    assert "begun again" in refusal(Worker("{}", True).not_stored(preview, "crashed", []))


def test_a_new_campaign_claims_no_copy():
    worker = Worker('{"will_keep": true}', wants_sample=True)
    assert "nothing to save yet" in worker.receive(intent("start-campaign", name="Friday"))[0]


def test_deleting_says_that_it_is_for_good(file):
    worker = Worker("{}", wants_sample=True)
    (reply,) = worker.receive(json.dumps({"type": "open", "id": next(IDS), "dialog": "campaigns"}))
    assert "Delete the campaign Thursday for good?" in reply


def test_only_a_backup_counts_as_a_copy(file):
    worker = Worker("{}", wants_sample=False)
    for name, told in [("party.csv", "not saved a copy yet"), ("backup.json", "No play since")]:
        replies = worker.receive(json.dumps({"type": "fetch", "id": next(IDS), "file": name}))
        assert told in "".join(json.loads(reply).get("banner", "") for reply in replies)
