"""A bound on the work of one question, since house rules and wounds multiply its branches."""

from sawbones.errors import BadInput

_MOST_STEPS = 10_000_000


class Budget:
    """A step is about one sum in a Python loop, so the whole is a second or two."""

    def __init__(self, refusal: str) -> None:
        self._refusal, self._left = refusal, _MOST_STEPS

    def spend(self, steps: int) -> None:
        self._left -= steps
        if self._left < 0:
            raise BadInput(self._refusal)
