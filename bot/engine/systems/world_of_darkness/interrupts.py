"""World of Darkness order: the lowest acts first, and anyone higher may cut in."""

from collections.abc import Callable, Iterable, Sequence

from bot.engine.base.words import sentences, tr, tr_later
from bot.engine.contract import turns
from bot.engine.contract.offers import ROLL, Offer, Tone, Verb, finish_offer
from bot.engine.contract.pool_game import AT_ONCE
from bot.engine.contract.preset import Preset
from bot.engine.contract.rows import Mark, Prompt, Row, Section, titled, turn_prompt
from bot.engine.contract.step import Step
from bot.engine.mechanics.totals.rank import Rank
from bot.engine.model.fight import Combatant, Fight, Phase
from bot.engine.model.wording import tr_about
from bot.engine.systems.world_of_darkness.change_action import CHANGE, how_to_change, why_no_check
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

INTERRUPT = Verb(
    "interrupt",
    tr_later("Interrupt"),
    Tone.URGENT,
    stale=tr_later("Too late: that turn is over."),
    question=tr_later("Who cuts in?"),
)


class Interrupts(Darkness):
    verbs = (ROLL, INTERRUPT, DECLARE, ROLL_DICE, DODGE, CHANGE, SPLIT, EXTRA)

    def order(self, fight: Fight) -> list[int]:
        standings = self.standings(fight)
        return sorted(sorted(standings), key=standings.__getitem__)

    def settle(self, step: Step) -> None:
        fight = step.fight
        self.intents.of = {t.who: self.intents.of.get(t.who, Intent()) for t in fight.placed.floor}
        drop_attacks_without_targets(self.intents, step)
        if not self.settle_totals(step):
            return
        if len(fight.placed.floor) > 1:
            outranks = self._outranking(fight)
            for below, turn in enumerate(fight.placed.floor, start=1):
                intent = self.intents.of[turn.who]
                for above in fight.placed.floor[below:]:
                    if outranks(above.who, turn.who) or outranks(turn.who, above.who):
                        intent.bound_at = max(intent.bound_at, above.id)
        if self.may_call(step):
            self.call_next(step, fight.placed.ready)

    def offers(self, fight: Fight) -> list[Offer]:
        acting = fight.placed.acting
        if acting is None or fight.phase is not Phase.ACTING:
            return finish_offer(fight)
        moment, ready = fight.placed.floor[-1].id, fight.placed.ready
        # A claim made against a turn that is still open counts, so click order never matters.
        open_turns = {str(turn.id) for turn in fight.placed.floor}
        rolling = Offer(
            ROLL_DICE, moment, [acting], self._roll_dice, objection=self._why_no_rolling
        )
        done, rolling = attack_offers(self.intents, fight) or [*finish_offer(fight), rolling]
        return [
            done,
            Offer(
                INTERRUPT,
                moment,
                ready,
                self._interrupt,
                objection=self._objection_to_interrupts(fight),
                costly=True,
                accepts_earlier=lambda moment, _: moment in open_turns,
            ),
            Offer(
                DECLARE,
                moment,
                [fight.holder(turn) for turn in fight.placed.floor],
                self.intents.declare,
                objection=self._why_no_declaration,
                accepts_earlier=lambda moment, _: moment in open_turns,
                costly=any(intent.text for intent in self.intents.of.values()),
                seldom=rolling.clears_board or None,
            ),
            rolling,
            *self.shared_offers(fight, change_is_due=self._may_change(fight)),
        ]

    def _may_change(self, fight: Fight) -> bool:
        """Whether whoever is acting was interrupted, and has yet to use their check."""
        acting = fight.placed.acting
        return acting is not None and why_no_check(self.intents, acting) is None

    def _outranking(self, fight: Fight) -> Callable[[int, int], bool]:
        """A test of whether one combatant may interrupt another.

        Winning a roll-off is not enough.
        """
        ranks = self.totals.ranks
        if not self.reorderings:
            return lambda one, other: ranks[one].standing > ranks[other].standing
        places = self.places(fight)
        moved = {one.who for one in self.reorderings}

        def outranks(one: int, other: int) -> bool:
            if places[one] <= places[other]:
                return False
            first, second = ranks[one], ranks[other]
            if first.together is not None and first.together == second.together:
                return False
            return first.standing != second.standing or one in moved or other in moved

        return outranks

    def _cut_in_on(self, fight: Fight, combatant: Combatant) -> Combatant:
        """The holder of the highest open turn that this combatant outranks."""
        outranks = self._outranking(fight)
        return fight.holder([t for t in fight.placed.floor if outranks(combatant.id, t.who)][-1])

    def _objection_to_interrupts(self, fight: Fight) -> Callable[[Combatant], str | None]:
        ranks, passes_done, outranks = self.totals.ranks, self.passes_done, self._outranking(fight)
        busy = {turn.who for turn in fight.placed.floor}
        rolling = {who for who, intent in self.intents.of.items() if intent.rolled}
        lowest = fight.holder(fight.placed.floor[0])
        for turn in fight.placed.floor[1:]:
            lowest = fight.holder(turn) if outranks(lowest.id, turn.who) else lowest

        def objection(combatant: Combatant) -> str | None:
            if combatant.id in busy:
                return tr_about(
                    combatant,
                    "{name} already has a turn under way.",
                    "{name} already have a turn under way.",
                )
            reasons = []
            if not outranks(combatant.id, lowest.id):
                reasons.append(
                    _too_low(combatant, ranks[combatant.id], lowest.name, ranks[lowest.id])
                )
            if not combatant.turns_left:
                reasons.append(self._why_no_action(combatant))
            elif combatant.used > passes_done:
                reasons.append(
                    tr_about(
                        combatant,
                        "{name} has already acted in this pass, and waits for the next.",
                        "{name} have already acted in this pass, and wait for the next.",
                    )
                )
            if rolling and not reasons:
                target = self._cut_in_on(fight, combatant)
                if target.id in rolling:
                    return tr("Too late: {name}'s dice are already rolled.", name=target.name)
            return " ".join(reasons) or None

        return objection

    def _why_no_action(self, combatant: Combatant) -> str:
        if combatant.used or combatant.extra < 0:
            return tr_about(
                combatant,
                "{name} ({total}) has already acted this round.",
                "{name} ({total}) have already acted this round.",
                total=self.totals.total(combatant),
            )
        return tr_about(
            combatant, "{name} has no action this round.", "{name} have no action this round."
        )

    def _interrupt(self, step: Step, combatant: Combatant) -> None:
        self._cut_in(step, combatant)
        if step.answers:
            self.intents.declare(step, combatant)

    def _cut_in(self, step: Step, combatant: Combatant) -> None:
        fight = step.fight
        places = self.places(fight)
        place = max(
            n for n, t in enumerate(fight.placed.floor, 1) if places[combatant.id] > places[t.who]
        )
        step.tell(
            tr_about(
                combatant,
                "{name} interrupts {other}.",
                "{name} interrupt {other}.",
                other=self._cut_in_on(fight, combatant).name,
            )
        )
        turns.begin(step, combatant, in_order=False, place=place)

    def declare_attack(
        self, step: Step, attacker: Combatant, targets: Sequence[Combatant], text: str
    ) -> bool:
        """Someone who may cut in most likely means to, but it would spend their turn."""
        if attacker.follows is None and self._may_cut_in(step.fight, [attacker]):
            prompt = tr("It is not {name}'s turn.", name=attacker.name)
            options = {"cut": tr(INTERRUPT.label), "yes": tr("Roll it now")}
            if step.choose(AT_ONCE, prompt, options) == "cut":
                self._cut_in(step, attacker)
        return super().declare_attack(step, attacker, targets, text)

    def _why_no_declaration(self, combatant: Combatant) -> str | None:
        intent = self.intents.get(combatant)
        if intent.text and intent.is_binding:
            return sentences(
                tr_about(
                    combatant,
                    "{name} has declared, and was interrupted.",
                    "{name} have declared, and were interrupted.",
                ),
                how_to_change(self.intents, combatant),
            )
        return self._why_no_rolling(combatant)

    def _why_no_rolling(self, combatant: Combatant) -> str | None:
        if self.intents.get(combatant).rolled:
            return tr("{name}'s dice are already rolled.", name=combatant.name)
        return None

    def may_be_answered(self, fight: Fight, attacker: Combatant) -> bool:
        return bool(self._may_cut_in(fight, fight.placed.up)) or super().may_be_answered(
            fight, attacker
        )

    def dice_rolled(self, step: Step, combatant: Combatant) -> None:
        fight = step.fight
        is_acting = combatant is fight.placed.acting and fight.phase is Phase.ACTING
        intent = self.intents.get(combatant)
        if is_acting and not (intent.rolled or intent.targets):
            self._roll_dice(step, combatant)
            fight.begun = True

    def _roll_dice(self, step: Step, combatant: Combatant) -> None:
        self.intents.of.setdefault(combatant.id, Intent()).rolled = True
        step.tell(
            tr_about(
                combatant,
                "{name} is rolling: too late to cut in.",
                "{name} are rolling: too late to cut in.",
            )
        )

    def _may_cut_in(self, fight: Fight, among: list[Combatant]) -> list[Combatant]:
        if not fight.placed.floor or fight.phase is not Phase.ACTING:
            return []
        objection = self._objection_to_interrupts(fight)
        return [c for c in among if c.turns_left and objection(c) is None]

    def prompt(self, fight: Fight) -> Prompt:
        passes = self.passes_done
        detail = tr("Pass {number}.", number=passes + 1) if passes else ""
        advice = (
            tr("Interrupted: carry on, or try Change action.") if self._may_change(fight) else ""
        )
        detail = sentences(detail, attack_advice(self.intents, fight), advice)
        return self.rolling_prompt(fight) or turn_prompt(fight, detail)

    def sections(self, fight: Fight) -> list[Section]:
        def rows(combatants: Iterable[Combatant], ready: Mark = Mark.READY) -> list[Row]:
            return [self.row(fight, c, ready) for c in combatants]

        open_turns = [fight.holder(turn) for turn in reversed(fight.placed.floor)]
        in_order = self.in_order(fight, fight.placed.up)
        rivals = self._may_cut_in(fight, in_order)
        placed = {c.id for c in (*open_turns, *rivals)}
        rest = [c for c in in_order if c.id not in placed]
        return [
            *titled(tr("Spent"), rows(c for c in rest if not c.turns_left)),
            *titled(tr("Acting"), rows(open_turns[:1])),
            *titled(tr("Waiting to resume"), rows(open_turns[1:])),
            *titled(tr("May cut in"), rows(rivals, Mark.MAY_CUT_IN)),
            *titled(
                tr("Rolled") if fight.phase is Phase.ROLLING else tr("Still to act"),
                rows(c for c in rest if c.turns_left),
            ),
            *self.unranked(fight),
        ]


