"""No dice: fast turns and then slow ones, with the players ahead of the monsters in each."""

from collections.abc import Sequence
from typing import NamedTuple

from bot.engine.base.words import tr, tr_later
from bot.engine.contract import turns
from bot.engine.contract.offers import GO, Offer, Verb, why_spent
from bot.engine.contract.preset import Preset, Scene
from bot.engine.contract.rows import Prompt, Section, by_side, turn_prompt
from bot.engine.contract.step import Step
from bot.engine.mechanics.player_sides import players_sides
from bot.engine.mechanics.side_turns import FINISH, SideTurns
from bot.engine.mechanics.slots import Slots
from bot.engine.model.fight import MONSTERS, PLAYERS, Combatant, Fight
from bot.engine.model.wording import names_of, tr_about

SLOW = Verb(
    "slow",
    tr_later("Slow"),
    stale=tr_later("Those fast turns are over."),
    question=tr_later("Who waits?"),
    begins=False,
)


class Part(NamedTuple):
    """A quarter of the round. Parts sort in the order in which they are played."""

    slow: bool = False
    monsters: bool = False

    @property
    def side(self) -> str:
        return MONSTERS if self.monsters else PLAYERS

    @property
    def speed(self) -> str:
        return "slow" if self.slow else "fast"


_PLAYERS_PARTS = Part(), Part(slow=True)
_MONSTERS_PARTS = Part(monsters=True), Part(slow=True, monsters=True)

_TITLES = {
    Part(): tr_later("Players' fast turns"),
    Part(monsters=True): tr_later("Monsters' fast turns"),
    Part(slow=True): tr_later("Players' slow turns"),
    Part(slow=True, monsters=True): tr_later("Monsters' slow turns"),
}


class DemonLord(SideTurns):
    verbs = (GO, SLOW, FINISH)

    part: Part = Part()  # The one that is being played.
    waiting: list[int] = []  # Those who have chosen a slow turn this round.

    def _parts(self, fight: Fight) -> dict[Combatant, Part]:
        """The part in which each one's next turn falls. Nobody has two fast turns."""
        ours, waiting, parts = players_sides(fight), set(self.waiting), {}
        for c in fight.placed.ready:
            fast, slow = _PLAYERS_PARTS if c.side in ours else _MONSTERS_PARTS
            parts[c] = slow if c.used or c.id in waiting or fast < self.part else fast
        return parts

    def due(self, fight: Fight) -> dict[Combatant, int]:
        now = self.part
        return {
            c: c.turns_left if now.slow else 1
            for c, part in self._parts(fight).items()
            if part == now
        }

    def open_round(self, step: Step) -> None:
        self.part, self.waiting, self.slots = Part(), [], Slots()

    def share_place(self, fight: Fight, group: Combatant, leaver: Combatant) -> None:
        if group.id in self.waiting:
            self.waiting.append(leaver.id)

    def settle(self, step: Step) -> None:
        fight, before = step.fight, self.part
        if fight.placed.floor:
            return
        if not fight.begun:
            self.part = Part()
        if not (parts := sorted(set(self._parts(fight).values()))):
            self.slots = Slots()
            return
        # A player who arrives during the monsters' slow turns goes after them.
        self.part = next((part for part in parts if part >= self.part), parts[0])
        if self.part != before:
            self.slots = Slots()
        self.slots.open(fight, self.part.side, None)

    def offers(self, fight: Fight) -> list[Offer]:
        # Players end their own turns, and a phone has little room for buttons.
        offers = [o for o in super().offers(fight) if o.verb is not FINISH or self.part.monsters]
        if self.part.slow or not all(turn.in_order for turn in fight.placed.floor):
            return offers
        if self.part not in (parts := self._parts(fight)).values():
            return offers

        def objection(c: Combatant) -> str | None:
            if c not in parts:
                return why_spent(fight, c)
            if not parts[c].slow:
                return None
            return tr_about(
                c,
                "{name} is already waiting for a slow turn.",
                "{name} are already waiting for a slow turn.",
            )

        slow = Offer(
            SLOW,
            self.slots.done.id,
            list(parts),
            lambda step, combatant: self._wait(step, [combatant]),
            objection=objection,
            costly=True,
            for_all=self._monsters_wait if self._monsters_due(fight) else None,
        )
        return [*offers[:1], slow, *offers[1:]]

    def _monsters_due(self, fight: Fight) -> list[Combatant]:
        return [c for c in self.due(fight) if self.part.monsters and not fight.is_played(c)]

    def _monsters_wait(self, step: Step) -> None:
        self._wait(step, self._monsters_due(step.fight))

    def _wait(self, step: Step, combatants: Sequence[Combatant]) -> None:
        for combatant in combatants:
            turns.put_off(step, combatant)
            self.waiting.append(combatant.id)
        step.tell(tr_about(combatants, "{name} will go slow.", "{name} will go slow."))

    def exported(self, fight: Fight) -> dict[str, object]:
        return super().exported(fight) | {"speed": self.slots.side and self.part.speed}

    def prompt(self, fight: Fight) -> Prompt:
        if fight.placed.floor and fight.placed.floor[-1].in_order:
            return turn_prompt(fight, tr("A slow turn.") if self.part.slow else tr("A fast turn."))
        if fight.placed.floor or not (takers := self.takers(fight)):
            return turn_prompt(fight)
        names = names_of(takers)
        detail = (
            f"{names}."
            if self.part.slow
            else tr("{names}: act now, or wait with Slow.", names=names)
        )
        return Prompt(tr(_TITLES[self.part]), detail)

    def sections(self, fight: Fight) -> list[Section]:
        ours = players_sides(fight)
        first = [side for side in fight.placed.sides if side in ours]
        parts = self._parts(fight)
        called = [] if fight.placed.floor else [c for c, part in parts.items() if part == self.part]
        sections = by_side(fight, called, first)
        slow = {c.id for c, part in parts.items() if part.slow}
        for row in (row for section in sections for row in section.rows):
            if row.who in slow:
                row.tags.append(tr("slow"))
        return sections


PRESET = Preset(
    name="demon-lord",
    title=tr_later("Fast and slow turns"),
    summary=tr_later("No dice: fast turns, then slow ones; players first"),
    system=DemonLord,
    how_to_play=(
        tr_later(
            "No dice. A round goes: players fast, monsters fast, players slow, monsters slow."
        ),
        tr_later("For a fast turn, act while your side is up and press **Done**."),
        tr_later(
            "For a slow turn, press **Slow**. You are called again after the monsters' fast turns."
        ),
        tr_later("In the monsters' fast turns, the GM's **Slow** moves on all who are left."),
    ),
    demo=Scene(tr_later("The ruined shrine"), tr_later("Beastman x3, Ogre")),
)
