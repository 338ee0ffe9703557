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
    demo=Scene(tr_later("The ogre's cave"), tr_later("Goblin x3 +2, Ogre -1")),
)
