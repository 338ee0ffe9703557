"""The rule `in_a_row`, for sides: whether someone with several turns may take two running."""

from collections.abc import Collection
from dataclasses import replace

from bot.engine.base.words import tr_later
from bot.engine.contract.offers import DONE, GO, Offer
from bot.engine.contract.rules import Rule
from bot.engine.mechanics.choosing import Due
from bot.engine.model.fight import Combatant, Fight
from bot.engine.model.wording import tr_about

IN_A_ROW = Rule(
    "in_a_row",
    tr_later("Whether one may take two turns running"),
    "on",
    ("off", "on"),
    help={
        "off": tr_later("Nobody takes two turns in a row while anyone else is left."),
        "on": tr_later("One with several turns may take them in a row."),
    },
)


def without_turns_in_a_row(fight: Fight, due: Due, last: int | None, others_wait: bool) -> Due:
    """The turns in `due`, less any that would be someone's second in a row.

    `last` is the id of whoever acted last, and `others_wait` says whether another side has turns.
    """
    if not others_wait and len(due) == 1:
        return due
    rested = [c for c in due if c.id != last or fight.turn_of(c)]
    return {c: 1 if others_wait else due[c] for c in rested}


def objecting_to_turns_in_a_row(
    offers: list[Offer], held_back: Collection[Combatant]
) -> list[Offer]:
    """The offers, with Done and I'll go saying why they are not for those who are held back."""

    def objection(combatant: Combatant) -> str | None:
        if combatant in held_back:
            return tr_about(
                combatant,
                "{name} has another turn, but not two turns in a row.",
                "{name} have another turn, but not two turns in a row.",
            )
        return None

    return [
        replace(one, objection=objection) if one.verb in (DONE, GO) and not one.objection else one
        for one in offers
    ]
