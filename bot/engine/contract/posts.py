"""A lasting public message that a feature posts apart from the board, such as an attack."""

from typing import NamedTuple

from msgspec import Struct

from bot.engine.model.actions import Scope


class PostLine(NamedTuple):
    text: str
    detail: str = ""  # Small print under it, such as the dice. It is the first thing to be cut.


class PostButton(NamedTuple):
    verb: str  # One of some `Command`'s `post_verbs`.
    label: str
    who: int | None = None  # Whatever number the command needs, to know what was pressed.
    is_main: bool = False


class Post(Struct, frozen=True):
    """All of its text is plain, and may be read by the whole table."""

    fight: int
    key: int  # Unique within the fight. A later post with the same key replaces this one.
    heading: str
    lines: list[PostLine]
    buttons: list[list[PostButton]]  # Row by row.
    is_new: bool = False
    is_undone: bool = False

    @property
    def scope(self) -> Scope:
        return Scope(self.fight, f"post.{self.key}")


def post_key(scope: Scope | None) -> int | None:
    """The key of the post that a button, or the form that it opened, belongs to."""
    key = scope.moment.rpartition(".")[2] if scope else ""
    return int(key) if key.isdecimal() else None
