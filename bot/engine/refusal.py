"""How the engine says no, or not yet. Every text here is plain, never markdown."""

from collections.abc import Mapping, Sequence

from msgspec import Struct

from bot.engine.actions import Press


class Refusal(Exception):
    """The action changed nothing. The message says why, and what to do instead."""


class NoFight(Refusal):
    """The action needs a fight, and none is on."""

    def __init__(self) -> None:
        super().__init__("No fight is on in this channel.")


class Question(Refusal):
    """The action needs more from the person. `press` is the action to repeat with the answer."""

    press: Press | None = None


class Choice(Question):
    """Several combatants are possible: `options` maps their ids to labels."""

    def __init__(self, prompt: str, options: Mapping[int, str]) -> None:
        super().__init__(prompt)
        self.options = options


class Field(Struct, frozen=True):
    """One part of a form: a line of text, or a pick from `options` (value to label)."""

    key: str
    label: str
    hint: str | None = None
    default: str | None = None
    required: bool = True
    options: Mapping[str, str] = {}


class Form(Question):
    """Something has to be typed first."""

    def __init__(self, title: str, fields: Sequence[Field]) -> None:
        super().__init__(title)
        self.fields = fields
