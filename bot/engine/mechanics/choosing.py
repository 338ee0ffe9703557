"""A slot that several may take up, in any order. Done alone takes a turn of it."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from bot.engine.contract.offers import DONE, GO, Aim, Offer, PressCounter
from bot.engine.contract.step import Step
from bot.engine.model.actions import Actor
from bot.engine.model.fight import Combatant, Fight
from bot.engine.model.wording import tr_about

Act = Callable[[Step, Combatant], None]
Due = dict[Combatant, int]  # The turns that each could take.


def done_offer(fight: Fight, takers: Sequence[Combatant], done: PressCounter, finish: Act) -> Offer:
    """`finish` has to `count_press`."""

    def accepts_earlier(moment: str, actor: Actor) -> bool:
        # The GM's Done names nobody, so a stale one might finish the wrong turn.
        return not fight.is_gm(actor) and done.accepts_earlier(moment, actor)

    acting = fight.placed.acting
    # The GM's own go in roster order, so the button can name the next of them.
    one_hand = len(takers) == 1 or all(c.player is None for c in takers)
    named = acting or (takers[0] if takers and one_hand else None)
    among = [acting, *takers] if acting else takers
    return Offer(DONE, done.moment, among, finish, named, accepts_earlier=accepts_earlier)


def count_press(done: PressCounter, combatant: Combatant) -> None:
    done.counted.append(combatant.player)
    if combatant.stand_in is not None:
        done.counted.append(combatant.stand_in)


def tell_of_claim(step: Step, combatant: Combatant) -> None:
    step.tell(tr_about(combatant, "{name} goes.", "{name} go."))


def claim_offers(
    fight: Fight, takers: Sequence[Combatant], moment: object, give_floor: Act
) -> list[Offer]:
    """I'll go, which tells the others whose turn it is."""

    def claim(step: Step, combatant: Combatant) -> None:
        give_floor(step, combatant)
        tell_of_claim(step, combatant)

    return [Offer(GO, moment, takers, claim)] if not fight.placed.floor and len(takers) > 1 else []


def with_one_go(offers: list[Offer]) -> list[Offer]:
    """Claiming, stepping in and cutting in share a button. Who presses decides which it is."""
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
