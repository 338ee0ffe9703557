"""What each option of `/init edit` does to one combatant."""

from collections.abc import Callable
from typing import Any

from bot.engine.base.names import split_number
from bot.engine.base.refusal import Refusal
from bot.engine.base.text import MAX_COMBATANTS, MAX_TURNS, parse_name, within
from bot.engine.base.words import tr
from bot.engine.contract import turns
from bot.engine.contract.lookup import side_named
from bot.engine.contract.traits import one_of
from bot.engine.dice.formula import Bonus
from bot.engine.model.fight import Combatant, Role, Status, individuals_of
from bot.engine.model.wording import side_title, status_word, tr_about
from bot.engine.play.catalogue import every_trait
from bot.engine.play.encounter import Encounter
from bot.engine.play.roster.limits import require_free_name


def _company(encounter: Encounter, combatant: Combatant) -> list[Combatant]:
    """The others whose names and sides matter to this one. The hidden count only if it is too."""
    hidden = encounter.hidden_combatants if combatant.hidden else []
    return [c for c in encounter.fight.individuals + hidden if c is not combatant]


def _name(encounter: Encounter, combatant: Combatant, typed: str) -> str:
    name = parse_name(typed)
    fight = encounter.fight
    fallen = [c for c in individuals_of(fight.departed) if c.status is Status.DOWN]
    require_free_name(name, _company(encounter, combatant) + fallen)
    if combatant.player is None and not combatant.hidden and split_number(combatant.name)[1]:
        fight.former_names = (*fight.former_names, combatant.name)[-MAX_COMBATANTS:]
    combatant.name = name
    for entry in encounter.hidden:
        if entry.combatant is combatant:
            entry.kind = name
    return tr("now called {name}", name=name)


def _bonus(_: Encounter, combatant: Combatant, typed: str) -> str:
    combatant.bonus = Bonus.parse(typed)
    return tr("bonus {bonus}", bonus=combatant.bonus)


def _side(encounter: Encounter, combatant: Combatant, typed: str) -> str:
    combatant.side = side_named(typed, [combatant, *_company(encounter, combatant)])
    return tr("now with {side}", side=side_title(combatant.side))


def _player(_: Encounter, combatant: Combatant, player: int) -> str:
    combatant.player, combatant.stand_in = player, None
    return tr("new player")


def _to_gm(_: Encounter, combatant: Combatant, __: bool) -> str:
    combatant.player = combatant.stand_in = None
    return tr("now the GM's")


def _stand_in(encounter: Encounter, combatant: Combatant, user: int) -> str:
    if combatant.player is None:
        raise Refusal(
            tr_about(
                combatant,
                "{name} has no player to stand in for. Use player: to give it one.",
                "{name} have no player to stand in for. Use player: to give it one.",
            )
        )
    if user == combatant.player:
        return _no_stand_in(encounter, combatant, True)
    combatant.stand_in = user
    return tr("played by a stand-in")


def _no_stand_in(_: Encounter, combatant: Combatant, __: bool) -> str:
    combatant.stand_in = None
    return tr("no stand-in")


def _status(_: Encounter, combatant: Combatant, typed: str) -> str:
    combatant.status = Status(one_of(*Status).read(typed, tr("Status")))
    if combatant.status is not Status.UP:
        return status_word(combatant)
    for trait in every_trait().values():
        if trait.on_back_up is not None:
            trait.on_back_up(combatant)
    return tr("back up")


def _turns(encounter: Encounter, combatant: Combatant, count: int) -> str:
    if encounter.system.is_open_ended(encounter.fight):
        raise Refusal(tr("This system has no set number of turns a round."))
    combatant.turns = within(count, 1, MAX_TURNS, tr("Turns"))
    return tr("turns a round {count}", count=count)


def _acted(_: Encounter, combatant: Combatant, acted: bool) -> str:
    if acted:
        turns.run_out(combatant)
        return tr("marked as having acted")
    turns.give_back(combatant)
    return tr("ready to act again")


def _retainer(encounter: Encounter, combatant: Combatant, is_one: bool) -> str:
    combatant.role = Role.RETAINER if is_one else None
    if not is_one:
        return tr("a Done of their own")
    if (leader := encounter.fight.leader_of(combatant)) is None:
        raise Refusal(tr("A retainer follows another character of the same player, who is up."))
    return tr("shares {name}'s Done", name=leader.name)


# By the option's name, in the order they are applied. Each says what it did.
CHANGES: dict[str, Callable[[Encounter, Combatant, Any], str]] = {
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
