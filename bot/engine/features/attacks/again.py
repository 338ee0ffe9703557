"""Again: the same attack once more, from the board or from under its message."""

from bot.engine.base.refusal import Refusal
from bot.engine.base.words import labelled, tr, tr_later
from bot.engine.contract.offers import Offer, Verb
from bot.engine.contract.step import Called, Step
from bot.engine.features.attacks.attempts import ask_for_way, attempt
from bot.engine.features.attacks.stored import (
    LATEST,
    Latest,
    Plan,
    among_the_standing,
    latest_by,
    latest_of,
    standing_in,
)
from bot.engine.features.retainers import with_retainers
from bot.engine.model.actions import Actor
from bot.engine.model.fight import Combatant, Fight, Phase
from bot.engine.model.wording import names_of

AGAIN = Verb(
    "attack-again",
    tr_later("Again"),
    stale=tr_later("That attack has been made. Press Again once more to repeat it."),
    question=tr_later("Who attacks?"),
    begins=False,
)
_LONGEST_LABEL = 16


def _repeatable(standing: dict[int, Combatant], latest: Latest | None) -> Plan | None:
    """The attack once more, by and at those who are still up."""
    return among_the_standing(standing, latest.plan) if latest and latest.can_repeat else None


def _repeat(step: Step, latest: Latest | None) -> None:
    if (plan := _repeatable(standing_in(step.fight), latest)) is None:
        raise Refusal(tr("That attack cannot be repeated now. Press Attack."))
    attempt(step, ask_for_way(step), plan)


def repeat_posted(step: Step, volley: int | None) -> None:
    _repeat(step, next((one for one in LATEST.of(step.fight) if one.volley == volley), None))


def again_offers(fight: Fight, called: Called) -> list[Offer]:
    """Again, for whoever may act now and whose last target is still up."""
    if not LATEST.of(fight) or fight.phase not in (Phase.ACTING, Phase.DECLARING):
        return []
    latest, standing = latest_by(fight, with_retainers(fight, called(fight))), standing_in(fight)
    firsts = {last.volley: one for one, last in reversed(latest.items()) if last is not None}
    plans = {one: _repeatable(standing, latest[one]) for one in reversed(firsts.values())}
    ready = {one: plan for one, plan in plans.items() if plan}
    if not ready:
        return []

    def is_still_theirs(moment: str, actor: Actor) -> bool:
        """Another's attack since the board was drawn does not spoil the press."""
        own = [volley for volley, one in firsts.items() if fight.owns(actor, one)]
        return moment.isdecimal() and bool(own) and max(own) <= int(moment)

    offer = Offer(
        AGAIN,
        max(firsts),
        [*ready],
        lambda step, one: _repeat(step, latest_of(step.fight, one)),
        accepts_earlier=is_still_theirs if len(latest) > 1 else None,
        costly=len(latest) > 1,
    )
    if len(latest) == 1:
        [plan] = ready.values()
        names = names_of(standing[who] for who in plan.targets)
        what = f"{plan.attack[:_LONGEST_LABEL]} → {names[:_LONGEST_LABEL]}"
        offer.label = labelled(tr(AGAIN.label), what)
    return [offer]
