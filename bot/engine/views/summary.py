"""Looking back at a fight: who is left and with what, who fell and when, and who went."""

from msgspec import Struct

from bot.engine.base.names import split_number
from bot.engine.base.text import fold
from bot.engine.contract.offers import Verb
from bot.engine.contract.rows import Row
from bot.engine.contract.rules import ROLLS
from bot.engine.features import FEATURES
from bot.engine.mechanics.totals.traits import is_lair
from bot.engine.model.fight import FELL_ELSEWHERE, Combatant, Fight, Status, individuals_of
from bot.engine.model.wording import side_title
from bot.engine.play.catalogue import COMMANDS, every_trait
from bot.engine.views.tags import described


class SideResult(Struct, frozen=True):
    name: str
    standing: list[Row]
    beaten: list[Row]  # Defeated but still up, as for death saves.
    lairs: list[str]
    away: list[str]
    fallen: dict[int, list[str]]  # By the round they fell in.
    left: list[str]
    came_over: list[str]  # From another side.


class Summary(Struct, frozen=True):
    name: str | None
    rounds: int
    sides: list[SideResult]
    last_chances: list[str]

    @property
    def last_standing(self) -> str | None:
        standing = [side.name for side in self.sides if side.standing]
        return standing[0] if len(standing) == 1 and len(self.sides) > 1 else None


def is_decided(fight: Fight) -> bool:
    """Whether just one side is left standing, of several that took part."""
    standing: set[str] = set()
    for combatant in fight.roster:
        if combatant.side not in standing and any(map(_stands, combatant.individuals)):
            standing.add(combatant.side)
            if len(standing) > 1:
                return False
    lost = [*(c for c in fight.roster if not _is_only_a_place(c)), *fight.departed]
    return bool(standing) and any(c.side not in standing for c in lost)


def _is_only_a_place(combatant: Combatant) -> bool:
    """Whether this is a lair and no creature: unnumbered, up, and with no hit points or notes."""
    return (
        is_lair(combatant)
        and split_number(combatant.name)[1] is None
        and not any(
            trait.personal and trait.carrying.comes_of_play
            for trait in map(every_trait().__getitem__, combatant.traits)
        )
        and combatant.status is Status.UP
    )


def _is_beaten(combatant: Combatant) -> bool:
    return bool(combatant.traits) and any(feature.is_beaten(combatant) for feature in FEATURES)


def _stands(combatant: Combatant) -> bool:
    return combatant.status is Status.UP and not (
        _is_beaten(combatant) or _is_only_a_place(combatant)
    )


def summarise(fight: Fight) -> Summary:
    # Someone who was taken out and added again under the same name is told of once, but a death
    # always counts.
    present = {fold(c.name) for c in fight.individuals}
    departed = individuals_of(fight.departed)
    latest = {fold(c.name): c for c in departed if fold(c.name) not in present}
    gone = [c for c in departed if c.status is Status.DOWN or latest.get(fold(c.name)) is c]
    falls = [
        _round_of_fall(c, fight.round)
        for c in (*fight.individuals, *gone)
        if c.status is Status.DOWN and c.fell_in != FELL_ELSEWHERE
    ]
    # A killing blow ends a fight in its round, though no turn of that was finished. But where the
    # bot opens the rounds, the blow is as likely to have been marked late.
    if falls and ROLLS.of(fight) != "ask":
        falls = [1]
    rounds = max([fight.rounds_played, *falls])
    sides = dict.fromkeys([*fight.sides, *(c.side for c in gone)])
    return Summary(
        fight.name,
        rounds,
        [_result(fight, side, gone, rounds) for side in sides],
        [*last_chances(fight).values()],
    )


def _round_of_fall(combatant: Combatant, last_round: int) -> int:
    return last_round if combatant.fell_in is None else min(combatant.fell_in, last_round)


def last_chances(fight: Fight) -> dict[Verb, str]:
    """What the GM could still put right after the fight, by the button that does so."""
    told = {c.button: c.last_chance(fight) for c in COMMANDS if c.button and c.last_chance}
    return {verb: text for verb, text in told.items() if text}


def _result(fight: Fight, side: str, all_gone: list[Combatant], rounds: int) -> SideResult:
    present = individuals_of(c for c in fight.roster if c.side == side)
    gone = [c for c in all_gone if c.side == side]
    fallen: dict[int, list[str]] = {}
    for combatant in (*present, *gone):
        if combatant.status is Status.DOWN:
            fallen.setdefault(_round_of_fall(combatant, rounds), []).append(combatant.name)
    return SideResult(
        side_title(side),
        [described(fight, c) for c in present if _stands(c)],
        [described(fight, c) for c in present if c.status is Status.UP and _is_beaten(c)],
        [c.name for c in present if _is_only_a_place(c)],
        [c.name for c in present if c.status is Status.AWAY],
        dict(sorted(fallen.items())),
        [c.name for c in gone if c.status is not Status.DOWN],
        [c.name for c in present if c.came_from],
    )