def _too_low(combatant: Combatant, mine: Rank, other: str, theirs: Rank) -> str:
    total = mine.total
    if mine.standing == theirs.standing:
        return tr(
            "{name} and {other} tie on {total} and on rating, so neither can interrupt.",
            name=combatant.name,
            other=other,
            total=total,
        )
    if total < theirs.total:
        return tr_about(
            combatant,
            "{name} is too low: {total} against {other}'s {theirs}.",
            "{name} are too low: {total} against {other}'s {theirs}.",
            total=total,
            other=other,
            theirs=theirs.total,
        )
    if total == theirs.total and mine.rating < theirs.rating:
        return tr_about(
            combatant,
            "{name} is too low: both have {total}, but rate {rating} against {theirs}.",
            "{name} are too low: both have {total}, but rate {rating} against {theirs}.",
            total=total,
            rating=mine.rating,
            theirs=theirs.rating,
        )
    return tr_about(
        combatant,
        "{name} is below {other} in the order.",
        "{name} are below {other} in the order.",
        other=other,
    )


PRESET = Preset(
    name="interrupts",
    title=tr_later("World of Darkness: interrupts"),
    summary=tr_later("The lowest acts first, and anyone higher may cut in"),
    system=Interrupts,
    rules=RULES,
    defaults={"attacks": "pools"},
    ordered_by=BY_RATING,
    how_to_play=(
        tr_later("**Roll** {die} + Wits + Dexterity. The lowest acts first."),
        tr_later(
            "Say what you do, or type it with **Declare**. Press **Done** when it is resolved."
        ),
        tr_later(
            "Until then, or until **Rolling**, anyone higher may spend their turn to **Interrupt**."
        ),
        tr_later("Interrupted? Carry on for free, or try Willpower with **Change action**."),
        tr_later("**Dodge** gives up your action to defend, at any rank."),
        WOUNDS_HELP,
    ),
    demo=SCENE,
)
