"""What a step tells, and to whom."""

from dataclasses import dataclass, field

from bot.engine.model.events import Event


@dataclass
class Report:
    """A step with `events` is public. One with only `secret_changes` leaves the board as it is."""

    events: list[Event] = field(default_factory=list)  # For the whole table, and the log.
    secret_changes: list[str] = field(default_factory=list)  # For the GM who made them.
    for_actor: list[str] = field(default_factory=list)  # Sent in private, however they acted.
    for_receipt: list[str] = field(default_factory=list)  # Sent only with a command's receipt.
    for_gms: list[str] = field(default_factory=list)  # Sent to every GM, whoever acted.
    log_only: list[Event] = field(default_factory=list)  # Such as a roll, which is never undone.
    result: object = None  # For a command that draws a reply of its own.
    texts: dict[str, str] = field(default_factory=dict)  # Long texts to store, by key.

    # Only a GM may undo a step that did either of these.
    showed_chance: bool = False  # It rolled dice, though none of its events is of that kind.
    touched_secret: bool = False  # It hid or revealed someone.
