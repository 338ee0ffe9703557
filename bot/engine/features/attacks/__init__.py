"""Attacks: one step that rolls to hit, deals the damage and tells the table, with what follows."""

from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from bot.engine.base.words import tr
from bot.engine.contract.feature import Command, Feature
from bot.engine.contract.offers import Offer
from bot.engine.contract.posts import Post
from bot.engine.contract.questions import Field
from bot.engine.contract.step import Called, Ending, Hurt, Rest, Step
from bot.engine.features.attack_rules import way_of
from bot.engine.features.attacks.again import AGAIN, again_offers
from bot.engine.features.attacks.amendments import forget_the_lapsed
from bot.engine.features.attacks.answers import AnswerBlow, answer_blow
from bot.engine.features.attacks.command import ATTACK, MakeAttack, make_attack
from bot.engine.features.attacks.concentration_save import KEEP_SPELL, save_offers
from bot.engine.features.attacks.declarations import (
    dodge_fields,
    keep_dodge_pool,
    roll_declared,
)
from bot.engine.features.attacks.effects import add_news
from bot.engine.features.attacks.message import ANSWERS, REPEAT, post_of
from bot.engine.features.attacks.owed_saves import roll_owed_saves
from bot.engine.features.attacks.stored import DECLARED, LATEST, NEWS, VOLLEYS, News, present
from bot.engine.features.hit_points import cure, left, maximum_of
from bot.engine.features.retainers import with_retainers
from bot.engine.features.stats import anyone_attacks
from bot.engine.model.fight import Combatant, Fight, individuals_of
from bot.engine.model.wording import names_of

__all__ = ["Attacks", "MakeAttack"]


_MOST_NOTICES = 3


def _has_hit_protection(fight: Fight) -> bool:
    return (way := way_of(fight)) is not None and way.has_hit_protection


def _waiting(fight: Fight) -> dict[str, list[Combatant]]:
    """Those who have yet to answer a blow, by the heading of its attack."""
    waiting: dict[str, list[Combatant]] = {}
    for volley in VOLLEYS.of(fight):
        if owing := present(fight, (blow.target for blow in volley.blows if blow.is_open)):
            waiting[volley.heading] = [*dict.fromkeys(waiting.get(volley.heading, []) + owing)]
    return waiting


class Attacks(Feature):
    idles_in_plain_fights = True
    commands = (
        Command(
            MakeAttack,
            make_attack,
            ATTACK,
            anyone_attacks,
            in_panel=lambda fight, _: anyone_attacks(fight),
            post_verbs=(REPEAT,),
        ),
        Command(AnswerBlow, answer_blow, post_verbs=ANSWERS),
    )
    verbs = (AGAIN, KEEP_SPELL)
    kept = (VOLLEYS, LATEST, NEWS, DECLARED)

    def turn_started(self, step: Step, combatant: Combatant) -> None:
        if VOLLEYS.of(step.fight):
            roll_owed_saves(step, individuals_of(with_retainers(step.fight, [combatant])))

    def turn_ended(self, step: Step, combatant: Combatant, ending: Ending) -> None:
        if (news := NEWS.of(step.fight)) and ending is not Ending.WITHDRAWN:
            NEWS.put(step.fight, tuple(one for one in news if one.target != combatant.id))

    def round_opened(self, step: Step) -> None:
        DECLARED.put(step.fight, ())

    def is_stable(self, fight: Fight, combatant: Combatant) -> bool:
        return _has_hit_protection(fight)

    def rested(self, step: Step, combatant: Combatant, rest: Rest) -> None:
        if _has_hit_protection(step.fight) and (most := maximum_of(combatant)):
            cure(step, combatant, most - (left(combatant) or 0))

    def before_points_change(self, step: Step, combatants: Sequence[Combatant]) -> None:
        roll_owed_saves(step, combatants)

    def hurt(self, step: Step, combatant: Combatant, hurt: Hurt) -> None:
        is_news = combatant.player and not (combatant.hidden or hurt.is_from_attack)
        if is_news and LATEST.of(step.fight):
            text = tr("{amount} damage", amount=hurt.amount) + "."
            add_news(step.fight, News(combatant.id, 0, text))

    def dodge_fields(self, step: Step, combatant: Combatant) -> list[Field]:
        return dodge_fields(step.fight, combatant)

    def dodge_answered(self, step: Step, combatant: Combatant, answers: Mapping[str, str]) -> None:
        keep_dodge_pool(step.fight, combatant, answers)

    def attack_due(self, step: Step, combatant: Combatant) -> None:
        roll_declared(step, combatant)

    def settled(self, step: Step) -> None:
        if not VOLLEYS.of(step.fight):
            return
        # Where Done alone takes a turn, it starts for whoever is called once another has ended.
        if not step.fight.floor and any(event.turn_of for event in step.report.events):
            called = with_retainers(step.fight, step.called(step.fight))
            roll_owed_saves(step, individuals_of(called))
        forget_the_lapsed(step)

    def fight_ended(self, step: Step) -> None:
        roll_owed_saves(step, step.fight.individuals)
        step.report.for_gms += [
            tr(
                "{attack} was still waiting for {names}, so it did nothing to them. "
                "/init undo reopens the fight.",
                attack=attack,
                names=names_of(owing),
            )
            for attack, owing in [*_waiting(step.fight).items()][-_MOST_NOTICES:]
        ]
        for key, post in step.report.posts.items():  # None of their buttons would work now.
            step.report.posts[key] = replace(post, buttons=[])

    def offers(self, fight: Fight, called: Called) -> list[Offer]:
        return [*save_offers(fight), *again_offers(fight, called)]

    def notices(self, fight: Fight) -> list[str]:
        return [
            "🛡️ " + tr("{attack} is waiting for {names}.", attack=attack, names=names_of(owing))
            for attack, owing in [*_waiting(fight).items()][-_MOST_NOTICES:]
        ]

    def posts(self, fight: Fight) -> list[Post]:
        return [post_of(fight, volley) for volley in VOLLEYS.of(fight)]

    def news_for(self, fight: Fight, combatant: Combatant) -> list[str]:
        return [one.text for one in NEWS.of(fight) if one.target == combatant.id]
