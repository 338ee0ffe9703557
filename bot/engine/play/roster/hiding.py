"""Hiding and revealing. A hidden monster has no public id, number or place until it appears."""

from collections.abc import Sequence

from bot.engine.base.names import numbered
from bot.engine.base.refusal import Refusal
from bot.engine.base.text import MAX_COMBATANTS, fold
from bot.engine.base.words import tr
from bot.engine.contract.lookup import side_named
from bot.engine.contract.rules import rerolls_each_round
from bot.engine.contract.step import Step
from bot.engine.contract.system import RollRequest
from bot.engine.model.fight import Combatant, Fight, Status
from bot.engine.model.wording import names_of
from bot.engine.play.encounter import Encounter, Hidden
from bot.engine.play.roster import groups
from bot.engine.play.roster.departures import (
    depart,
    forget_departure,
    forget_the_long_gone,
    leaving_line,
    retired_names,
    tell_of_arrival,
)
from bot.engine.play.turns import followers


def conceal(encounter: Encounter, combatant: Combatant, group: int | None = None) -> None:
    """Add an individual who is off the roster to the hidden, under a negative id."""
    seen_as = combatant.id or None
    _renumber(encounter, combatant, new_hidden_id(encounter))
    entry = Hidden(combatant, combatant.name, encounter.fight.round, seen_as, group=group)
    encounter.hidden.append(entry)


def new_hidden_id(encounter: Encounter) -> int:
    encounter.hidden_serial += 1
    return -encounter.hidden_serial


def _renumber(encounter: Encounter, combatant: Combatant, new_id: int) -> None:
    if theirs := encounter.secrets.pop(combatant.id, None):
        encounter.secrets[new_id] = theirs
    combatant.id = new_id


def hide(encounter: Encounter, step: Step, individuals: Sequence[Combatant]) -> None:
    step.tell(leaving_line(individuals))
    step.report.touched_secret = True
    if len(encounter.hidden) + len(individuals) > MAX_COMBATANTS:
        raise Refusal(
            tr(
                "A fight holds up to {most} hidden. Remove or reveal some first.",
                most=MAX_COMBATANTS,
            )
        )
    for combatant in groups.set_apart(encounter, step, individuals):
        depart(step, combatant)
        group = combatant.id if combatant.members else None
        groups.free(combatant, combatant.members)
        for one in combatant.individuals:
            conceal(encounter, one, group)
    forget_the_long_gone(encounter)
    step.hidden = encounter.hidden_combatants


def with_its_group(encounter: Encounter, hidden: Combatant) -> list[Combatant]:
    [group] = [entry.group for entry in encounter.hidden if entry.combatant is hidden]
    return (
        [hidden] if group is None else [e.combatant for e in encounter.hidden if e.group == group]
    )


def reveal(encounter: Encounter, step: Step, individuals: Sequence[Combatant]) -> None:
    fight = step.fight
    entries = [entry for entry in encounter.hidden if entry.combatant in individuals]
    encounter.hidden = [entry for entry in encounter.hidden if entry not in entries]
    step.hidden = encounter.hidden_combatants
    _name(entries, fight)
    tell_of_arrival(step, [entry.combatant for entry in entries])
    step.report.touched_secret = True
    together: dict[int, list[Hidden]] = {}
    for entry in entries:
        together.setdefault(entry.group or entry.combatant.id, []).append(entry)
    by_result: dict[tuple[int, int | None], list[Combatant]] = {}
    for members in together.values():
        combatant = _bring_out(encounter, members)
        if (result := members[0].result) is not None:
            by_result.setdefault((result, members[0].tiebreak), []).append(combatant)
    for (result, tiebreak), rolled in by_result.items():
        try:
            followers.roll(step, RollRequest(rolled, result=result, tiebreak=tiebreak))
        except Refusal as refusal:  # The fight has changed since the result was typed.
            step.report.for_actor.append(
                tr(
                    "The {result} that you typed was not used. {refusal}",
                    result=result,
                    refusal=refusal,
                )
            )


def _bring_out(encounter: Encounter, entries: Sequence[Hidden]) -> Combatant:
    fight = encounter.fight
    left_as = next((c for c in fight.departed if c.id == entries[0].group), None)
    for entry in entries:
        _renumber(encounter, entry.combatant, entry.seen_as or fight.new_id())
        forget_departure(fight, entry.seen_as)
    combatant = groups.as_one(fight, [entry.combatant for entry in entries])
    combatant.side = side_named(combatant.side, fight.roster)
    fight.roster.append(combatant)
    if left_as is not None:
        groups.share_place(encounter, left_as, combatant)
    return combatant


def note_result(
    encounter: Encounter, step: Step, hidden: Sequence[Combatant], result: int, tiebreak: int | None
) -> None:
    for entry in encounter.hidden:
        if entry.combatant in hidden:
            entry.result, entry.tiebreak = result, tiebreak
    step.report.secret_changes.append(
        tr(
            "{names} will take {result} when revealed, if it can.",
            names=names_of(hidden),
            result=result,
        )
    )


def merge_double(encounter: Encounter, character: Combatant) -> None:
    """Merge a hidden character into the same character, whom their player has just brought in."""
    identity = character.player, fold(character.name)
    for entry in encounter.hidden.copy():
        double = entry.combatant
        is_theirs = character.character is not None and double.character == character.character
        has_their_name = (
            character.character is None and (double.player, fold(entry.kind)) == identity
        )
        if entry.seen_as == character.id or is_theirs or has_their_name:
            character.character = double.character
            encounter.hidden.remove(entry)
            _renumber(encounter, double, character.id)
            character.traits, character.bonus = double.traits, double.bonus or character.bonus
            if entry.seen_as:  # Otherwise its player may know nothing of it, or of its side.
                character.side = double.side
            character.status = Status.DOWN if double.status is Status.DOWN else Status.UP


def update_hidden(encounter: Encounter) -> None:
    """Bring hidden combatants into the present round, and keep their names unlike anyone's."""
    if not encounter.hidden:
        return
    fight = encounter.fight
    for entry in encounter.hidden:
        if entry.round < fight.round:
            entry.combatant.refresh()
            if rerolls_each_round(fight):
                entry.result = None
        entry.round = fight.round
    _name(encounter.hidden, fight)


def _name(entries: Sequence[Hidden], fight: Fight) -> None:
    taken = {fold(c.name) for c in fight.individuals}
    strangers = []
    for entry in entries:
        if entry.seen_as and fold(entry.kind) not in taken:  # The table knows it by this name.
            entry.combatant.name = entry.kind
            taken.add(fold(entry.kind))
        else:
            strangers.append(entry)
    names = numbered([entry.kind for entry in strangers], taken, retired_names(fight))
    for entry, name in zip(strangers, names, strict=True):
        entry.combatant.name = name
