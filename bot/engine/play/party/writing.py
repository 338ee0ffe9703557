"""Writing a change to the party.

Another fight may have written since this one opened. So only what the change touches is written,
and an undo puts back only what is still as the step left it.
"""

from collections.abc import Callable, Hashable, Mapping
from typing import Any, TypeVar

from msgspec.structs import replace

from bot.engine.base.text import MAX_COMBATANTS, fold
from bot.engine.model.party import Character, Party, PartyChange
from bot.engine.play import scores
from bot.engine.play.catalogue import every_trait
from bot.engine.play.party.characters import find

Key = TypeVar("Key")

_FIELDS = ("name", "side", "bonus", "down", "absent", "retainer")
_NAMES_REMEMBERED = 3


def write(party: Party, change: PartyChange, *, undoing: bool = False) -> tuple[Party, PartyChange]:
    """The party as it is afterwards, and what that has in fact changed."""
    done = []
    for was, now in change.characters:
        known = was or now
        assert known is not None
        kept = find(party, known.player, known.name)
        if kept is not None and now is not None:
            kept = _in_the_terms_of(kept, now)
        if (written := _written(kept, was, now, undoing)) != kept:
            party = _with(party, find(party, known.player, known.name), written)
            done.append((kept, written))
    rules = _merged(party.rules, *change.rules, undoing)
    if rules == party.rules:
        return party, PartyChange(tuple(done))
    rules_changed = _unlike(party.rules, rules), _unlike(rules, party.rules)
    return replace(party, rules=rules), PartyChange(tuple(done), rules_changed)


def _in_the_terms_of(kept: Character, other: Character) -> Character:
    bonus_is = other.elsewhere.bonus_is if other.elsewhere else ""
    kept = scores.converted(kept, bonus_is)
    return replace(kept, elsewhere=scores.given_as(kept.elsewhere, bonus_is))


def _written(
    kept: Character | None, was: Character | None, now: Character | None, undoing: bool
) -> Character | None:
    if kept is None:
        return now if was is None else None
    if now is None:
        return None if kept == was else kept
    # Someone who is added afresh is not thereby stripped of what the party knows of them.
    was = was or replace(kept, bonus=None, traits={})
    has, had, gets = ({f: getattr(one, f) for f in _FIELDS} for one in (kept, was, now))
    fields = _merged(has, had, gets, undoing)
    written = replace(kept, **{"bonus": None, **fields}, traits=_traits(kept, was, now, undoing))
    if written.identity == kept.identity:
        return written
    earlier = [fold(kept.name), *(name for name in kept.once_called if name != fold(written.name))]
    return replace(written, once_called=tuple(earlier[:_NAMES_REMEMBERED]))


def _traits(kept: Character, was: Character, now: Character, undoing: bool) -> dict[str, Any]:
    traits = _merged(kept.traits, was.traits, now.traits, undoing)
    for key in was.traits.keys() | now.traits.keys():
        if name_of := getattr(every_trait().get(key), "item_name", None):
            has, had, gets = (_items(one, key, name_of) for one in (kept, was, now))
            # What has been taken off elsewhere does not come back by running down here.
            gets = {name: item for name, item in gets.items() if name in has or name not in had}
            traits[key] = tuple(_merged(has, had, gets, undoing).values())
    return {key: value for key, value in traits.items() if value != ()}


def _items(one: Character, key: str, name_of: Callable[[Any], Hashable]) -> dict[Hashable, Any]:
    return {name_of(item): item for item in one.traits.get(key, ())}


def _merged(
    kept: Mapping[Key, Any], was: Mapping[Key, Any], now: Mapping[Key, Any], undoing: bool
) -> dict[Key, Any]:
    merged = dict(kept)
    for key in (*was, *now):
        if was.get(key) != now.get(key) and not (undoing and kept.get(key) != was.get(key)):
            merged[key] = now.get(key)
    return {key: value for key, value in merged.items() if value is not None}


def _unlike(rules: Mapping[str, str], others: Mapping[str, str]) -> dict[str, str]:
    return {key: value for key, value in rules.items() if others.get(key) != value}


def _with(party: Party, old: Character | None, new: Character | None) -> Party:
    """`new` takes the place of `old`, and of any other of its name."""
    others = [c for c in party.characters if c is old or not new or c.identity != new.identity]
    placed = [new if c is old else c for c in others] if old else [*others, new]
    characters = [character for character in placed if character is not None]
    if len(characters) > 2 * MAX_COMBATANTS:
        characters.remove(max(reversed(characters), key=lambda character: character.absent))
    return replace(party, characters=tuple(characters), last=None)
