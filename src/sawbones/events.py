"""What a `Result` can say has happened."""

from sawbones.model.events import *  # noqa: F403
