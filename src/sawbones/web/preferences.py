"""How the GM last chose to share the table. It goes with the machine, not with a campaign."""

import msgspec
from msgspec import Struct
from msgspec.structs import asdict, replace

from sawbones.errors import StorageError
from sawbones.page.sharing import ChangeSharing
from sawbones.store.locations import data_folder

_FILE = "sharing.json"


class Preferences(Struct, frozen=True):
    lan: bool = False
    address: str = ""
    url: str = ""

    def changed(self, change: ChangeSharing) -> "Preferences":
        given = {name: value for name, value in asdict(change).items() if value is not None}
        return replace(self, **given)


def remembered() -> Preferences:
    """If they cannot be read, nothing is shared."""
    try:
        return msgspec.json.decode((data_folder() / _FILE).read_bytes(), type=Preferences)
    except (OSError, ValueError, msgspec.DecodeError):
        return Preferences()


def remember(change: ChangeSharing) -> None:
    folder = data_folder()
    try:
        folder.mkdir(parents=True, exist_ok=True)
        json = msgspec.json.encode(remembered().changed(change))
        (folder / _FILE).write_bytes(json)
    except OSError as error:
        raise StorageError(
            f"That holds for now, but cannot be remembered in {folder}: {error.strerror}."
        ) from None
