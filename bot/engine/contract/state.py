"""What a feature stores besides traits. Values are never changed in place, only replaced."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Generic, TypeVar, cast

from bot.engine.model.fight import Combatant, Fight

Value = TypeVar("Value")
Secrets = dict[int, dict[str, Any]]  # By combatant id, and then by key.


@dataclass(frozen=True, eq=False)
class FightValue(Generic[Value]):
    """Something public that is kept for the whole fight."""

    key: str  # Stored, so it must never change.
    shape: object  # The type to decode it as.
    default: Value

    def of(self, fight: Fight) -> Value:
        value: Value = fight.kept.get(self.key, self.default)
        return value

    def put(self, fight: Fight, value: Value) -> None:
        fight.kept = with_value(fight.kept, self.key, value, self.default)


@dataclass(frozen=True, eq=False)
class Secret(Generic[Value]):
    """Something about a combatant that is kept outside the fight, where only the GM can look."""

    key: str
    shape: object
    default: Value

    def of(self, secrets: Secrets, combatant: Combatant) -> Value:
        return cast(Value, secrets.get(combatant.id, {}).get(self.key, self.default))

    def put(self, secrets: Secrets, combatant: Combatant, value: Value) -> None:
        if theirs := with_value(secrets.pop(combatant.id, {}), self.key, value, self.default):
            secrets[combatant.id] = theirs


def with_value(
    values: Mapping[str, Any], key: str, value: object, default: object
) -> dict[str, Any]:
    """A copy of `values` with this one set last, or left out if it is the default."""
    others = {other: kept for other, kept in values.items() if other != key}
    return others if value == default else others | {key: value}
