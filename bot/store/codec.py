"""An encounter as stored JSON. Its format is versioned apart from the tables."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cache, lru_cache
from typing import Any, cast

import msgspec

from bot.engine.base.words import tr
from bot.engine.contract.preset import Preset
from bot.engine.contract.state import FightValue, Secret
from bot.engine.contract.system import System
from bot.engine.contract.traits import AnyTrait
from bot.engine.dice.formula import Bonus
from bot.engine.features import FEATURES
from bot.engine.model.fight import Combatant
from bot.engine.model.party import Character, Party
from bot.engine.play.catalogue import default_rules, every_trait
from bot.engine.play.encounter import Encounter
from bot.engine.systems import PRESETS
from bot.store.errors import UnreadableFight
from bot.store.upgraders import FIRST_WITH_IDS, UPGRADERS, party_by_game, party_with_ids

encode = msgspec.json.Encoder().encode
_NO_TRAITS: Mapping[str, Any] = {}


class _Heading(msgspec.Struct):
    preset: str


class _Cover(msgspec.Struct):
    """Just enough of an encounter to tell which system it holds."""

    fight: _Heading


@cache
def _shape_with(system: type[System]) -> type[Encounter]:
    """The type to decode an encounter as, once it is known which system it holds."""
    shape = msgspec.defstruct("Encounter", [("system", system)], bases=(Encounter,))
    assert issubclass(shape, Encounter)
    return shape


def current_format() -> int:
    return len(UPGRADERS) + 1


def upgraded(stored_format: int, stored: bytes) -> bytes:
    for upgrade in UPGRADERS[stored_format - 1 :]:
        stored = encode(upgrade(msgspec.json.decode(stored)))
    return stored


def decode_party(stored_format: int, stored: bytes) -> Party:
    if stored_format > current_format():
        raise UnreadableFight(tr("This channel's party was saved by a newer Roundkeeper."))
    try:
        if stored_format < FIRST_WITH_IDS:
            stored = encode(party_by_game(party_with_ids(msgspec.json.decode(stored))))
        party = msgspec.json.decode(stored, type=Party)
        _restore_traits([*party.characters, *party.concealed])
    except (AttributeError, LookupError, TypeError, msgspec.MsgspecError) as error:
        raise UnreadableFight(tr("This channel's saved party cannot be read.")) from error
    return party


def decode(stored_format: int, stored: bytes) -> Encounter:
    if stored_format > current_format():
        raise UnreadableFight(tr("This channel's fight was saved by a newer Roundkeeper."))
    try:
        stored = upgraded(stored_format, stored)
        preset = PRESETS.get(msgspec.json.decode(stored, type=_Cover).fight.preset)
        if preset is None:
            raise UnreadableFight(
                tr("This channel's fight is in a system that this release lacks.")
            )
        encounter = msgspec.json.decode(stored, type=_shape_with(preset.system))
        _restore_types(encounter)
    except (AttributeError, LookupError, TypeError, ValueError, msgspec.MsgspecError) as error:
        raise UnreadableFight(tr("This channel's saved fight cannot be read.")) from error
    fight = encounter.fight
    fight.rules = _with_defaults(encounter.preset, tuple(fight.rules.items()))
    for combatant in fight.roster:
        combatant.side, combatant.bonus = _shared((combatant.side, combatant.bonus))
        combatant.traits = combatant.traits or _NO_TRAITS
    return encounter


@lru_cache(maxsize=64)  # Most tables have the same rules, and can share them in memory.
def _with_defaults(preset: Preset, rules: tuple[tuple[str, str], ...]) -> Mapping[str, str]:
    """A fight's stored rules, and the default of any rule that is newer than the fight."""
    return default_rules(preset) | dict(rules)


@lru_cache(maxsize=256)
def _shared(side_and_bonus: tuple[str, Bonus | None]) -> tuple[str, Bonus | None]:
    """One copy of a side and a bonus for all who have them, as decoding makes one for each."""
    return side_and_bonus


def _restore_types(encounter: Encounter) -> None:
    """Convert traits, fight values and secrets from plain JSON to their declared types."""
    fight = encounter.fight
    combatants = [*fight.roster, *fight.departed, *encounter.hidden_combatants]
    bearers = [*combatants, *(one for group in combatants for one in group.members)]
    link = encounter.link
    changes = [link.wrote, link.wrote_in_secret, *(step.change for step in link.steps_since)]
    _restore_traits([*bearers, *(one for change in changes if change for one in change.everyone)])
    _convert([fight.kept], [kept for feature in FEATURES for kept in feature.kept])
    _convert(encounter.secrets.values(), [s for feature in FEATURES for s in feature.secrets])


def _restore_traits(bearers: Iterable[Combatant | Character]) -> None:
    shaped = [trait for trait in every_trait().values() if trait.shape]
    _convert([one.traits for one in bearers], shaped)


def _convert(
    holders: Iterable[Mapping[str, Any]],
    declared: Sequence[AnyTrait | FightValue[Any] | Secret[Any]],
) -> None:
    for values in cast(Iterable[dict[str, Any]], holders):  # Just decoded, so not yet shared.
        for one in declared:
            if one.key in values:
                values[one.key] = msgspec.convert(values[one.key], one.shape, str_keys=True)
