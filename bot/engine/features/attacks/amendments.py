"""Change…: giving a settled blow another result, for as long as that is allowed."""

import operator
from collections.abc import Sequence

from msgspec.structs import replace

from bot.engine.base.refusal import Refusal
from bot.engine.base.words import tr, tr_later
from bot.engine.contract.questions import MAX_OPTIONS, Field
from bot.engine.contract.step import Step
from bot.engine.features.attack_rules import WAYS, Result
from bot.engine.features.attacks.effects import change_blow
from bot.engine.features.attacks.message import blow_text, tell_of, too_late
from bot.engine.features.attacks.stored import VOLLEYS, Blow, Volley, open_for_change
from bot.engine.features.hit_points import condition_of

_MOST_VOLLEYS = 30  # Only a table that never answers Hit or Miss comes near this.
_HALVED = "halved"
_FOR_A_HIT = {
    Result.MISS: tr_later("It missed"),
    Result.HIT: tr_later("It hit"),
    Result.CRITICAL: tr_later("It was a critical hit"),
    _HALVED: tr_later("It is halved"),
}
_FOR_A_SAVE = {
    Result.SAVED: tr_later("It was saved against"),
    Result.FAILED: tr_later("The save failed"),
    Result.AVOIDED: tr_later("It missed"),
    _HALVED: tr_later("It is halved"),
}
_AS_A_SAVE = {Result.MISS: Result.AVOIDED, Result.HIT: Result.FAILED}


def amend(step: Step, volley: Volley, places: Sequence[int]) -> None:
    """Ask which of the blows at these places is to change, and how, and change it."""
    # Where there are more than a menu holds, those that did something are the ones to change.
    places = sorted(sorted(places, key=lambda n: not volley.blows[n].effect)[:MAX_OPTIONS])
    blows = {str(place): blow_text(volley, volley.blows[place]) for place in places}
    only = next(iter(blows)) if len(blows) == 1 else None
    fields = [
        Field("blow", tr("Which blow"), default=only, options=blows),
        Field("result", tr("What happened"), options=_options(volley, places)),
    ]
    answers = step.ask(volley.heading, fields)
    place, said = answers.get("blow", only or ""), answers.get("result", "")
    if place not in blows or said not in _FOR_A_HIT | _FOR_A_SAVE:
        raise too_late()

    volley = open_for_change(step.fight, volley)
    blow = volley.blows[int(place)]
    if objection := _objection(volley, blow, said):
        raise Refusal(objection)
    result = _result_of(volley, blow, said)
    change_blow(step, volley, int(place), result, is_halved=said == _HALVED)
    tell_of(step, volley, [blow])


def _options(volley: Volley, places: Sequence[int]) -> dict[str, str]:
    """Whatever would change at least one of these blows."""
    blows = [volley.blows[place] for place in places]
    options: dict[str, str] = {}
    for said, label in (_FOR_A_HIT | _FOR_A_SAVE).items():
        if tr(label) not in options.values() and any(
            said in _sayable(volley, blow) and not _objection(volley, blow, said) for blow in blows
        ):
            options[said] = tr(label)
    return options


def _sayable(volley: Volley, blow: Blow) -> set[str]:
    """All that can be said of this kind of blow."""
    attack = volley.attacks[blow.attack]
    sayable = {*(_FOR_A_SAVE if attack.save else _FOR_A_HIT)}
    can_be_critical = attack.damage and not attack.pool and WAYS[volley.way].has_criticals
    return sayable if can_be_critical else sayable - {Result.CRITICAL}


def _result_of(volley: Volley, blow: Blow, said: str) -> Result:
    if said == _HALVED:
        return blow.result
    result = Result(said)
    return _AS_A_SAVE.get(result, result) if volley.attacks[blow.attack].save else result


def _objection(volley: Volley, blow: Blow, said: str) -> str:
    """Why this cannot be said of the blow. Empty if it can."""
    result = _result_of(volley, blow, said)
    if result is not blow.result and result not in _sayable(volley, blow):
        return tr("That cannot happen to this blow. Pick another.")
    if (result, said == _HALVED) == (blow.result, blow.is_halved):
        return tr("Nothing has changed.")
    if said == _HALVED and not blow.effect:
        return tr("That blow did no damage to halve.")
    return ""


def forget_the_lapsed(step: Step) -> None:
    """A blow can be changed until its target next changes, or the round after its own ends."""
    fight, kept = step.fight, []
    by_id = {one.id: one for one in fight.individuals}
    for volley in (volleys := VOLLEYS.of(fight)):
        footings = {
            who: footing
            for who, footing in volley.footings.items()
            if fight.round <= volley.round + 1
            and who in by_id
            and footing.after == condition_of(step, by_id[who])
        }
        is_open = any(blow.is_open and blow.target in by_id for blow in volley.blows)
        # The newest stays a while, so that an undo can find its message.
        if footings or is_open or volley.id in step.report.posts:
            is_same = len(footings) == len(volley.footings)
            kept.append(volley if is_same else replace(volley, footings=footings))
    if len(kept) < len(volleys) or any(map(operator.is_not, kept, volleys)):
        VOLLEYS.put(fight, tuple(kept[-_MOST_VOLLEYS:]))
