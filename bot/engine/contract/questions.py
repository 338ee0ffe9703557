"""How the engine asks for more: a pick from a menu, or a form."""

from collections.abc import Mapping, Sequence
from typing import Any

from msgspec import Struct

from bot.engine.base.refusal import Refusal
from bot.engine.base.text import require_short
from bot.engine.model.actions import WHO, Action

MAX_FIELDS = 5
MAX_OPTIONS = 25
LONGEST_LINE = 1000
LONGEST_PARAGRAPH = 4000  # The most that Discord lets a box hold.


class Question(Refusal):
    """Raised when an action needs more from the person. `action` is repeated with the answer."""

    action: Action | None = None


class Choice(Question):
    """A pick of one from `options`, which maps each value to its label.

    `name` says where the answer goes: `who` and `target` are the action's own fields, and take a
    combatant's id. Any other name, in small letters, is a key of the action's `choices`.
    """

    def __init__(
        self,
        prompt: str,
        options: Mapping[int, str] | Mapping[str, str],
        name: str = WHO,
        about: Mapping[Any, str] | None = None,
        *,
        as_buttons: bool = False,
    ) -> None:
        super().__init__(prompt)
        assert name.isalpha() and name.islower(), "Nothing else fits in a button's id."
        self.options = options
        self.name = name
        self.about = about or {}  # A few words under an option's label, in a menu.
        self.as_buttons = as_buttons  # For a few short options, whose values fit in an id.


class Field(Struct, frozen=True):
    """One part of a form: a line of text, or a pick from `options` (value to label)."""

    key: str
    label: str
    hint: str | None = None
    default: str | None = None
    required: bool = True
    options: Mapping[str, str] = {}
    several: bool = False  # Allows several picks. The answer then has commas between.
    example: str | None = None  # A good answer, shown in the empty box.
    lines: bool = False  # A box that keeps line ends.
    is_file: bool = False

    @property
    def max_length(self) -> int:
        return LONGEST_PARAGRAPH if self.lines else LONGEST_LINE


class Form(Question):
    """A question that is answered by filling in a form."""

    def __init__(self, title: str, fields: Sequence[Field]) -> None:
        super().__init__(title)
        self.fields = fields


def answers_to(form: Form, answers: Mapping[str, str] | None) -> Mapping[str, str]:
    """Return the answers, checked for length. If there are none yet, raise the form."""
    # An action that needs two forms comes to the second with the answers to the first.
    if answers is None or (answers and all(field.key not in answers for field in form.fields)):
        raise form
    for field in form.fields:
        require_short(answers.get(field.key, ""), field.max_length, field.label)
    return answers


class WhichSystem(Refusal):
    """Raised when a typed name fits several systems. `titles` maps their names to their titles."""

    def __init__(self, prompt: str, titles: Mapping[str, str]) -> None:
        super().__init__(prompt)
        self.titles = titles
