"""Telling the table why an order that would have stood is rolled again."""

from bot.engine.base.words import tr
from bot.engine.contract.rules import rerolls_each_round
from bot.engine.contract.step import Step


def tell_of_new_roll(step: Step) -> None:
    if not rerolls_each_round(step.fight):
        step.tell(tr("What is rolled has changed, so the order is rolled again."))
