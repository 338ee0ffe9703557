"""`/init hp` and the Damage form: whom a change is for, and what it means."""

from collections.abc import Sequence

from msgspec.structs import replace

from bot.engine.base.refusal import Refusal
from bot.engine.base.words import tr, tr_later
from bot.engine.contract.carrying import AS_HARM
from bot.engine.contract.offers import Verb
from bot.engine.contract.picking import picked, some_of, whom_fields, whom_picked
from bot.engine.contract.questions import MAX_FIELDS, Field
from bot.engine.contract.step import Step
from bot.engine.contract.traits import Trait
from bot.engine.features.hit_points.amounts import Change, Kind, how_to_write
from bot.engine.features.hit_points.armour import ARMOUR_CLASS
from bot.engine.features.hit_points.changes import change_points
from bot.engine.features.hit_points.points import LOST, MOST
from bot.engine.features.hit_points.visibility import exact, shown_in
from bot.engine.model.actions import Press, Who
from bot.engine.model.fight import Combatant
from bot.engine.model.wording import names_of

DAMAGE = Verb("damage", tr_later("Damage"))

# The latest rolls whose totals a combatant has taken, by the ids of their messages.
ROLLS_TAKEN: Trait[tuple[int, ...]] = Trait(
    "rolls-taken", "", (), None, personal=True, carrying=AS_HARM, shape=tuple[int, ...]
)
_ROLLS_REMEMBERED = 8
_HALF = "half"


class ChangeHp(Press, frozen=True, kw_only=True):
    between_fights = True

    verb: str = DAMAGE.key
    change: str = ""  # With no `who`, this is the form's default amount.
    half: str | None = None  # Those of `who` who saved, and take half.
    roll: int | None = None  # The id of the `/roll` message whose total this is.


def change_hp(step: Step, action: ChangeHp) -> None:
    if action.who is None:
        targets, change, halved = _filled_in(step, action.change)
    else:
        targets, change, halved = _typed(step, action.who, action)
    if action.roll is not None:
        _take_roll(step, targets, action.roll)
    change_points(step, targets, change, halved)


Request = tuple[list[Combatant], Change, list[Combatant]]  # For whom, what, and who takes half.


def _typed(step: Step, who: Who, action: ChangeHp) -> Request:
    change = Change.parse(action.change, Kind.SET if action.half is None else Kind.HURT)
    targets = step.find_unfallen(who)
    halved = [] if action.half is None else step.find.several(action.half)
    if halved and (strays := set(halved).difference(step.find.several(who))):
        names = names_of(one for one in halved if one in strays)
        raise Refusal(tr("Half is for some of who. Add {names} to who.", names=names))
    if change.is_bare and change.amount.most and not halved:
        change = replace(change, kind=_kind_meant(step, targets, change))
    return targets, change, halved


def _kind_meant(step: Step, targets: Sequence[Combatant], change: Change) -> Kind:
    """Decide whether a number with no sign hurts, heals or sets, by asking if need be.

    It sets without asking if no target has hit points yet and the actor may set them all.
    """
    may_set = all(map(step.controls, targets))
    is_first = all(MOST.of(one) is None and not LOST.of(one) for one in targets)
    if may_set and is_first and not step.system.pool_game:
        return Kind.SET
    options = {
        Kind.HURT.name: tr("Hurt by {amount}", amount=change.amount),
        Kind.HEAL.name: tr("Heal by {amount}", amount=change.amount),
    }
    if may_set:
        options[Kind.SET.name] = tr("Set hit points to {amount}", amount=change.amount)
    prompt = tr(
        "What does {amount} do to {names}? Next time, write -{amount}, +{amount} or ={amount}.",
        amount=change.amount,
        names=names_of(targets),
    )
    return Kind[step.choose("kind", prompt, options)]


def _filled_in(step: Step, amount: str) -> Request:
    shown = shown_in(step.fight)

    def about(combatant: Combatant) -> str:
        if not step.by_gm:
            return shown(combatant)
        facts = [str(ARMOUR_CLASS.of(combatant) or ""), exact(combatant)]
        return " · ".join(filter(None, facts))

    whom = whom_fields(about, (MAX_FIELDS - 1) // 2, step.visible)
    how = (
        tr("2 is lethal, and +1 heals. Also: 2 bashing, 2 aggravated, full.")
        if step.system.pool_game
        else how_to_write(Kind.HURT)
    )
    how_much = Field("amount", tr("How much"), how, amount or None, example="7")
    bare = Kind.HEAL if amount.startswith("+") else Kind.HURT
    if bare is Kind.HEAL:
        answers = step.ask(tr("Heal"), [*whom, replace(how_much, hint=None)])
    elif step.system.pool_game:  # Nobody saves for half here.
        answers = step.ask(tr("Damage"), [*whom, how_much])
    else:  # Both picks are optional, so that those who saved are picked only once.
        optional = [replace(field, required=False) for field in whom]
        half = some_of(whom, _HALF, tr("Half for those who saved"))
        answers = step.ask(tr("Damage"), [*optional, how_much, *half])
    change = Change.parse(answers.get("amount", ""), bare)
    halved = step.find_unfallen(saved) if (saved := picked(answers, _HALF)) else []
    in_full = whom_picked(step, answers, or_none=bool(halved))
    return [*dict.fromkeys(in_full + halved)], change, halved


def _take_roll(step: Step, targets: Sequence[Combatant], roll: int) -> None:
    """Record that the targets took this roll's total. Ask first if any of them already has."""
    if again := [one for one in targets if roll in ROLLS_TAKEN.of(one)]:
        prompt = tr("That roll has already been used on {names}.", names=names_of(again))
        step.choose("twice", prompt, {"yes": tr("Use it again")})
    for one in targets:
        ROLLS_TAKEN.put(one, (*ROLLS_TAKEN.of(one), roll)[-_ROLLS_REMEMBERED:])
    step.report.result = [one for one in targets if not one.hidden]
