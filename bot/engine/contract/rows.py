"""How a system describes the board: rows, sections and a prompt, all public and plain text."""

from collections.abc import Collection, Sequence
from enum import IntEnum, auto

from msgspec import Struct

from bot.engine.base.words import sentences, tr, tr_count
from bot.engine.model.fight import Combatant, Fight, Status
from bot.engine.model.wording import side_title, tr_about


class Mark(IntEnum):
    """The state shown beside a name. On a full board, rows with earlier marks are kept first."""

    ACTING = auto()
    SUSPENDED = auto()
    CALLED = auto()  # May take the floor now.
    MAY_CUT_IN = auto()
    HOLDING = auto()
    TO_ROLL = auto()
    READY = auto()
    LATE = auto()
    SPENT = auto()
    SITS_OUT = auto()  # Has no turn left, and took none.
    AWAY = auto()
    DOWN = auto()


class Row(Struct):
    who: int
    name: str
    mark: Mark
    has_player: bool  # If so, the row is never merged with others like it.
    tags: list[str]
    notes: list[str] = []
    score: float | str | None = None  # A total or a card.
    dice: object = ""  # How the score was rolled. Turned into text only if the row is shown.
    action: str = ""


Rows = Sequence[tuple[Combatant, Row]]


class Section(Struct):
    title: str
    rows: list[Row]
    dice: str = ""
    ranked: bool = False  # The order of the rows means something, and must be kept.
    side: str = ""  # The side that the section lists, if it lists just one.


class Prompt(Struct, frozen=True):
    """What the table is waiting for, and from whom."""

    title: str
    detail: str = ""


def describe(
    fight: Fight, combatant: Combatant, ready: Mark = Mark.READY, *, counts_turns: bool = True
) -> Row:
    """A combatant's row. `ready` is the mark it gets if it is simply yet to act."""
    left = combatant.turns_left
    tags = [] if combatant.stand_in is None else [tr("stand-in")]
    if counts_turns and combatant.goes_on is None and (left > 1 or (left and combatant.used)):
        tags.append(tr_count("{count} turn left", "{count} turns left", left))
    mark = _mark(fight, combatant, ready) if left else _spent_mark(fight, combatant)
    return Row(combatant.id, combatant.name, mark, combatant.player is not None, tags)


def titled(title: str, rows: Sequence[Row], *, ranked: bool = True) -> list[Section]:
    """A list of one section with these rows, or an empty list if there are none."""
    return [Section(title, list(rows), ranked=ranked)] if rows else []


def out_section(fight: Fight) -> list[Section]:
    """The section of those who are down or away, for a system that ranks the rest."""
    return titled(tr("Out"), [describe(fight, c) for c in fight.placed.out], ranked=False)


def by_side(
    fight: Fight, called: Collection[Combatant] = (), order: Sequence[str] = ()
) -> list[Section]:
    """A section for each side, those in `order` first. `called` may take the floor now."""
    sections = {
        side: Section(side_title(side), [], side=side) for side in (*order, *fight.placed.sides)
    }
    marks = dict.fromkeys(called, Mark.CALLED)
    for combatant in fight.placed.roster:
        row = describe(fight, combatant, marks.get(combatant, Mark.READY))
        sections[combatant.side].rows.append(row)
    return [section for section in sections.values() if section.rows]


def turn_prompt(fight: Fight, detail: str = "") -> Prompt:
    """Whose turn it is and who resumes next, or why it is nobody's."""
    if (acting := fight.acting) is not None:
        if len(fight.floor) > 1:
            detail = sentences(
                tr_about(
                    fight.holder(fight.floor[-2]), "Then {name} resumes.", "Then {name} resume."
                ),
                detail,
            )
        return Prompt(tr("{name}'s turn", name=acting.name), detail)
    if not fight.roster:
        return Prompt(tr("Waiting for combatants"), tr("Players: Join. GM: Add monsters."))
    if not fight.up:
        return Prompt(
            tr("Nobody is able to act"), tr("Bring someone back up, add more, or end the fight.")
        )
    return Prompt(
        tr("Everyone is marked as having acted"), tr("GM: /init next opens the next round.")
    )


def _mark(fight: Fight, combatant: Combatant, ready: Mark) -> Mark:
    for turn in fight.floor:
        if turn.who == combatant.id:
            return Mark.ACTING if turn is fight.floor[-1] else Mark.SUSPENDED
    return Mark.HOLDING if combatant.id in fight.held else ready


def _spent_mark(fight: Fight, combatant: Combatant) -> Mark:
    if combatant.status is Status.UP:
        if combatant.late:
            return Mark.LATE
        return Mark.SPENT if fight.has_acted(combatant) else Mark.SITS_OUT
    return Mark.DOWN if combatant.status is Status.DOWN else Mark.AWAY
