"""The rule `cut_in`: taking a turn out of order, or giving one up to react."""

from collections.abc import Callable, Sequence

from bot.engine.base.words import tr_later
from bot.engine.contract import turns
from bot.engine.contract.offers import GO, Objection, Offer, PressCounter, Verb
from bot.engine.contract.rules import Rule
from bot.engine.contract.step import Step
from bot.engine.model.fight import Combatant, Fight, Phase
from bot.engine.model.wording import tr_about

CUT_IN = Rule(
    "cut_in",
    tr_later("Who may act out of order"),
    "off",
    ("off", "turn", "react"),
    waits=True,
    help={
        "turn": tr_later(
            "Between turns, **I'll go** takes your turn now, but not twice running while a foe "
            "has one."
        ),
        "react": tr_later("**React** at any time, for your last turn of the round."),
    },
)
REACT = Verb(
    "react",
    tr_later("React"),
    stale=tr_later("That reaction is already counted, or its round is over."),
    question=tr_later("Who reacts?"),
)


def may_cut_in(fight: Fight) -> bool:
    return CUT_IN.of(fight) == "turn" and fight.phase is Phase.ACTING


def cut_in_offer(
    fight: Fight,
    among: Sequence[Combatant],
    objection: Objection = lambda _: None,
    then: Callable[[], None] = lambda: None,
) -> Offer:
    """The button I'll go, by which one of `among` acts out of order. `then` runs afterwards."""

    def why_not(combatant: Combatant) -> str | None:
        went_last = fight.played[-1:] == [combatant.id] and combatant.turns_left
        if went_last and any(c.side != combatant.side for c in fight.placed.ready):
            return tr_about(
                combatant,
                "{name} has just acted, and cannot go twice running while a foe has a turn.",
                "{name} have just acted, and cannot go twice running while a foe has a turn.",
            )
        return objection(combatant)

    def cut_in(step: Step, combatant: Combatant) -> None:
        turns.begin(step, combatant, in_order=False)
        step.tell(tr_about(combatant, "{name} cuts in.", "{name} cut in."))
        then()

    return Offer(GO, f"r{fight.round}", among, cut_in, objection=why_not, costly=True)


def react_offers(fight: Fight, reacted: list[int | None]) -> list[Offer]:
    """The button React, if the rule allows it.

    `reacted` lists the users who have pressed it this round, so that a double tap spends one turn.
    """
    if CUT_IN.of(fight) != "react" or fight.phase is not Phase.ACTING:
        return []

    def react(step: Step, combatant: Combatant) -> None:
        combatant.extra -= 1
        reacted.append(step.actor.id)
        step.tell(
            tr_about(
                combatant,
                "{name} reacts, and gives up a turn.",
                "{name} react, and give up a turn.",
            )
        )

    presses = PressCounter(fight.round, reacted)
    earlier = presses.accepts_earlier
    return [
        Offer(
            REACT, presses.moment, fight.placed.ready, react, accepts_earlier=earlier, costly=True
        )
    ]
