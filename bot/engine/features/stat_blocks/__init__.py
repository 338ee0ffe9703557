"""A monster's stat block, which is kept for the GM to look up and gives the monster its stats."""

from collections.abc import Sequence

from msgspec.structs import replace

from bot.engine.base.words import tr_count
from bot.engine.contract.feature import Feature
from bot.engine.contract.state import Secret, Secrets
from bot.engine.contract.step import Step
from bot.engine.features.counters import find_counter
from bot.engine.features.stat_blocks.reading import stats_of
from bot.engine.features.stat_blocks.terms import TERMS
from bot.engine.features.stats import ATTACKS, Attack, Stats, attacks_of, give_stats
from bot.engine.lists import Entry
from bot.engine.model.fight import Combatant

# The key of a monster's stat block. The text is stored apart, so that no press has to copy it.
STAT_BLOCK: Secret[str] = Secret("stat-block", str, "")


def _suited(step: Step, combatant: Combatant, stats: Stats) -> Stats:
    """The stats, with no attack that uses a counter for which there was no room."""
    return {
        key: replace(one, uses="")
        if isinstance(one, Attack) and one.uses and not find_counter(step, combatant, one.uses)
        else one
        for key, one in stats.items()
    }


class StatBlocks(Feature):
    idles_in_plain_fights = True
    terms = TERMS
    secrets = (STAT_BLOCK,)

    def claims(self, entry: Entry) -> list[tuple[str, str]]:
        count = sum(isinstance(one, Attack) for one in stats_of(entry).values())
        return (
            [(ATTACKS.key, tr_count("{count} attack", "{count} attacks", count))] if count else []
        )

    def listed(self, step: Step, arrivals: Sequence[Combatant], entry: Entry) -> None:
        if stats := stats_of(entry):
            # Someone who returns from the party with attacks keeps the stats that they have.
            for combatant in (one for one in arrivals if not attacks_of(one)):
                give_stats(step, combatant, _suited(step, combatant, stats))
        if entry.reference:
            for combatant in arrivals:
                STAT_BLOCK.put(step.secrets, combatant, step.file_text(entry.reference))

    def reference_for(self, secrets: Secrets, combatant: Combatant) -> str:
        return STAT_BLOCK.of(secrets, combatant)
