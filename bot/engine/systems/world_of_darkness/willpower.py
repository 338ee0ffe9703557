"""The Willpower check, which a World of Darkness character makes to change a declared action."""

from collections.abc import Mapping

from bot.engine.base.refusal import Refusal
from bot.engine.base.text import parse_number
from bot.engine.base.words import tr, tr_later
from bot.engine.contract.pool_game import WILLPOWER_COUNTER
from bot.engine.contract.questions import Field
from bot.engine.contract.rules import Rule, Topic, number_from
from bot.engine.contract.step import Step
from bot.engine.contract.traits import Trait, number
from bot.engine.dice.cup import Cup
from bot.engine.dice.pools import EASIEST, HARDEST, Pool
from bot.engine.model.fight import Combatant, Status
from bot.engine.model.wording import tr_about

MAX_WILLPOWER = 10
WILLPOWER: Trait[int | None] = Trait(
    "willpower", tr_later("Permanent Willpower"), None, number(1, MAX_WILLPOWER), secret=True
)
DIFFICULTY = Rule(
    "difficulty",
    tr_later("What a Willpower die must reach"),
    "6",
    other=number_from(EASIEST, HARDEST, "difficulty"),
    examples=("5", "6", "7", "8"),
    topic=Topic.TRACKING,
)

_WAYS = {
    "roll": tr_later("Roll it for me"),
    "spend": tr_later("Spend a Willpower point"),
    "passed": tr_later("We rolled: it succeeded"),
    "failed": tr_later("We rolled: it failed"),
}


_SUCCESS = tr_later("{name}'s Willpower: {dice} against {difficulty}, a success.")
_FAILURE = tr_later("{name}'s Willpower: {dice} against {difficulty}, a failure.")
_BOTCH = tr_later("{name}'s Willpower: {dice} against {difficulty}, a botch.")


_WITHOUT_DICE = tr_later("{name}'s Willpower against {difficulty}: {verdict}.")


def _rating(step: Step, combatant: Combatant) -> int | None:
    points = step.points(combatant.individuals[0], WILLPOWER_COUNTER)
    return min(points.most, MAX_WILLPOWER) if points else WILLPOWER.of(combatant)


def fields(step: Step, combatant: Combatant) -> list[Field]:
    way = Field(
        "check",
        tr("Willpower check"),
        default="roll",
        required=False,
        options={way: tr(label) for way, label in _WAYS.items()},
    )
    if _rating(step, combatant) is not None:
        return [way]
    hint = tr("1 to 10, if the bot is to roll. Asked once, then remembered.")
    return [way, Field("willpower", tr("Permanent Willpower"), hint, required=False, example="5")]


def check(step: Step, combatant: Combatant, answers: Mapping[str, str]) -> bool:
    """Make the check as the filled-in form says, and tell the table."""
    if typed := answers.get("willpower"):
        WILLPOWER.put(combatant, parse_number(typed, 1, MAX_WILLPOWER, tr("Willpower")))
    way = answers.get("check") or "roll"
    if way == "spend":
        step.tell(
            tr_about(
                combatant, "{name} spends a Willpower point.", "{name} spend a Willpower point."
            )
        )
        for one in combatant.individuals:
            if one.status is Status.UP:
                step.spend(one, WILLPOWER_COUNTER)
        return True
    if way in ("passed", "failed"):
        step.tell(
            tr("{name} passed the Willpower check at the table.", name=combatant.name)
            if way == "passed"
            else tr("{name} failed the Willpower check at the table.", name=combatant.name)
        )
        return way == "passed"
    if (pool := _rating(step, combatant)) is None:
        raise Refusal(
            tr("To roll the check, give {name}'s permanent Willpower.", name=combatant.name)
        )
    difficulty = DIFFICULTY.number(step.fight)
    verdict, faces = Pool(pool, difficulty).roll(Cup(step.dice))
    told = _SUCCESS if verdict.successes else _BOTCH if verdict.is_botch else _FAILURE
    dice = " ".join(str(face.number) for face in faces)
    if combatant.player is None:  # The number of dice is the GM's secret.
        told = _WITHOUT_DICE
    step.show(tr(told, name=combatant.name, dice=dice, difficulty=difficulty, verdict=verdict))
    return verdict.successes > 0
