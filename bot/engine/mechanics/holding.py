"""Hold: stepping aside with a turn kept, to take at will or at the round's end."""

from collections import Counter
from collections.abc import Collection

from bot.engine.base.words import tr_later
from bot.engine.contract import turns
from bot.engine.contract.offers import GO, Offer, Verb, finish_offer
from bot.engine.contract.step import Step
from bot.engine.mechanics.choosing import Act
from bot.engine.model.fight import Combatant, Fight
from bot.engine.model.wording import tr_about

HOLD = Verb("hold", tr_later("Hold"))
HOLD_HELP = tr_later(
    "**Hold** keeps your turn for later: step in with **I'll go**, or go at the round's end."
)


def not_holding(fight: Fight) -> list[Combatant]:
    """Those who have an open or unplayed turn besides any that they are holding."""
    return [c for c in fight.placed.roster if c.turns_left > fight.held.count(c.id)]


def turns_due(fight: Fight) -> dict[int, int]:
    """By combatant id, the turns that the order has still to call: neither held nor open."""
    taken_up = Counter([*fight.held, *(turn.who for turn in fight.placed.floor)])
    return {
        c.id: due for c in fight.placed.roster if (due := c.turns_left - taken_up.get(c.id, 0)) > 0
    }


def first_holder(fight: Fight) -> Combatant | None:
    return fight.find(fight.held[0]) if fight.held else None


def call_holder(step: Step) -> None:
    """Give the floor to whoever has been holding longest, if anyone is."""
    if holder := first_holder(step.fight):
        turns.begin(step, holder, in_order=False)


def step_in(step: Step, combatant: Combatant) -> None:
    turns.begin(step, combatant, in_order=False)
    step.tell(tr_about(combatant, "{name} takes the held turn.", "{name} take the held turn."))


def offers_with_hold(
    fight: Fight,
    *,
    outlasts_round: bool = False,
    also_step_in: Collection[Combatant] = (),
    step_in: Act = step_in,
) -> list[Offer]:
    """The buttons Done, I'll go (for those who are holding) and Hold, as far as each applies.

    Hold needs someone else to wait for, unless a held turn `outlasts_round`.
    """
    offers, acting = finish_offer(fight), fight.placed.acting
    if fight.held or also_step_in:
        waiting = {*fight.held, *(c.id for c in also_step_in)}
        holders = [c for c in fight.placed.roster if c.id in waiting and fight.turn_of(c) is None]
        named = holders[0] if len(holders) == 1 else None
        # A turn's id changes at every hand-over, and a holder may step in at any of them.
        offers.append(Offer(GO, f"r{fight.round}", holders, step_in, named, costly=True))
    if acting is None or not fight.placed.floor[-1].in_order:
        return offers
    if outlasts_round or any(c.turns_left and c is not acting for c in fight.placed.roster):
        offers.append(Offer(HOLD, fight.placed.floor[-1].id, [acting], hold))
    return offers


def hold(step: Step, combatant: Combatant) -> None:
    turns.hold(step, combatant)
    step.tell(tr_about(combatant, "{name} holds.", "{name} hold."))
