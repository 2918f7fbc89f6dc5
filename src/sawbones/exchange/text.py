"""Bytes as text. A file that is not Unicode does not say what its letters are."""

from collections.abc import Iterable
from math import inf
from typing import NamedTuple

from msgspec import Struct

from sawbones.errors import BadInput, quoted
from sawbones.model.names import listed

ASSUMED = "cp1252"
_NAMES_COMPARED = 100
ENCODINGS = {
    ASSUMED: "Western European",
    "cp1250": "Central European",
    "cp1251": "Cyrillic",
    "cp1253": "Greek",
    "cp1254": "Turkish",
    "cp1257": "Baltic",
    "mac_roman": "Old Mac",
}


class Decoded(NamedTuple):
    text: str
    encoding: str


class Reading(NamedTuple):
    encoding: str
    label: str
    sample: str
    """One of the names, as this encoding would have it."""
    is_used: bool


class EncodingChoice(Struct, frozen=True):
    sentence: str
    readings: list[Reading]


def decoded(data: bytes, encoding: str | None = None) -> Decoded:
    from charset_normalizer import from_bytes

    encodings = [encoding] if encoding else ["utf_8", "utf_16", ASSUMED]
    fitting = from_bytes(data, cp_isolation=encodings, threshold=inf, preemptive_behaviour=False)
    # Windows-1252 fits nearly any bytes, and often looks tidier than a short file's real UTF-8.
    best = min(fitting, key=lambda match: match.encoding == ASSUMED, default=None)
    if best is None:
        expected = ENCODINGS.get(encoding, quoted(encoding)) if encoding else "Western European"
        raise BadInput(
            f"That is not text in {'' if encoding else 'Unicode or '}{expected}."
            " If it is the right file, save it again as UTF-8."
        )
    return Decoded(str(best), best.encoding)


def as_text(data: bytes) -> str:
    return decoded(data).text


def encoding_choice(names: Iterable[str], used: str, *, chosen: bool) -> EncodingChoice | None:
    """None unless the letters of a name would be others in another encoding."""
    doubtful = [name for name in dict.fromkeys(names) if not name.isascii()][:_NAMES_COMPARED]
    if not doubtful or used not in ENCODINGS:
        return None
    how = "It was read as" if chosen else "The file does not name its alphabet. Sawbones assumed"
    # Encodings that spell these names alike are one choice.
    readings: dict[tuple[str, ...], Reading] = {}
    for encoding in (used, *ENCODINGS):
        spelt = tuple(name.encode(used, "replace").decode(encoding, "replace") for name in doubtful)
        sample = next((name for name in spelt if name not in doubtful), spelt[0])
        readings.setdefault(spelt, Reading(encoding, ENCODINGS[encoding], sample, encoding == used))
    return EncodingChoice(
        f"{how} {ENCODINGS[used]}, so check the spelling of {listed(doubtful[:4])}.",
        sorted(readings.values(), key=lambda reading: list(ENCODINGS).index(reading.encoding)),
    )
