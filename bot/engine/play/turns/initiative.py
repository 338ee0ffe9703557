"""Rolling for initiative. Someone who has not joined is joined by it."""

import re

from bot.engine.base.refusal import Refusal
from bot.engine.base.text import MAX_TOTAL, fold, plain_signs, quote, within
from bot.engine.base.typed import die_letters, in_english
from bot.engine.base.words import sentences, tr
from bot.engine.contract.lookup import Lookup, Unknown, is_mention
from bot.engine.contract.offers import ROLL, RolledForThem
from bot.engine.contract.questions import Question
from bot.engine.contract.rules import MODIFIER
from bot.engine.contract.scopes import stands
from bot.engine.contract.step import Step
from bot.engine.contract.system import RollRequest
from bot.engine.dice.formula import Bonus
from bot.engine.mechanics.totals.modifiers import read_modifier
from bot.engine.mechanics.totals.shifts import SHIFT
from bot.engine.model.actions import Join, Roll, RollForTheRest
from bot.engine.model.fight import PLAYERS, Combatant, Fight, Phase
from bot.engine.model.wording import names_of, side_title, tr_about
from bot.engine.play.encounter import Encounter
from bot.engine.play.roster.hiding import note_result
from bot.engine.play.roster.joins import enter
from bot.engine.play.turns import followers
from bot.engine.play.turns.reasons import not_now

_DICE = re.compile(r"(?:[/!]r(?:oll)? )?[-+ d0-9]*[0-9](?: ?(?:adv|dis)\w*)?")


def roll(encounter: Encounter, step: Step, action: Roll) -> None:
    fight, system = step.fight, encounter.system
    if not stands(action.scope, fight, fight.round, step.actor):
        raise not_now(encounter, tr(ROLL.stale))
    decimals = system.takes_decimals
    bonus = None if action.bonus is None else Bonus.parse(action.bonus, decimals=decimals)
    if action.result is not None:
        within(action.result, -MAX_TOTAL, MAX_TOTAL, tr("A result"))
    _require_house_rules(fight, action)
    combatants = _whom(encounter, step, action)
    if hidden := [c for c in combatants if c.hidden]:
        if action.result is None or not system.takes_totals:
            raise Refusal(
                tr_about(
                    hidden,
                    "{name} is hidden, and rolls when revealed.",
                    "{name} are hidden, and roll when revealed.",
                )
            )
        added = read_modifier(action.modifier or "").roll(step.dice).total
        note_result(encounter, step, hidden, action.result + added, action.tiebreak)
        if not (combatants := [c for c in combatants if not c.hidden]):
            return
    if action.tiebreak is not None and not system.takes_totals:
        raise Refusal(tr("A tiebreak does nothing in this system."))
    joined = bool(step.report.events)
    named = action.who is not None
    numbers = action.result, action.tiebreak, action.modifier, action.shift
    try:
        followers.roll(step, RollRequest(combatants, named, bonus, *numbers, may_ask=True))
    except Question:
        raise
    except Refusal as refusal:
        # A newcomer is in, even where there is nothing left for them to roll.
        if not joined or action.shift is not None:
            hint = (
                tr("/init next rolls for the rest.")
                if step.by_gm and system.unrolled(fight)
                else ""
            )
            raise not_now(encounter, sentences(str(refusal), hint)) from None
        if step.answers is not None:  # The form comes back, to be put right.
            raise
        if isinstance(refusal, RolledForThem):
            step.report.for_actor.append(str(not_now(encounter, str(refusal))))
        elif action.result is not None:
            step.report.for_actor.append(str(refusal))


def _require_house_rules(fight: Fight, action: Roll) -> None:
    for rule, typed in ((MODIFIER, action.modifier), (SHIFT, action.shift)):
        if typed is not None and not rule.is_on(fight):
            raise Refusal(
                tr(
                    "{rule} is off in this round, so it would do nothing. See /init rules.",
                    rule=rule.name,
                )
            )
    if action.modifier is not None:
        read_modifier(action.modifier)
    others = action.bonus, action.result, action.tiebreak, action.modifier
    if action.shift is not None and any(other is not None for other in others):
        raise Refusal(tr("A shift moves a total that is there already. Give it by itself."))


def _whom(encounter: Encounter, step: Step, action: Roll) -> list[Combatant]:
    fight = step.fight
    mine = [c for c in fight.roster if fight.owns(step.actor, c)]
    newcomer = not mine and not step.by_gm
    if action.who is None:
        joining = Join(scope=action.scope, bonus=action.bonus)
        return [enter(encounter, step, joining)] if newcomer else mine
    # A newcomer called Dragon is not asking to roll for the Adult Red Dragon.
    find = Lookup(step.visible, fight.departed, any_word=not newcomer)
    try:
        found = find.takers(find.several(action.who, sides=True, kinds=True))
    except Unknown:
        typed = str(action.who)
        if _DICE.fullmatch(in_english(plain_signs(fold(typed)), d=die_letters())):
            raise Refusal(
                tr(
                    "{typed} is not a name. Give bonus:+3 for the bot to roll, or result:17 "
                    "for your own dice.",
                    typed=quote(typed),
                )
            ) from None
        if not newcomer or is_mention(typed):
            raise
        name = None if fold(typed) in (fold(PLAYERS), fold(side_title(PLAYERS))) else typed
        return [enter(encounter, step, Join(name=name, bonus=action.bonus))]
    if (side := find.side(action.who)) is not None:
        if newcomer and any(map(fight.is_played, found)):
            return [enter(encounter, step, Join(side=side, bonus=action.bonus))]
        # A side's result fills in those who lack one, and replaces totals only if none do.
        if step.by_gm:
            found = [c for c in found if c in encounter.system.unrolled(fight)] or found
    if not (allowed := found if step.by_gm else [c for c in found if c in mine]):
        whom = side_title(side) if side else names_of(found)
        raise Refusal(
            tr("You cannot roll for {whom}. Leave out who to roll for yourself.", whom=whom)
        )
    return allowed


def roll_for_the_rest(encounter: Encounter, step: Step, action: RollForTheRest) -> None:
    fight = step.fight
    step.require_gm(tr("Only the GM can roll for others."))
    if fight.phase is not Phase.ROLLING or not stands(action.scope, fight, fight.round, step.actor):
        raise not_now(encounter, tr(ROLL.stale))
    try:
        followers.roll(step, RollRequest(fight.up))
    except Question:
        raise
    except Refusal as refusal:
        raise not_now(encounter, str(refusal)) from None
