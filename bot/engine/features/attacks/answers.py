"""The buttons under an attack: Save, Soak, Hit or Miss, and Change."""

from collections.abc import Sequence

from bot.engine.base.refusal import Refusal
from bot.engine.base.text import parse_number
from bot.engine.base.words import labelled, tr, tr_later
from bot.engine.contract.posts import post_key
from bot.engine.contract.questions import Field
from bot.engine.contract.step import Step
from bot.engine.features.attack_rules import Result
from bot.engine.features.attacks import message
from bot.engine.features.attacks.amendments import amend
from bot.engine.features.attacks.effects import land
from bot.engine.features.attacks.form import of_its_kind
from bot.engine.features.attacks.message import tell_of, too_late
from bot.engine.features.attacks.owed_saves import roll_owed_saves, saves_owed_in
from bot.engine.features.attacks.stored import VOLLEYS, Volley, open_for_change, present
from bot.engine.features.stats import MAX_POOL, NATURE, NATURES, SOAK, Soak
from bot.engine.model.actions import Press
from bot.engine.model.fight import Combatant
from bot.engine.model.wording import names_of

_NATURES = (tr_later("Mortal"), tr_later("Vampire"), tr_later("Werewolf"))


class AnswerBlow(Press, frozen=True, kw_only=True):
    """A press under an attack's message. `who` is the place of a blow, if it is for one."""

    verb: str = message.AMEND


def answer_blow(step: Step, action: AnswerBlow) -> None:
    key = post_key(action.scope)
    if (volley := next((one for one in VOLLEYS.of(step.fight) if one.id == key), None)) is None:
        raise too_late()
    if action.verb == message.AMEND:
        landed = sorted(n for footing in volley.footings.values() for n in footing.blows)
        settled = [place for place in landed if not volley.blows[place].is_open]
        amend(step, volley, [*_theirs(step, volley, settled)])
    elif action.verb == message.SAVE:
        _save(step, volley)
    elif action.verb == message.SOAK_IT:
        _soak(step, volley)
    else:
        _decide(step, volley, action)


def _theirs(step: Step, volley: Volley, places: Sequence[int]) -> dict[int, Combatant]:
    """The targets of these blows, by place, for whom the presser may answer."""
    targets = {n: one for n in places for one in present(step.fight, [volley.blows[n].target])}
    if not targets:
        raise too_late()
    if not (theirs := {n: one for n, one in targets.items() if step.controls(one)}):
        names = names_of(dict.fromkeys(targets.values()))
        raise Refusal(tr("That is for the GM, or whoever plays {names}.", names=names))
    return theirs


def _save(step: Step, volley: Volley) -> None:
    """A player rolls their own, and the GM all that are left."""
    roll_owed_saves(step, [*_theirs(step, volley, saves_owed_in(volley)).values()])


def _soak(step: Step, volley: Volley) -> None:
    owed = [n for n, blow in enumerate(volley.blows) if blow.result is Result.OWED]
    theirs = _theirs(step, volley, [n for n in owed if n not in saves_owed_in(volley)])
    target = next(iter(theirs.values()))
    if SOAK.of(target) is None:
        _ask_for_soak(step, target)
    volley = open_for_change(step.fight, volley)
    places = [place for place, one in theirs.items() if SOAK.of(one) is not None]
    for place in places:
        volley.blows[place].result = Result.HIT
        volley.footings.pop(volley.blows[place].target, None)
    for place in places:
        land(step, volley, place)
    tell_of(step, volley, [volley.blows[place] for place in places])


def _ask_for_soak(step: Step, target: Combatant) -> None:
    natures = dict(zip(NATURES, map(tr, _NATURES), strict=True))
    hint = tr("Stamina, or 3/1/0 for bashing, lethal and aggravated. Asked once, then remembered.")
    fields = [
        Field("soak", tr("Soak"), hint, example="3"),
        Field("nature", tr("Nature"), default=NATURE.of(target), options=natures),
    ]
    answers = step.ask(labelled(tr("Soak"), target.name), fields)
    pools = [parse_number(n, 0, MAX_POOL, tr("Soak")) for n in answers.get("soak", "").split("/")]
    if len(pools) not in (1, len(Soak._fields)):
        raise Refusal(hint)
    for one in of_its_kind(step.fight, target):
        if SOAK.of(one) is None:
            SOAK.put(one, Soak(*pools))
            NATURE.put(
                one, answers["nature"] if answers.get("nature") in natures else NATURE.of(one)
            )


def _decide(step: Step, volley: Volley, action: AnswerBlow) -> None:
    undecided = [n for n, blow in enumerate(volley.blows) if blow.result is Result.UNDECIDED]
    [(place, target)] = _theirs(step, volley, [n for n in undecided if n == action.who]).items()
    if lands := action.verb == message.LANDS:
        roll_owed_saves(step, [target])
    volley = open_for_change(step.fight, volley)
    blow = volley.blows[place]
    if volley.attacks[blow.attack].save:
        blow.result = Result.FAILED if lands else Result.SAVED
    else:
        blow.result = Result.HIT if lands else Result.MISS
    land(step, volley, place)
    tell_of(step, volley, [blow])
