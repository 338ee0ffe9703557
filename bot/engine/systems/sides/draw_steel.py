"""One d10 a fight says who chooses the side that opens every round."""

from dataclasses import replace

from bot.engine.base.reading import Word
from bot.engine.base.words import tr_later
from bot.engine.contract.offers import DONE, GO, Offer
from bot.engine.contract.preset import Preset, Scene
from bot.engine.contract.rules import REROLL, Rule
from bot.engine.model.fight import Combatant, Fight
from bot.engine.model.wording import tr_about
from bot.engine.systems.sides.order import Sides
from bot.engine.systems.sides.presets import HOW_TO_PLAY, side_rules

IN_A_ROW = Rule(
    "in_a_row",
    tr_later("Whether one may take two turns running"),
    "off",
    ("off", "on"),
    told={
        "off": tr_later("Nobody takes two turns in a row while anyone else is left."),
        "on": tr_later("One with several turns may take them in a row."),
    },
)


class DrawSteel(Sides):
    def due(self, fight: Fight) -> dict[Combatant, int]:
        due = super().due(fight)
        # While another side has turns, a second one waits for this side's next slot.
        leftovers = not self.others_have_turns(fight)
        if IN_A_ROW.is_on(fight) or (leftovers and len(due) == 1):
            return due
        rested = [c for c in due if c.id != self.slots.last or fight.turn_of(c)]
        return {c: due[c] if leftovers else 1 for c in rested}

    def offers(self, fight: Fight) -> list[Offer]:
        in_slot = super().due

        def objection(combatant: Combatant) -> str | None:
            went_last = combatant.id == self.slots.last
            if went_last and combatant in in_slot(fight) and combatant not in self.due(fight):
                return tr_about(
                    combatant,
                    "{name} has another turn, but not two turns in a row.",
                    "{name} have another turn, but not two turns in a row.",
                )
            return None

        return [
            replace(o, objection=objection) if o.verb in (DONE, GO) and not o.objection else o
            for o in super().offers(fight)
        ]


PRESET = Preset(
    name="draw-steel",
    title=tr_later("Draw Steel"),
    summary=tr_later("One d10 says who picks the first side; then they alternate"),
    system=DrawSteel,
    defaults={"groups": "on", "below_zero": "on", "temp_hp": "greater"},
    rules=(
        *side_rules(die="d10", first="toss", reroll="never"),
        IN_A_ROW,
    ),
    terms=(Word("stamina", "hp"),),
    how_to_play=(*HOW_TO_PLAY[:2], REROLL, IN_A_ROW, *HOW_TO_PLAY[2:]),
    demo=Scene(tr_later("The toll bridge"), tr_later("Goblin x4, Warg x2, Chief")),
)
