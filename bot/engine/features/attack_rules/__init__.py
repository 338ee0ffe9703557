"""The house rule `attacks`, which says how the table's game settles a blow."""

from bot.engine.base.words import tr_later
from bot.engine.contract.rules import Rule, Topic
from bot.engine.features.attack_rules.armor import Armor
from bot.engine.features.attack_rules.ascending import Ascending
from bot.engine.features.attack_rules.d20 import D20
from bot.engine.features.attack_rules.degrees import Degrees
from bot.engine.features.attack_rules.descending import Descending
from bot.engine.features.attack_rules.pools import Pools
from bot.engine.features.attack_rules.way import Result, Way
from bot.engine.model.fight import Fight

__all__ = ["ATTACKS_RULE", "WAYS", "Pools", "Result", "Way", "way_of"]

WAYS: dict[str, Way] = {
    way.name: way for way in (D20(), Degrees(), Ascending(), Descending(), Armor(), Pools())
}
ATTACKS_RULE = Rule(
    "attacks", tr_later("How an attack is settled"), "ask", ("ask", *WAYS), topic=Topic.TRACKING
)


def way_of(fight: Fight) -> Way | None:
    """None until the table has been asked, at its first attack."""
    return WAYS.get(ATTACKS_RULE.of(fight))
