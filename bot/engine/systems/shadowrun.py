"""Shadowrun, fifth edition: every score drops by 10 a pass, and those above 0 go again."""

from functools import partial
from math import ceil

from msgspec import field
from msgspec.structs import replace

from bot.engine.base.text import parse_number
from bot.engine.base.words import sentences, tr, tr_later
from bot.engine.contract import turns
from bot.engine.contract.carrying import AS_HARM
from bot.engine.contract.offers import GO, ROLL, Offer, PressCounter, Verb
from bot.engine.contract.preset import OrderedBy, Preset, Scene
from bot.engine.contract.rows import Mark, Prompt, Row, Section, titled, turn_prompt
from bot.engine.contract.rules import REROLL
from bot.engine.contract.step import Step
from bot.engine.contract.traits import Trait, Values
from bot.engine.dice.die import Die
from bot.engine.dice.formula import Bonus, Formula
from bot.engine.lists import Phrase, Word
from bot.engine.mechanics.holding import HOLD, HOLD_HELP, offers_with_hold
from bot.engine.mechanics.required_values import bonus_called
from bot.engine.mechanics.totals.order import Order
from bot.engine.mechanics.totals.rank import Rank
from bot.engine.mechanics.totals.rolled import RolledTotals
from bot.engine.model.fight import Combatant, Fight, Phase, Status
from bot.engine.model.wording import tr_about

_DROP = 10
_D6 = Die(1, 6)

PENALTY: Trait[int] = Trait(
    "penalty",
    tr_later("Wound modifier, which comes off the score at once"),
    0,
    # A character sheet writes it as -2.
    Values(lambda text, key: abs(parse_number(text, -99, 99, key)), tuple("012345")),
    carrying=AS_HARM,
    tag=lambda penalty: tr("wounds -{penalty}", penalty=penalty),
)
_COUNTED = tr_later("That is already counted, or the round is over.")
SPENDS = {
    5: Verb("spend-5", tr_later("Spend 5"), stale=_COUNTED, question=tr_later("Who spends 5?")),
    10: Verb("spend-10", tr_later("Spend 10"), stale=_COUNTED, question=tr_later("Who spends 10?")),
}


class InitiativeDice(RolledTotals):
    """Initiative + its own d6s, less wounds."""

    rating = bonus_called(tr_later("Initiative and its dice"), "9+1d6")

    def die(self, fight: Fight) -> Die:
        return _D6

    def throw(self, die: Die, combatant: Combatant) -> tuple[Die, Bonus]:
        """The dice in a bonus take the place of the d6."""
        bonus = combatant.bonus or Bonus()
        if bonus.dice and bonus.dice[0][0] > 0:
            return Die(*bonus.dice[0]), replace(bonus, dice=bonus.dice[1:])
        return die, bonus

    def penalty(self, combatant: Combatant) -> int:
        return -PENALTY.of(combatant)

    def what_is_rolled(self, fight: Fight) -> str:
        return tr("Initiative + its dice.")


