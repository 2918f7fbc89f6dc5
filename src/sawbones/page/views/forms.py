"""Reads what was typed into a form as a command."""

from typing import Any

from sawbones.model.commands import Command, command_from


def command_from_form(data: dict[str, Any]) -> Command:
    return command_from(data, strict=False)
