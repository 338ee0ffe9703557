"""Asking once for a value that a system needs before it can roll, such as a dice pool."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from bot.engine.base.names import split_number
from bot.engine.base.words import tr
from bot.engine.contract.questions import MAX_FIELDS, Field
from bot.engine.contract.step import BOT, Step
from bot.engine.dice.formula import Bonus
from bot.engine.model.fight import Combatant
from bot.engine.model.wording import names_of


@dataclass(frozen=True)
class RequiredValue:
    title: str
    example: str
    is_known: Callable[[Combatant], bool]
    store: Callable[[Combatant, str], None]  # Reads what was typed, and stores it.

    def ask(
        self, step: Step, combatants: Sequence[Combatant], *, monsters_too: bool = False
    ) -> list[Combatant]:
        """Ask the actor, in a form, for the value of each of their combatants that lacks it.

        Return those who can now be rolled for: all but any for whom the form had no room.
        """
        if step.actor is BOT:  # The bot cannot ask, so those who lack the value roll by hand.
            return [c for c in combatants if self.is_known(c) or not (c.player or monsters_too)]
        alike: dict[object, list[Combatant]] = defaultdict(list)
        for c in combatants:
            if self.is_known(c):
                continue
            if step.actor.id in (c.player, c.stand_in):
                alike[c.id].append(c)
            elif monsters_too and c.player is None:
                alike[split_number(c.name)[0]].append(c)
        missing = list(alike.values())
        # Forms that are open in Discord send these keys back, so the keys must not change.
        asked = {f"rating-{n}": kind for n, kind in enumerate(missing[:MAX_FIELDS], start=1)}
        if asked:
            title = tr(self.title)
            hint = tr("{title}. Asked once, then remembered.", title=title)
            fields = [
                Field(key, names_of(kind), hint, example=self.example)
                for key, kind in asked.items()
            ]
            answers = step.ask(title, fields)
            for key, kind in asked.items():
                for combatant in kind:
                    self.store(combatant, answers.get(key, ""))
        return [c for c in combatants if not any(c in kind for kind in missing[MAX_FIELDS:])]


def bonus_called(title: str, example: str) -> RequiredValue:
    """The bonus as a required value, under a game's own name for it."""

    def store(combatant: Combatant, typed: str) -> None:
        combatant.bonus = Bonus.parse(typed)

    return RequiredValue(title, example, lambda combatant: combatant.bonus is not None, store)
