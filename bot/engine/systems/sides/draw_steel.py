"""One d10 a fight says who chooses the side that opens every round."""

from bot.engine.base.words import tr_later
from bot.engine.contract.preset import Preset, Scene
from bot.engine.contract.rules import REROLL
from bot.engine.lists import Word
from bot.engine.mechanics.house_rules.in_a_row import IN_A_ROW
from bot.engine.systems.sides.order import Sides
from bot.engine.systems.sides.presets import HOW_TO_PLAY, side_rules

PRESET = Preset(
    name="draw-steel",
    title=tr_later("Draw Steel"),
    summary=tr_later("One d10 says who picks the first side; then they alternate"),
    system=Sides,
    defaults={"groups": "on", "below_zero": "on", "temp_hp": "greater"},
    rules=(
        *side_rules(die="d10", first="toss", reroll="never"),
        IN_A_ROW.defaulting_to("off"),
    ),
    terms=(Word("stamina", "hp"),),
    how_to_play=(*HOW_TO_PLAY[:2], REROLL, IN_A_ROW, *HOW_TO_PLAY[2:]),
    demo=Scene(tr_later("The toll bridge"), tr_later("Goblin x4, Warg x2, Chief")),
)
