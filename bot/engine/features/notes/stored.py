"""What a note is, and where notes are kept."""

from collections.abc import Callable, Iterable
from enum import StrEnum

from msgspec import Struct
from msgspec.structs import replace

from bot.engine.base.text import fold
from bot.engine.contract.carrying import Carrying, Returns, any_change
from bot.engine.contract.state import FightValue, Secret
from bot.engine.contract.traits import Trait
from bot.engine.model.fight import Combatant


class Edge(StrEnum):
    START = "turn-start"
    END = "turn-end"


class Note(Struct, frozen=True, omit_defaults=True):
    text: str
    until: int | None = None  # The round at whose opening it ends, at the latest.
    edge: Edge | None = None  # Set if it ends sooner, as a turn starts or ends.
    of: int | None = None  # Whose turn that is, if not the bearer's.
    turn: int = 0  # Which of their turns, as `turns_begun` counts them.
    by: int | None = None  # The character of the player who put it on someone else.

    # Whether it was made while `of` could go, so that their next turn may already be under way.
    in_unclaimed_turn: bool = False
    caster: int | None = None  # Who concentrates on it.
    kept: bool = False  # Whether it goes from fight to fight with its bearer.


def _with_rounds_added(notes: tuple[Note, ...], rounds: int) -> tuple[Note, ...]:
    """Shift the rounds in which notes end. One that waited for a turn ends with the first round."""
    return tuple(
        Note(
            n.text,
            2 if n.edge else n.until and n.until + rounds,
            by=n.by,
            caster=n.caster,
            kept=n.kept,
        )
        for n in notes
    )


def _relinked(notes: tuple[Note, ...], new_id: Callable[[int], int | None]) -> tuple[Note, ...]:
    return tuple(
        replace(n, by=n.by and new_id(n.by), caster=n.caster and new_id(n.caster)) for n in notes
    )


NOTES: Trait[tuple[Note, ...]] = Trait(
    "notes",
    "",
    (),
    None,
    personal=True,
    shape=tuple[Note, ...],
    carrying=Carrying(
        Returns.WITH_ALL,
        lasts_from_anyone=any_change,
        item_name=lambda note: fold(note.text),
        kept_part=lambda notes: tuple(note for note in notes if note.kept),
        with_rounds_added=_with_rounds_added,
        relinked=_relinked,
    ),
)
SECRET_NOTES: Secret[tuple[Note, ...]] = Secret("notes", tuple[Note, ...], ())
# The texts of recent notes, the latest first, to be offered again.
USED: FightValue[tuple[str, ...]] = FightValue("notes-used", tuple[str, ...], ())
# The notes that ended last, shown on the board until a round opens in which none ends.
ENDED: FightValue[tuple[str, ...]] = FightValue("notes-ended", tuple[str, ...], ())


def tied_notes(bearers: Iterable[Combatant]) -> list[Note]:
    """The notes that end at a turn or depend on a caster's concentration."""
    key = NOTES.key
    return [
        note
        for bearer in bearers
        if key in bearer.traits
        for note in bearer.traits[key]
        if note.edge is not None or note.caster is not None
    ]
