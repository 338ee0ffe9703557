"""The standard World of Darkness order: declare from the lowest up, act from the highest down."""

from collections.abc import Sequence

from bot.engine.base.words import sentences, tr, tr_later
from bot.engine.contract import turns
from bot.engine.contract.offers import DONE, ROLL, Offer, finish_offer
from bot.engine.contract.preset import Preset
from bot.engine.contract.rows import Mark, Prompt, Section, titled, turn_prompt
from bot.engine.contract.step import Step
from bot.engine.model.fight import Combatant, Fight, Phase, Turn
from bot.engine.model.wording import tr_about
from bot.engine.systems.world_of_darkness.change_action import CHANGE, how_to_change
from bot.engine.systems.world_of_darkness.darkness import (
    BY_RATING,
    RULES,
    SCENE,
    WOUNDS_HELP,
    Darkness,
)
from bot.engine.systems.world_of_darkness.declared_attacks import (
    ROLL_DICE,
    attack_advice,
    attack_offers,
    drop_attacks_without_targets,
)
from bot.engine.systems.world_of_darkness.dodges import DODGE
from bot.engine.systems.world_of_darkness.intents import DECLARE, Intent
from bot.engine.systems.world_of_darkness.more_actions import EXTRA, SPLIT


class Declare(Darkness):
    verbs = (ROLL, DECLARE, ROLL_DICE, DODGE, CHANGE, SPLIT, EXTRA)

    passes_opened: int = 0
    declarer: Turn | None = None  # Kept off the fight's floor, as declaring spends no turn.

    def open_round(self, step: Step) -> None:
        super().open_round(step)
        self.passes_opened, self.declarer = 0, None

    def settle(self, step: Step) -> None:
        fight = step.fight
        if not fight.begun:
            self.passes_opened = 0
        if not self.settle_totals(step):
            self.declarer = None
            return
        ready = fight.placed.ready
        passes = min((c.used for c in ready), default=-1)
        if not fight.placed.floor and passes >= self.passes_opened:
            self.passes_opened = passes + 1
            turns.await_declarations(fight)
            self.passes_done, self.reached, self.intents.of = passes, None, {}
        this_pass = [c for c in ready if c.used < self.passes_opened]
        # Whoever is out may be back before their place comes, and is held to what they said.
        for combatant in set(fight.placed.up).difference(this_pass):
            self.intents.of.pop(combatant.id, None)
        if fight.phase is Phase.DECLARING:
            self._call_declarer(step, [c for c in this_pass if c.id not in self.intents.of])
        drop_attacks_without_targets(self.intents, step)
        if fight.phase is Phase.ACTING and (
            not fight.placed.floor or (turns.is_in_doubt(step) and self.may_call(step))
        ):
            self.call_next(step, this_pass)

    def _call_declarer(self, step: Step, undeclared: list[Combatant]) -> None:
        fight = step.fight
        if not undeclared:
            self.declarer = None
            turns.open_play(fight)
            return
        current = self.declarer and self.declarer.who
        if fight.begun and not turns.is_in_doubt(step) and any(c.id == current for c in undeclared):
            return
        lowest = self.in_order(fight, undeclared)[-1]
        if lowest.id != current:
            self.declarer = Turn(fight.new_id(), lowest.id, in_order=True)

    def acting(self, fight: Fight) -> Combatant | None:
        return fight.placed.acting or (fight.holder(self.declarer) if self.declarer else None)

    def may_declare_attack(self, fight: Fight, attacker: Combatant) -> bool:
        has_declared = attacker.id in self.intents.of and attacker.turns_left > 0
        return has_declared or attacker is self.acting(fight)

    def declare_attack(
        self, step: Step, attacker: Combatant, targets: Sequence[Combatant], text: str
    ) -> bool:
        if is_declared := super().declare_attack(step, attacker, targets, text):
            intent = self.intents.of[attacker.id]
            if not intent.is_binding:
                intent.bound_at = step.fight.new_id()
        return is_declared

    def offers(self, fight: Fight) -> list[Offer]:
        if fight.phase is Phase.ROLLING:
            return finish_offer(fight)
        offers = attack_offers(self.intents, fight) or finish_offer(fight)
        moment, declaring = 0, []
        if self.declarer is not None and not fight.placed.floor:
            moment, declaring = self.declarer.id, [fight.holder(self.declarer)]
            offers = [Offer(DONE, moment, declaring, self._say_aloud, declaring[0])]
        declare = Offer(DECLARE, moment, declaring, self._declare, objection=self._why_not_declare)
        return [*offers, declare, *self.shared_offers(fight)]

    def _why_not_declare(self, combatant: Combatant) -> str | None:
        if combatant.id not in self.intents.of:
            return None
        return sentences(
            tr_about(combatant, "{name} has already declared.", "{name} have already declared."),
            how_to_change(self.intents, combatant),
        )

    def _declare(self, step: Step, combatant: Combatant) -> None:
        self.intents.declare(step, combatant)
        self.intents.of[combatant.id].bound_at = step.fight.new_id()

    def _say_aloud(self, step: Step, combatant: Combatant) -> None:
        self.intents.of[combatant.id] = Intent(bound_at=step.fight.new_id())
        if not step.unattended:
            step.tell(tr_about(combatant, "{name} declared aloud.", "{name} declared aloud."))

    def prompt(self, fight: Fight) -> Prompt:
        which = tr("Pass {number}.", number=self.passes_opened) if self.passes_opened > 1 else ""
        if self.declarer is not None and not fight.placed.floor:
            detail = sentences(which, tr("Type it with Declare, or say it and press Done."))
            return Prompt(
                tr_about(fight.holder(self.declarer), "{name} declares", "{name} declare"), detail
            )
        return self.rolling_prompt(fight) or turn_prompt(
            fight, sentences(which, attack_advice(self.intents, fight))
        )

    def sections(self, fight: Fight) -> list[Section]:
        declaring = fight.phase is Phase.DECLARING
        declarer = None if fight.placed.floor else self.acting(fight)
        rows = []
        for combatant in self.in_order(fight, fight.placed.up):
            ready = Mark.ACTING if combatant is declarer else Mark.READY
            row = self.row(fight, combatant, ready)
            if declaring and combatant.id in self.intents.of and not row.action:
                row.tags.append(tr("declared"))
            rows.append(row)
        title = tr("Declare from the bottom up") if declaring else tr("Act from the top down")
        return titled(title, rows) + self.unranked(fight)


PRESET = Preset(
    name="declare",
    title=tr_later("World of Darkness: declare"),
    summary=tr_later("Declare from the lowest up, then act from the highest down"),
    system=Declare,
    rules=RULES,
    defaults={"attacks": "pools"},
    ordered_by=BY_RATING,
    how_to_play=(
        tr_later("**Roll** {die} + Wits + Dexterity."),
        tr_later("From the lowest up, **Declare** your action, or say it and press **Done**."),
        tr_later(
            "From the highest down, play it out and press **Done**. The board remembers it for you."
        ),
        tr_later(
            "Once declared, **Dodge** takes a Willpower check. So does **More**, **Change action**."
        ),
        WOUNDS_HELP,
    ),
    demo=SCENE,
)
