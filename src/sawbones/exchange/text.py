"""Bytes as text. A file that is not Unicode does not say what its letters are."""

from collections.abc import Iterable
from math import inf
from typing import NamedTuple

from msgspec import Struct

from sawbones.errors import BadInput, quoted
from sawbones.model.names import listed

_NAMES_COMPARED = 100
_UNICODE = ("utf_8", "utf_16")
_WESTERN = "cp1252"
_WINDOWS = {
    _WESTERN: "Western European",
    "cp1250": "Central European",
    "cp1251": "Cyrillic",
    "cp1253": "Greek",
    "cp1254": "Turkish",
    "cp1257": "Baltic",
}
# Any bytes at all fit Old Mac, so it is offered and never assumed.
ENCODINGS = {**_WINDOWS, "mac_roman": "Old Mac"}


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
    """For a file whose letters the user will check, with an `EncodingChoice`."""
    if encoding:
        return _first_fit(data, [encoding], ENCODINGS.get(encoding, quoted(encoding)))
    return _first_fit(data, [*_UNICODE, *_WINDOWS], "Unicode or a European alphabet")


def as_text(data: bytes) -> str:
    return _first_fit(data, [*_UNICODE, _WESTERN], "Unicode or Western European").text


def _first_fit(data: bytes, encodings: list[str], expected: str) -> Decoded:
    """Not the library's best: a Windows encoding often looks tidier than a short file's UTF-8."""
    from charset_normalizer import from_bytes

    matches = from_bytes(data, cp_isolation=encodings, threshold=inf, preemptive_behaviour=False)
    texts = {name: str(match) for match in matches for name in match.could_be_from_charset}
    if not texts:
        raise BadInput(
            f"That is not text in {expected}. If it is the right file, save it again as UTF-8."
        )
    # An encoding that the user named comes back under the library's own name for it.
    used = next(name for name in (*encodings, *texts) if name in texts)
    return Decoded(texts[used], used)


def encoding_choice(
    data: bytes, names: Iterable[str], used: str, *, chosen: bool
) -> EncodingChoice | None:
    """None unless the letters of a name would be others in another encoding."""
    doubtful = [name for name in dict.fromkeys(names) if not name.isascii()][:_NAMES_COMPARED]
    if not doubtful or used not in ENCODINGS:
        return None
    how = "It was read as" if chosen else "The file does not name its alphabet. Sawbones assumed"
    # Encodings that spell these names alike are one choice.
    readings: dict[tuple[str, ...], Reading] = {}
    for encoding in (used, *ENCODINGS):
        if "\N{REPLACEMENT CHARACTER}" in data.decode(encoding, "replace"):
            continue
        spelt = tuple(name.encode(used, "replace").decode(encoding, "replace") for name in doubtful)
        sample = next((name for name in spelt if name not in doubtful), spelt[0])
        readings.setdefault(spelt, Reading(encoding, ENCODINGS[encoding], sample, encoding == used))
    return EncodingChoice(
        f"{how} {ENCODINGS[used]}, so check the spelling of {listed(doubtful[:4])}.",
        sorted(readings.values(), key=lambda reading: list(ENCODINGS).index(reading.encoding)),
    )
