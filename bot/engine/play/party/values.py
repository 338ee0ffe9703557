"""A character as separate values, each of which is saved, copied and undone by itself.

A value's key is the name of a field, `harm`, `trait/KEY`, or `trait/KEY/ITEM` for one item of a
tuple, such as one counter. `harm` holds hit points, wounds and being down, which go together.
"""

from collections.abc import Container, Mapping
from functools import cache
from typing import Any

from msgspec.structs import replace

from bot.engine.contract.carrying import FOR_GOOD, Carrying
from bot.engine.model.actions import Actor
from bot.engine.model.party import Character, Party
from bot.engine.play.catalogue import every_trait

HARM, DOWN = "harm", "down"
FIELDS = ("name", "player", "side", "bonus", "absent", "retainer")

Values = dict[str, Any]
Changes = dict[str, tuple[Any, Any]]  # By key, the old value and the new. None is not set.


def values_of(character: Character, passed_over: Container[str] = ()) -> Values:
    """The character's values, less those of the traits that are `passed_over`. Harm never is."""
    values: Values = {field: getattr(character, field) for field in FIELDS}
    values[HARM] = {DOWN: True} if character.down else {}
    for key, value in character.traits.items():
        if (how := _carrying(key)).is_harm:
            values[HARM][key] = value
        elif key in passed_over:
            continue
        elif how.item_name is not None:
            values |= {f"trait/{key}/{how.item_name(item)}": item for item in value}
        else:
            values[f"trait/{key}"] = value
    return values


def with_values(character: Character, changed: Values) -> Character:
    """The character with these values. None takes one away."""
    touched = {*map(trait_key, changed)}
    traits = {
        key: value
        for key, value in character.traits.items()
        if key not in touched and not _carrying(key).is_harm
    }
    values = values_of(character, traits) | changed
    traits |= {key: value for key, value in values[HARM].items() if key != DOWN}
    for key, value in values.items():
        if (trait := trait_key(key)) and value is not None:
            traits[trait] = (*traits.get(trait, ()), value) if _carrying(trait).item_name else value
    fields = {field: values[field] for field in FIELDS}
    return replace(character, **fields, traits=traits, down=DOWN in values[HARM])


def changes_between(was: Character, now: Character) -> Changes:
    same = {key for key, value in was.traits.items() if now.traits.get(key) == value}
    return differences(values_of(was, same), values_of(now, same))


def differences(old: Mapping[str, Any], new: Mapping[str, Any]) -> Changes:
    pairs = {key: (old.get(key), new.get(key)) for key in (*old, *new)}
    return {key: pair for key, pair in pairs.items() if pair[0] != pair[1]}


def harm_with_change(character: Character, was: Character, now: Character) -> dict[str, Any]:
    """The character's harm, with the change from `was` to `now` in another record applied."""
    changed = differences(values_of(was)[HARM], values_of(now)[HARM])
    harm = values_of(character)[HARM] | {key: new for key, (_, new) in changed.items()}
    for key in changed.keys() - {DOWN}:
        if combined := _carrying(key).combined:
            harm[key] = combined(was.traits, character.traits, now.traits)
    return {key: value for key, value in harm.items() if value is not None}


def trait_key(key: str) -> str:
    """The key of the trait that a value belongs to. A field and `harm` have none."""
    return key.split("/")[1] if "/" in key else ""


def lasts_from_anyone(key: str, old: Any, new: Any) -> bool:
    """Whether the party saves this change whoever makes it, like damage, notes and spending."""
    if key == HARM:
        parts = differences(old, new).items()
        return all(part == DOWN or _carrying(part).lasts_from_anyone(*pair) for part, pair in parts)
    return bool(trait_key(key)) and _carrying(trait_key(key)).lasts_from_anyone(old, new)


def may_change_anything(party: Party, actor: Actor, character: Character) -> bool:
    return actor.id in party.gms or actor.id == character.player


@cache
def _carrying(trait_key: str) -> Carrying:
    trait = every_trait().get(trait_key)
    return FOR_GOOD if trait is None else trait.carrying
