"""Writing a file that the user names, without ever replacing what they would miss."""

import os
from pathlib import Path

import click

from sawbones.cli.session import Session
from sawbones.cli.terminal import say
from sawbones.errors import BadInput

FILE = click.Path(path_type=Path, readable=False)
overwrite_option = click.option("--overwrite", is_flag=True, help="Replace the file if it exists.")


def save(session: Session, file: Path, data: bytes, what: str, *, overwrite: bool) -> None:
    from sawbones.exchange.files import holds_a_campaign, write

    if holds_a_campaign(file):
        raise BadInput(f"{file} is a campaign, and is never replaced. Pick a new name.")
    if os.path.lexists(file) and not overwrite:
        raise BadInput(f"{file} exists already. Pick a new name, or add --overwrite.")
    write(file, data)
    if session.json:
        session.emit({"file": str(file)})
    else:
        say(f"Wrote {what} to {file}.")
