"""Asking, once, for something that the system cannot do without."""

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
    is_met: Callable[[Combatant], bool]
    meet: Callable[[Combatant, str], None]

    def ask(
        self, step: Step, combatants: Sequence[Combatant], *, monsters_too: bool = False
    ) -> list[Combatant]:
        """Ask about the actor's own. Return all but those who did not fit on the form."""
        if step.actor is BOT:  # It cannot ask, so whoever would be asked rolls by hand.
            return [c for c in combatants if self.is_met(c) or not (c.player or monsters_too)]
        alike: dict[object, list[Combatant]] = defaultdict(list)
        for c in combatants:
            if self.is_met(c):
                continue
            if step.actor.id in (c.player, c.stand_in):
                alike[c.id].append(c)
            elif monsters_too and c.player is None:
                alike[split_number(c.name)[0]].append(c)
        missing = list(alike.values())
        # Forms that are already open hold these keys.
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
                    self.meet(combatant, answers.get(key, ""))
        return [c for c in combatants if not any(c in kind for kind in missing[MAX_FIELDS:])]


def bonus_called(title: str, example: str) -> RequiredValue:
    def meet(combatant: Combatant, typed: str) -> None:
        combatant.bonus = Bonus.parse(typed)

    return RequiredValue(title, example, lambda combatant: combatant.bonus is not None, meet)
