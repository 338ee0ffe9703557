"""The side systems, which differ only in their house rules."""

from collections.abc import Mapping
from dataclasses import replace

from bot.engine.base.words import tr_later
from bot.engine.contract.preset import Preset, Scene
from bot.engine.contract.rules import DIE, REROLL, Rule
from bot.engine.mechanics.house_rules.phases import PHASES
from bot.engine.mechanics.house_rules.ties import TIES
from bot.engine.mechanics.ruled_sides import SIDE_RULES
from bot.engine.mechanics.slots import SLOTS
from bot.engine.systems.sides.additions import ADDITION_RULES
from bot.engine.systems.sides.first import FIRST, FIRSTS
from bot.engine.systems.sides.order import Sides


def side_rules(
    slots: str = "1", die: str = "d6", first: str = "winner", reroll: str = "round"
) -> tuple[Rule, ...]:
    """The house rules of a side system, with these as their defaults."""
    defaults = {DIE: die, SLOTS: slots, FIRST: first, REROLL: reroll}
    own = (rule.defaulting_to(value) for rule, value in defaults.items())
    rules = (*own, *ADDITION_RULES, *SIDE_RULES)
    of_dice = (DIE.name, REROLL.name, TIES.name)
    return tuple(replace(r, applies=_has_die) if r.name in of_dice else r for r in rules)


def _has_die(rules: Mapping[str, str]) -> bool:
    return FIRSTS[rules[FIRST.name]].has_die


_FINISH_SIDE_HELP = tr_later(
    "When a side runs out, the others carry on. The GM's **Finish side** ends several turns."
)
HOW_TO_PLAY = (
    FIRST,
    SLOTS,
    tr_later(
        "Take your turn, then press **Done**. **I'll go** first tells the others it is yours."
    ),
    replace(
        PHASES, help={"off": _FINISH_SIDE_HELP}
    ),  # With phases, Pass phase replaces Finish side.
)


PRESETS = (
    Preset(
        name="sides",
        title=tr_later("Alternating sides"),
        summary=tr_later("One of yours, one of theirs"),
        system=Sides,
        rules=side_rules(),
        how_to_play=HOW_TO_PLAY,
    ),
    Preset(
        name="batches",
        title=tr_later("Batches"),
        summary=tr_later("Two of yours, two of theirs"),
        system=Sides,
        rules=side_rules(slots="2"),
        how_to_play=HOW_TO_PLAY,
    ),
    Preset(
        name="proportional",
        title=tr_later("Proportional sides"),
        summary=tr_later("The larger side moves more at a time; the loser goes first"),
        system=Sides,
        rules=side_rules(slots="proportional", die="2d6", first="loser"),
        how_to_play=HOW_TO_PLAY,
        demo=Scene(
            tr_later("Ridge patrol"),
            tr_later("Tank x6, Walker x2"),
            dict.fromkeys(("Anvil", "Bolt", "Cinder", "Drum"), "0"),
        ),
    ),
    Preset(
        name="whole-sides",
        title=tr_later("Whole sides"),
        summary=tr_later("All of yours, then all of theirs"),
        system=Sides,
        rules=side_rules(slots="all"),
        how_to_play=HOW_TO_PLAY,
    ),
)