class Shadowrun(Order):
    verbs = (ROLL, GO, HOLD, *SPENDS.values())
    traits = (PENALTY, *Order.traits)
    bonus_is = "initiative-and-dice"

    totals: InitiativeDice = field(default_factory=InitiativeDice)
    spends: PressCounter = field(default_factory=PressCounter)
    delaying: list[int] = []  # Ids of those who held through the last pass, and may act early.

    def score(self, combatant: Combatant) -> int | None:
        rank = self.totals.ranks.get(combatant.id)
        return None if rank is None else self._left_of(rank)

    def _left_of(self, rank: Rank) -> int:
        """What is left of a total in this pass."""
        return rank.total - rank.spent - _DROP * self.passes_done

    def open_round(self, step: Step) -> None:
        super().open_round(step)
        self.spends, self.delaying = PressCounter(step.fight.new_id()), []

    def settle(self, step: Step) -> None:
        for combatant in self._rolled(step.fight):
            if (rank := self.totals.ranks[combatant.id]).penalty or PENALTY.key in combatant.traits:
                rank.set_penalty(self.totals.penalty(combatant))
        if turns.is_in_doubt(step) and self.may_call(step):
            turns.withdraw(step)  # An open turn would be kept even if the new score gives none.
        if self.settle_totals(step) and self.may_call(step):
            passes_before = self.passes_done
            self.call_next_or_holder(step)
            if self.passes_done > passes_before:
                self._carry_holds_over(step)

    def _carry_holds_over(self, step: Step) -> None:
        """As a pass opens, a held turn replaces the holder's turn in it, if they have one."""
        fight = step.fight
        holders = [c for c in fight.placed.up if 0 < fight.held.count(c.id) < c.turns_left]
        self.delaying = [c.id for c in holders]
        for holder in holders:
            turns.let_lapse(step, holder)
            step.tell(tr("{name}'s held action takes the place of this pass's.", name=holder.name))

    def _still_delaying(self, fight: Fight) -> list[Combatant]:
        if not self.delaying:
            return []
        return [
            c for c in fight.placed.ready if c.id in self.delaying and c.used == self.passes_done
        ]

    def rescored(self, step: Step, combatant: Combatant, was: Combatant) -> None:
        """Roll any initiative dice gained or lost, and change the score without ending the turn."""
        if combatant.bonus == was.bonus:
            super().rescored(step, combatant, was)
        rank = self.totals.ranks.get(combatant.id)
        # A total from real dice had in it whatever a first bonus now names.
        if rank is None or rank.fixed or (rank.die is None and was.bonus is None):
            return
        now, before = (self.totals.throw(_D6, one)[0] for one in (combatant, was))
        if gained := now.count - before.count:
            rolled = Formula(dice=((gained, now.faces),)).roll(step.dice)
            rank.total, rank.roll_offs, rank.together = rank.total + rolled.total, [], None
            rank.extra += rolled.faces
            step.show(
                tr(
                    "{name} rolls {dice} for the change: {total}.",
                    name=combatant.name,
                    dice=Die(abs(gained), now.faces),
                    total=f"{rolled.total:+}",
                )
            )

    def note_arrivals(self, fight: Fight) -> None:
        """Give everyone, newcomers too, as many passes as their score is good for."""
        # Until the fight has begun, a newcomer can still take the floor from whoever has it.
        under_way = [*fight.held, *(turn.who for turn in fight.placed.floor if fight.begun)]
        for combatant in self._rolled(fight):
            self._allot_passes(combatant, under_way.count(combatant.id))
        self.arrivals.since_last_step(fight)

    def _allot_passes(self, combatant: Combatant, under_way: int) -> None:
        # The passes that are over give no turn, but for any that was carried on from them.
        carried = under_way if under_way and combatant.id in self.arrivals.present else 0
        combatant.used = max(combatant.used, self.passes_done - carried)
        to_come = ceil(self._left_of(self.totals.ranks[combatant.id]) / _DROP)
        by_score = max(0, self.passes_done + to_come) + combatant.turns - 1
        # A turn that has started is played out, whatever becomes of the score.
        combatant.extra = max(by_score, combatant.used + under_way) - combatant.turns

    def _rolled(self, fight: Fight) -> list[Combatant]:
        return [c for c in fight.placed.up if c.id in self.totals.ranks]

    def _spend(self, cost: int, step: Step, combatant: Combatant) -> None:
        rank = self.totals.ranks[combatant.id]
        rank.spent += cost
        self.spends.counted.append(step.actor.id)
        step.tell(
            tr_about(
                combatant,
                "{name} spends {cost}, and has {score} left.",
                "{name} spend {cost}, and have {score} left.",
                cost=cost,
                score=self._left_of(rank),
            )
        )

    def _why_not_spend(self, cost: int, combatant: Combatant) -> str | None:
        score = self._left_of(self.totals.ranks[combatant.id])
        if score >= cost:
            return None
        return tr_about(
            combatant,
            "{name} has {score}, and cannot spend {cost}.",
            "{name} have {score}, and cannot spend {cost}.",
            score=score,
            cost=cost,
        )

    def offers(self, fight: Fight) -> list[Offer]:
        offers = offers_with_hold(fight, also_step_in=self._still_delaying(fight))
        if fight.phase is Phase.ROLLING or not fight.placed.floor:
            return offers
        # When nobody can afford a spend, this saves wording a refusal for each combatant.
        best = max(map(self._left_of, self.totals.ranks.values()), default=0)
        return offers + [
            Offer(
                verb,
                self.spends.moment,
                fight.placed.up if best >= cost else [],
                partial(self._spend, cost),
                objection=partial(self._why_not_spend, cost),
                accepts_earlier=self.spends.accepts_earlier,
                costly=True,
            )
            for cost, verb in SPENDS.items()
        ]

    def why_spent(self, fight: Fight, combatant: Combatant) -> str | None:
        if combatant.status is Status.UP and _has_no_turn(combatant):
            return tr_about(
                combatant,
                "{name} has no score above 0, and so no turn this round.",
                "{name} have no score above 0, and so no turn this round.",
            )
        return super().why_spent(fight, combatant)

    def prompt(self, fight: Fight) -> Prompt:
        if rolling := self.rolling_prompt(fight):
            return rolling
        if fight.placed.up and all(map(_has_no_turn, fight.placed.up)):
            return Prompt(
                tr("Nobody has a score above 0"), tr("GM: /init next opens the next round.")
            )
        if not fight.placed.floor or fight.phase is Phase.ROLLING:
            return turn_prompt(fight)
        which = tr("Pass {number}.", number=self.passes_done + 1)
        return turn_prompt(fight, sentences(which, self.who_is_next(fight)))

    def row(self, fight: Fight, combatant: Combatant, ready: Mark = Mark.READY) -> Row:
        if combatant.used > self.passes_done:
            ready = Mark.SPENT
        elif combatant.id in self.delaying:
            ready = Mark.HOLDING
        row = super().row(fight, combatant, ready)
        if _has_no_turn(combatant):
            row.mark = Mark.SITS_OUT
        if self.passes_done:
            row.dice = ""  # After the first pass, the dice no longer add up to the score.
        return row

    def sections(self, fight: Fight) -> list[Section]:
        title = tr("Pass {number}, highest first", number=self.passes_done + 1)
        return titled(title, self.rows(fight)) + self.unranked(fight)


