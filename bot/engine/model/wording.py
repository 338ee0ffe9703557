"""Sentences about combatants. A group is one combatant, but its name is plural."""

from collections.abc import Iterable

from bot.engine.base.names import listing
from bot.engine.base.text import MAX_NAME, is_visible, tidy
from bot.engine.base.words import tr, tr_count, tr_later
from bot.engine.model.actions import Actor
from bot.engine.model.fight import MONSTERS, PLAYERS, Combatant, Status

_STATUSES = {
    Status.UP: tr_later("up"),
    Status.DOWN: tr_later("down"),
    Status.AWAY: tr_later("away"),
}

_SIDES = {PLAYERS: tr_later("Players"), MONSTERS: tr_later("Monsters")}


def names_of(combatants: Iterable[Combatant]) -> str:
    return listing(combatant.name for combatant in combatants)


def tr_about(
    who: Combatant | Iterable[Combatant], one: str, several: str, /, **values: object
) -> str:
    """Translate the singular or plural message, to agree with `who`, who fill its {name}."""
    everyone = [who] if isinstance(who, Combatant) else list(who)
    heads = sum(member.status is c.status for c in everyone for member in c.individuals)
    name = everyone[0].name if len(everyone) == 1 else names_of(everyone)
    return tr_count(one, several, heads, name=name, **values)


def name_of(actor: Actor) -> str:
    """A person's Discord name, tidied and cut to fit. Unlike a typed name, it is never refused."""
    name = tidy(actor.name)[:MAX_NAME].strip()
    return name if is_visible(name) else tr("Player")


def status_word(combatant: Combatant) -> str:
    return tr(_STATUSES[combatant.status])


def side_title(side: str) -> str:
    """A side's name for display: translated for the two default sides, and otherwise as typed."""
    return tr(_SIDES[side]) if side in _SIDES else side
