"""How long a note lasts, and its ending."""

from collections.abc import Callable, Sequence
from math import ceil

from msgspec.structs import replace

from bot.engine.base.words import tr
from bot.engine.contract.step import Step
from bot.engine.features.notes.stored import ENDED, NOTES, SECRET_NOTES, Edge, Note, tied_notes
from bot.engine.model.events import EventKind
from bot.engine.model.fight import Combatant, Phase
from bot.engine.model.wording import names_of

Revise = Callable[[Combatant, Note], Note | None]  # The note as it is to be, or None if it ends.


def may_go_now(step: Step) -> list[Combatant]:
    """The combatants who may be playing a turn unclaimed, where pressing Done alone takes one."""
    fight = step.fight
    return [] if fight.floor or fight.phase is not Phase.ACTING else step.called(fight)


def until_turn(
    step: Step, note: Note, bearer: Combatant, of: Combatant, nth: int, may_go: Sequence[Combatant]
) -> Note:
    """Time a note to end at the nth turn of `of` to begin, or else with the round it is due in."""
    fight, is_own_turn = step.fight, bearer in of.individuals
    # “Until its next turn ends” on another's monster that is about to go is meant for that turn.
    is_inflicted = is_own_turn and not (of.player and fight.owns(step.actor, of))
    unclaimed = of in may_go and not (is_inflicted and note.edge is Edge.END)
    under_way = unclaimed + [*fight.held, *(turn.who for turn in fight.floor)].count(of.id)
    left_this_round = max(0, of.turns_left - under_way)
    return replace(
        note,
        until=fight.round + ceil(max(0, nth - left_this_round) / of.turns) + 1,
        of=None if is_own_turn else of.id,
        turn=of.turns_begun + unclaimed + nth,
        in_unclaimed_turn=unclaimed,
    )


def _any_may_wait_for_a_turn(step: Step) -> bool:
    return bool(step.secrets or tied_notes([*step.fight.individuals, *step.hidden]))


def end_at_turn(step: Step, taker: Combatant, edge: Edge, *, unclaimed: bool = False) -> None:
    if not _any_may_wait_for_a_turn(step):
        return
    ids, turn = {one.id for one in (taker, *taker.members)}, taker.turns_begun + unclaimed

    def revise(bearer: Combatant, note: Note) -> Note | None:
        if (note.of or bearer.id) not in ids:
            return note
        if note.edge is edge and turn >= note.turn:
            return None
        is_claimed_now = note.in_unclaimed_turn and not unclaimed
        return replace(note, in_unclaimed_turn=False) if is_claimed_now else note

    revise_notes(step, revise)


def follow_call(step: Step) -> None:
    """Update timed notes while nobody has the floor, going by who may take a turn now.

    A note stops counting an unclaimed turn that never happened. If only one combatant may go, their
    turn counts as started.
    """
    if step.fight.floor or not _any_may_wait_for_a_turn(step):
        return
    may_go = may_go_now(step)
    ids = {one.id for taker in may_go for one in (taker, *taker.members)}

    def revise(bearer: Combatant, note: Note) -> Note:
        if note.in_unclaimed_turn and (note.of or bearer.id) not in ids:
            return replace(note, turn=note.turn - 1, in_unclaimed_turn=False)
        return note

    revise_notes(step, revise)
    if len(may_go) == 1:
        end_at_turn(step, may_go[0], Edge.START, unclaimed=True)


def end_at_round(step: Step) -> None:
    now = step.fight.round
    if not _some_have_ended(step):
        ENDED.put(step.fight, ())

    def revise(bearer: Combatant, note: Note) -> Note | None:
        if note.until is None or note.until > now:
            return note
        # Nobody can tell in which round an open-ended turn will come.
        of = step.fight.taker_of(note.of or bearer.id) if note.edge else None
        return replace(note, until=now + 1) if of and of.goes_on and of.turns_left else None

    revise_notes(step, revise)


def _some_have_ended(step: Step) -> bool:
    return any(event.kind is EventKind.NOTICE for event in step.report.events)


def revise_notes(step: Step, revise: Revise, only: Sequence[Combatant] = ()) -> None:
    fight, secrets = step.fight, step.secrets
    ended: dict[str, list[Combatant]] = {}
    for bearer in only or (*fight.individuals, *step.hidden):
        if bearer.id in secrets:
            revised = [revise(bearer, note) for note in SECRET_NOTES.of(secrets, bearer)]
            SECRET_NOTES.put(secrets, bearer, tuple(filter(None, revised)))
        if NOTES.key not in bearer.traits:
            continue
        for note in (notes := NOTES.of(bearer)):
            if not (note.until or note.caster) or (kept := revise(bearer, note)) is note:
                continue
            notes = tuple(filter(None, (kept if other is note else other for other in notes)))
            NOTES.put(bearer, notes)
            if kept is None and not bearer.hidden:
                ended.setdefault(note.text, []).append(bearer)
    for text, bearers in ended.items():
        earlier, names = ENDED.of(fight) if _some_have_ended(step) else (), names_of(bearers)
        ENDED.put(fight, (*earlier, tr("{note} on {names}", note=text, names=names)))
        step.tell(tr("{note} on {names} has ended.", note=text, names=names), EventKind.NOTICE)
