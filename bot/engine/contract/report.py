"""What a step tells, and to whom."""

from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from bot.engine.contract.posts import Post
from bot.engine.model.events import Event

if TYPE_CHECKING:
    from bot.engine.contract.offers import Verb


@dataclass
class Report:
    """The output of a step, sorted by who may read it.

    A step with `events` is public. One with only `secret_changes` leaves the board as it is.
    """

    events: list[Event] = field(default_factory=list)  # For the whole table, and the log.
    secret_changes: list[str] = field(default_factory=list)  # For the GM who made them.
    # Sent to the actor in private, after a command or a press.
    for_actor: list[str] = field(default_factory=list)
    # Sent to the actor only after a typed command.
    for_receipt: list[str] = field(default_factory=list)
    for_gms: list[str] = field(default_factory=list)  # Sent to every GM, whoever acted.
    # Lines that are logged but are no step to undo, such as a `/roll`.
    log_only: list[Event] = field(default_factory=list)
    buttons_for_gms: list["Verb"] = field(default_factory=list)  # Of commands, under `for_gms`.
    posts: dict[int, Post] = field(default_factory=dict)  # To be posted or redrawn, by key.
    newcomer: int | None = None  # The id of a new character that the actor made by a button.
    result: object = None  # For a command that draws a reply of its own.
    texts: dict[str, str] = field(default_factory=dict)  # Long texts to store, by key.

    # Only a GM may undo a step that did either of these.
    showed_chance: bool = False  # The step rolled dice, even if no event shows them.
    touched_secret: bool = False  # The step hid or revealed someone.
