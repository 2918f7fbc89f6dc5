"""The commands that a `Campaign` can `do`."""

from sawbones.model.commands import *  # noqa: F403
