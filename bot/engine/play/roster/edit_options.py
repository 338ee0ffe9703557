"""What each option of `/init edit` does to the combatants named, and the sentence that says so."""

from collections.abc import Callable
from itertools import product
from typing import Any

from bot.engine.base.names import split_number
from bot.engine.base.refusal import Refusal
from bot.engine.base.text import MAX_COMBATANTS, MAX_TURNS, parse_name, within
from bot.engine.base.words import sentences, tr, tr_count
from bot.engine.contract import turns
from bot.engine.contract.lookup import side_named
from bot.engine.contract.traits import one_of
from bot.engine.dice.formula import Bonus
from bot.engine.model.fight import Combatant, Role, Status, individuals_of
from bot.engine.model.wording import side_title, tr_about
from bot.engine.play.catalogue import every_trait
from bot.engine.play.encounter import Encounter
from bot.engine.play.roster.limits import require_free_name


def _company(encounter: Encounter, combatant: Combatant) -> list[Combatant]:
    """The others whose names and sides matter to this one. The hidden count only if it is too."""
    hidden = encounter.hidden_combatants if combatant.hidden else []
    return [c for c in encounter.fight.individuals + hidden if c is not combatant]


def _name(encounter: Encounter, some: list[Combatant], typed: str) -> str:
    [combatant], name = some, parse_name(typed)
    told = tr("{name} is now called {new_name}.", name=combatant.name, new_name=name)
    fight = encounter.fight
    fallen = [c for c in individuals_of(fight.departed) if c.status is Status.DOWN]
    require_free_name(name, _company(encounter, combatant) + fallen)
    if combatant.player is None and not combatant.hidden and split_number(combatant.name)[1]:
        fight.former_names = (*fight.former_names, combatant.name)[-MAX_COMBATANTS:]
    combatant.name = name
    for entry in encounter.hidden:
        if entry.combatant is combatant:
            entry.kind = name
    return told


def _bonus(encounter: Encounter, some: list[Combatant], typed: str) -> str:
    bonus = Bonus.parse(typed, decimals=encounter.system.takes_decimals)
    for combatant in some:
        combatant.bonus = bonus
    return tr_about(
        individuals_of(some),
        "{name} now has a bonus of {bonus}.",
        "{name} now have a bonus of {bonus}.",
        bonus=bonus,
    )


def _side(encounter: Encounter, some: list[Combatant], typed: str) -> str:
    for combatant in some:
        combatant.side = side_named(typed, [combatant, *_company(encounter, combatant)])
    return tr_about(
        individuals_of(some),
        "{name} is now on the side “{side}”.",
        "{name} are now on the side “{side}”.",
        side=side_title(some[-1].side),
    )


def _player(_: Encounter, some: list[Combatant], player: int) -> str:
    for combatant in some:
        combatant.player, combatant.stand_in = player, None
    return tr_about(individuals_of(some), "{name} has a new player.", "{name} have a new player.")


def _to_gm(_: Encounter, some: list[Combatant], __: bool) -> str:
    for combatant in some:
        combatant.player = combatant.stand_in = None
    return tr_about(
        individuals_of(some), "{name} now belongs to the GM.", "{name} now belong to the GM."
    )


def _stand_in(encounter: Encounter, some: list[Combatant], user: int) -> str:
    if unplayed := [c for c in some if c.player is None]:
        raise Refusal(
            tr_about(
                unplayed,
                "{name} has no player to stand in for. Use player: to give it one.",
                "{name} have no player to stand in for. Use player: to give it one.",
            )
        )
    told = []
    if others := [c for c in some if c.player != user]:
        for combatant in others:
            combatant.stand_in = user
        told.append(
            tr_about(
                individuals_of(others), "{name} now has a stand-in.", "{name} now have a stand-in."
            )
        )
    if own := [c for c in some if c.player == user]:
        told.append(_no_stand_in(encounter, own, True))
    return sentences(*told)


def _no_stand_in(_: Encounter, some: list[Combatant], __: bool) -> str:
    for combatant in some:
        combatant.stand_in = None
    return tr_about(
        individuals_of(some), "{name} now has no stand-in.", "{name} now have no stand-in."
    )


def _status(_: Encounter, some: list[Combatant], typed: str) -> str:
    status = Status(one_of(*Status).read(typed, tr("Status")))
    for combatant in some:
        combatant.status = status
    if status is Status.DOWN:
        return tr_about(some, "{name} is down.", "{name} are down.")
    if status is Status.AWAY:
        return tr_about(some, "{name} is away.", "{name} are away.")
    for combatant, trait in product(some, every_trait().values()):
        if trait.on_back_up is not None:
            trait.on_back_up(combatant)
    return tr_about(some, "{name} is back up.", "{name} are back up.")


def _turns(encounter: Encounter, some: list[Combatant], count: int) -> str:
    if encounter.system.is_open_ended(encounter.fight):
        raise Refusal(tr("This system has no set number of turns a round."))
    for combatant in some:
        combatant.turns = within(count, 1, MAX_TURNS, tr("Turns"))
    return tr_about(
        individuals_of(some),
        "{name} now has {turns} a round.",
        "{name} now have {turns} a round.",
        turns=tr_count("{count} turn", "{count} turns", count),
    )


def _acted(_: Encounter, some: list[Combatant], acted: bool) -> str:
    for combatant in some:
        (turns.run_out if acted else turns.give_back)(combatant)
    who = individuals_of(some)
    if acted:
        return tr_about(
            who, "{name} is marked as having acted.", "{name} are marked as having acted."
        )
    return tr_about(who, "{name} is ready to act again.", "{name} are ready to act again.")


def _retainer(encounter: Encounter, some: list[Combatant], is_one: bool) -> str:
    for combatant in some:
        combatant.role = Role.RETAINER if is_one else None
    if not is_one:
        return tr_about(
            individuals_of(some),
            "{name} now has a Done of their own.",
            "{name} now have a Done of their own.",
        )
    by_leader: dict[Combatant, list[Combatant]] = {}
    for combatant in some:
        if (leader := encounter.fight.leader_of(combatant)) is None:
            raise Refusal(tr("A retainer follows another character of the same player, who is up."))
        by_leader.setdefault(leader, []).extend(combatant.individuals)
    return sentences(
        *(
            tr_about(
                retainers,
                "{name} now shares {other}'s Done.",
                "{name} now share {other}'s Done.",
                other=leader.name,
            )
            for leader, retainers in by_leader.items()
        )
    )


# By the option's name, in the order they are applied. Each returns a sentence on what it did.
CHANGES: dict[str, Callable[[Encounter, list[Combatant], Any], str]] = {
    "name": _name,
    "bonus": _bonus,
    "side": _side,
    "player": _player,
    "status": _status,
    "turns": _turns,
    "acted": _acted,
    "to_gm": _to_gm,
    "retainer": _retainer,
    "stand_in": _stand_in,
    "no_stand_in": _no_stand_in,
}
