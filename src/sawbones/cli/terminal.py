"""Printing to whatever terminal there is: any width, any encoding, with colour or without."""

import codecs
import io
import os
import re
import sys
import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager
from threading import Event, Thread
from typing import Any

import click

from sawbones.model.names import is_control

PROGRAM = os.environ.get("SAWBONES_PROGRAM", "sawbones")
WIDTH = 80

# A short aside, a run of East Asian letters (which have no spaces to break at), or a word.
_UNBROKEN = r"\([^()]{,40}\)\S*|[\u2e80-\ud7ff]{30}|\S+"
_IN_ASCII = {"→": "->", "█": "#", "░": ".", "·": "|", "…": "~", "×": "x"}


def allow_any_encoding() -> None:
    """A file or a pipe gets UTF-8. A terminal gets the letters and colours that it can show."""

    def in_ascii(error: UnicodeError) -> tuple[str, int]:
        assert isinstance(error, UnicodeEncodeError)
        letters = error.object[error.start : error.end]
        return "".join(_IN_ASCII.get(letter, "?") for letter in letters), error.end

    codecs.register_error("sawbones", in_ascii)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            is_chosen = stream.isatty() or "PYTHONIOENCODING" in os.environ
            stream.reconfigure(encoding=None if is_chosen else "utf-8", errors="sawbones")
    if sys.platform == "win32":
        # Every Windows console takes colours as calls, but only some take them as codes.
        for name in ("stdout", "stderr"):
            if (console := getattr(sys, name)).isatty():
                from colorama import AnsiToWin32

                setattr(sys, name, AnsiToWin32(console, convert=True, strip=True).stream)


def is_interactive() -> bool:
    return sys.stdin.isatty() and sys.stdout.isatty()


def styled(text: str, **style: Any) -> str:
    """The only way that text gets to the screen, so that none of it can steer the terminal."""
    if not text.isprintable():
        text = "".join("?" if is_control(letter) else letter for letter in text)
    return click.style(text, **style) if style and not os.environ.get("NO_COLOR") else text


def put(*pieces: str) -> None:
    """Prints one line of `styled` pieces."""
    click.echo("".join(pieces).rstrip(), file=sys.stdout)


def say(text: str = "", *, indent: int = 0, hang: int = 2, **style: Any) -> None:
    for line in wrapped(text, indent, hang):
        put(styled(line, **style))


def wrapped(text: str, indent: int, hang: int) -> Iterator[str]:
    """Breaks between clauses where it can, so that a sum or a verdict stays on one line."""
    line, margin = " " * indent, indent
    for clause in re.split(r"(?<=[.!?;]) ", text):
        fits_alone = indent + hang + width(clause) <= WIDTH
        for piece in [clause] if fits_alone else re.findall(_UNBROKEN, clause):
            if width(line) + width(piece) > WIDTH and len(line) > margin:
                yield line.rstrip()
                line, margin = " " * (indent + hang), indent + hang
            line += piece + " "
    yield line.rstrip()


def width(text: str) -> int:
    if text.isascii():
        return len(text)
    wide = sum(unicodedata.east_asian_width(letter) in "WF" for letter in text)
    return len(text) + wide - sum(bool(unicodedata.combining(letter)) for letter in text)


def fitted(text: str, columns: int) -> str:
    """Cut or padded to exactly this many columns."""
    while width(text) > columns:
        text = text[:-2] + "…"
    return text + " " * (columns - width(text))


def bar(fraction: float, columns: int) -> str:
    """Only nothing draws empty, and only everything draws full."""
    filled = round(fraction * columns)
    if 0 < fraction < 1:
        filled = min(max(filled, 1), columns - 1)
    return "█" * filled + "░" * (columns - filled)


def shell_words(words: list[str]) -> str:
    if all(word.replace("-", "").isalnum() for word in words):
        return " ".join(words)
    if os.name == "nt":
        return " ".join(map(_for_windows, words))
    import shlex

    return shlex.join(words)


def _for_windows(word: str) -> str:
    """Not as `subprocess` quotes, since a shell would also act on a bare & or '."""
    return word if re.fullmatch(r"[\w:\\/.-]+", word) else '"' + word.replace('"', '""') + '"'


@contextmanager
def progress(doing: str) -> Iterator[None]:
    """Counts the seconds of anything that turns out to be slow."""
    if not sys.stderr.isatty():
        yield
        return
    done = Event()

    def count() -> None:
        halves = 0
        while not done.wait(0.5):
            halves += 1
            click.echo(f"\r{doing}… {halves / 2:.1f} s", nl=False, file=sys.stderr)
        if halves:
            click.echo("\r" + " " * (len(doing) + 12) + "\r", nl=False, file=sys.stderr)

    counter = Thread(target=count)
    counter.start()
    try:
        yield
    finally:
        done.set()
        counter.join()