def _has_no_turn(combatant: Combatant) -> bool:
    return combatant.turns + combatant.extra <= 0


PRESET = Preset(
    name="shadowrun",
    title=tr_later("Shadowrun"),
    summary=tr_later("Highest first; scores drop by 10 a pass, and the fast go again"),
    system=Shadowrun,
    rules=(REROLL.defaulting_to("round"),),
    terms=(Word("init(?:iative)?", "bonus"), Phrase(r"\d{1,2} ?\+ ?\dd6", "bonus", anywhere=True)),
    ordered_by=OrderedBy(
        ("bonus", "fixed"),
        tr_later(
            "No initiative was given for {names}, so it is 1d6 alone. /init edit bonus sets it."
        ),
    ),
    how_to_play=(
        tr_later(
            "**Roll** each round. Your bonus holds your dice, as in `/init roll bonus:9+3d6`."
        ),
        tr_later("The highest goes first. Take your turn, then press **Done**."),
        tr_later("When everyone has gone, scores drop by 10 and those above 0 go again."),
        tr_later("**Spend 5** or **Spend 10** pays for an interrupt action, at any time."),
        tr_later("Wounds (`/init set trait:penalty`) come off at once."),
        HOLD_HELP,
    ),
    demo=Scene(
        tr_later("The milk run"),
        tr_later("Guard x2 +7, Red Samurai +11+2d6"),
        {"Razor": "11+3d6", "Hex": "8+1d6", "Glitch": "9+2d6", "Tank": "6+1d6"},
    ),
)
