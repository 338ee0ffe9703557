"""The buttons for a slot: a run of turns that several combatants may take in any order."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from bot.engine.contract.offers import DONE, GO, Aim, Offer, PressCounter
from bot.engine.contract.step import Step
from bot.engine.model.actions import Actor
from bot.engine.model.fight import Combatant, Fight
from bot.engine.model.wording import tr_about

Act = Callable[[Step, Combatant], None]  # What a button does for one combatant.
Due = dict[Combatant, int]  # How many turns each combatant could take.


def done_offer(fight: Fight, takers: Sequence[Combatant], done: PressCounter, finish: Act) -> Offer:
    """The button Done, for whoever is acting and for `takers`, who need not claim a turn first.

    `finish` ends the turn. It must call `count_press`, so that a double tap counts once.
    """

    def accepts_earlier(moment: str, actor: Actor) -> bool:
        # The GM's Done names nobody, so a stale one might finish the wrong turn.
        return not fight.is_gm(actor) and done.accepts_earlier(moment, actor)

    acting = fight.placed.acting
    # The GM's own go in roster order, so the button can name the next of them.
    is_next_known = len(takers) == 1 or all(c.player is None for c in takers)
    named = acting or (takers[0] if takers and is_next_known else None)
    among = [acting, *takers] if acting else takers
    return Offer(DONE, done.moment, among, finish, named, accepts_earlier=accepts_earlier)


def count_press(done: PressCounter, combatant: Combatant) -> None:
    """Note that this combatant's player and stand-in have had their press of Done."""
    done.counted.append(combatant.player)
    if combatant.stand_in is not None:
        done.counted.append(combatant.stand_in)


def tell_of_claim(step: Step, combatant: Combatant) -> None:
    step.tell(tr_about(combatant, "{name} goes.", "{name} go."))


def claim_offers(
    fight: Fight, takers: Sequence[Combatant], moment: object, give_floor: Act
) -> list[Offer]:
    """The button I'll go, by which one of several `takers` claims the next turn."""

    def claim(step: Step, combatant: Combatant) -> None:
        give_floor(step, combatant)
        tell_of_claim(step, combatant)

    return [Offer(GO, moment, takers, claim)] if not fight.placed.floor and len(takers) > 1 else []


def merge_go_offers(offers: list[Offer]) -> list[Offer]:
    """The offers, with all that are called I'll go merged into one button.

    Claiming a turn, stepping in from Hold and cutting in share it. Who presses decides which it is.
    """
    ways = [offer for offer in offers if offer.verb is GO]
    if len(ways) < 2:
        return offers

    def way_for(combatant: Combatant) -> Offer:
        return next((way for way in ways if combatant in way.among), ways[-1])

    def perform(step: Step, combatant: Combatant) -> None:
        act = way_for(combatant).perform
        assert not isinstance(act, Aim)
        act(step, combatant)

    def objection(combatant: Combatant) -> str | None:
        why_not = way_for(combatant).objection
        return why_not(combatant) if why_not else None

    among = list(dict.fromkeys(c for way in ways for c in way.among))
    go = replace(ways[0], among=among, perform=perform, named=None, objection=objection)
    return [go if one is ways[0] else one for one in offers if one is ways[0] or one.verb is not GO]
