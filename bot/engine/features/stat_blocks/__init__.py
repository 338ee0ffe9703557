"""A monster's whole stat block, kept for the GM to look up."""

from collections.abc import Sequence

from bot.engine.contract.feature import Feature
from bot.engine.contract.state import Secret, Secrets
from bot.engine.contract.step import Step
from bot.engine.features.stat_blocks.terms import TERMS
from bot.engine.lists import Entry
from bot.engine.model.fight import Combatant

# The key of a monster's stat block. The text is stored apart, so that no press has to copy it.
STAT_BLOCK: Secret[str] = Secret("stat-block", str, "")


class StatBlocks(Feature):
    terms = TERMS
    secrets = (STAT_BLOCK,)

    def listed(self, step: Step, arrivals: Sequence[Combatant], entry: Entry) -> None:
        if entry.reference:
            for combatant in arrivals:
                STAT_BLOCK.put(step.secrets, combatant, step.file_text(entry.reference))

    def reference_for(self, secrets: Secrets, combatant: Combatant) -> str:
        return STAT_BLOCK.of(secrets, combatant)
