"""How the engine says no. Every text here is plain, never markdown."""

from bot.engine.base.words import tr


class Refusal(Exception):
    """Raised when an action changes nothing. The message says why, and what to do instead."""


class NoFight(Refusal):
    """The action needs a fight, and none is on."""

    def __init__(self) -> None:
        super().__init__(tr("No fight is on in this channel."))
