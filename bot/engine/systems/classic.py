"""d20 + bonus, highest first."""

from collections.abc import Mapping
from dataclasses import replace

from msgspec import field

from bot.engine.base.words import tr, tr_later
from bot.engine.contract.offers import ROLL
from bot.engine.contract.preset import Preset, Scene
from bot.engine.contract.rules import MODIFIER, REROLL
from bot.engine.mechanics.holding import HOLD_HELP
from bot.engine.mechanics.house_rules.ties import TIES, ties_rule
from bot.engine.mechanics.modifier_words import MODIFIER_WORDS
from bot.engine.mechanics.totals.directions import ORDER
from bot.engine.mechanics.totals.house_rolled import DIE_OR_NONE, HouseRolledTotals
from bot.engine.mechanics.totals.house_ruled import HouseRuledOrder, order_rules


class Classic(HouseRuledOrder):
    verbs = (ROLL, *HouseRuledOrder.verbs)

    totals: HouseRolledTotals = field(default_factory=HouseRolledTotals)


def _ties_counting_up(rules: Mapping[str, str]) -> str:
    if (rules[ORDER.name], rules[TIES.name]) != ("low", TIES.default):
        return ""
    return tr("A tie goes to the lower bonus, then to a roll-off.")


# The order itself may change without a new roll, as under `order=rotate`.
_REROLL = replace(REROLL, help={**REROLL.help, "never": tr_later("You roll once a fight.")})
_TIES = replace(
    ties_rule(tr_later("A tie goes to the higher bonus, then to a roll-off.")),
    special_help=_ties_counting_up,
)

PRESET = Preset(
    name="classic",
    title=tr_later("Classic"),
    summary=tr_later("d20 + bonus, highest first"),
    system=Classic,
    rules=(DIE_OR_NONE, MODIFIER, _REROLL, *order_rules(_TIES)),
    defaults={"concentration_dc": "on", "attacks": "d20"},
    terms=MODIFIER_WORDS,
    how_to_play=(
        DIE_OR_NONE,
        MODIFIER,
        ORDER,
        _TIES,
        _REROLL,
        tr_later("Take your turn, then press **Done**."),
        HOLD_HELP,
    ),
    demo=Scene(
        tr_later("The ogre's cave"),
        tr_later("Goblin x3 +2, Ogre -1"),
        stats={
            "Aria": tr_later("hp 24 AC 15; Rapier: +6, 1d8+4"),
            "Borin": tr_later("hp 31 AC 18; Axe: +5, 1d12+3"),
            "Cass": tr_later("hp 17 AC 12; Fire bolt: +5, 1d10"),
            "Dara": tr_later("hp 24 AC 16; Mace: +4, 1d6+2; Cure: heal 1d8+3"),
            tr_later("Goblin"): tr_later("hp 7 AC 15; Scimitar: +4, 1d6+2"),
            tr_later("Ogre"): tr_later("hp 59 AC 11; Club: +6, 2d8+4"),
        },
        attacks=("d20", "degrees"),
    ),
)
