"""No dice: the bonus is the initiative, highest first."""

import re
from collections.abc import Sequence

from msgspec import field

from bot.engine.base.refusal import Refusal
from bot.engine.base.text import fold, plain_signs, quote, within
from bot.engine.base.words import sentences, tr, tr_later
from bot.engine.contract import turns
from bot.engine.contract.offers import Offer, Verb
from bot.engine.contract.preset import OrderedBy, Preset, Scene
from bot.engine.contract.questions import Field
from bot.engine.contract.rows import Mark, Prompt, Row
from bot.engine.contract.step import Step
from bot.engine.contract.system import RollRequest
from bot.engine.dice.formula import MAX_BONUS, Bonus
from bot.engine.lists import Word
from bot.engine.mechanics.holding import HOLD_HELP
from bot.engine.mechanics.house_rules.ties import ties_rule
from bot.engine.mechanics.totals.directions import ORDER
from bot.engine.mechanics.totals.house_ruled import HouseRuledOrder, order_rules
from bot.engine.mechanics.totals.order import Order
from bot.engine.mechanics.totals.source import Standing, Totals
from bot.engine.mechanics.totals.traits import FIXED, TIEBREAK, set_tiebreak
from bot.engine.model.fight import Combatant, Fight, Phase
from bot.engine.model.wording import names_of, tr_about

SCORE = Verb(
    "score",
    tr_later("Set DEX or Speed"),
    stale=tr_later("That has been set already."),
    begins=False,
)
DIVIDE = Verb(
    "divide",
    tr_later("Divide by 100"),
    stale=tr_later("Those numbers have been divided already."),
    begins=False,
)
# A GURPS Speed goes in quarters, and some tables have stored theirs in hundredths: 575 for 5.75.
_IN_HUNDREDTHS = range(200, 1000, 25)
_FASTEST_SPEED = 20


class Scores(Totals):
    """Each combatant's own number is their total."""

    def standings(self, fight: Fight) -> dict[int, Standing]:
        # Those who have left keep a place, as the round may have come as far as theirs.
        return {c.id: _standing(c) for c in fight.known}

    def score(self, combatant: Combatant) -> float:
        return _score(combatant)

    def settle(self, step: Step, order: Order) -> bool:
        if not step.fight.begun and len(step.fight.placed.roster) < 2:
            turns.await_company(step)
            return False
        turns.open_play(step.fight)
        return True

    def joined(self, step: Step, combatant: Combatant) -> None:
        if _lacks_score(combatant):
            _ask(step, combatant)

    def roll(self, step: Step, request: RollRequest, order: Order) -> None:
        """Nothing is rolled here, so `/init roll` sets a number, or asks for one."""
        typed = (request.result, request.bonus, request.tiebreak) != (None, None, None)
        meant = [c for c in request.combatants if typed or (_lacks_score(c) and not request.named)]
        if not meant:
            raise Refusal(tr("There is nothing to roll: the bonus is the initiative."))
        if not request.named:
            meant = [step.one_of(meant, tr("Whose DEX or Speed is that?"))]
        if not typed:
            _ask(step, *meant)
        elif request.result is not None:
            total = within(request.result, -MAX_BONUS, MAX_BONUS, tr("An initiative"))
            _set_score(step, meant, Bonus(total))
            for combatant in meant:
                order.forget_moves(combatant)
        elif request.bonus is not None:
            _set_score(step, meant, request.bonus)
        if request.tiebreak is not None:
            set_tiebreak(step, meant, request.tiebreak)


class Static(HouseRuledOrder):
    verbs = (*HouseRuledOrder.verbs, SCORE, DIVIDE)
    players_may_set = (FIXED,)
    opens_in = Phase.GATHERING
    bonus_is = "score"
    takes_decimals = True

    totals: Scores = field(default_factory=Scores)

    def offers(self, fight: Fight) -> list[Offer]:
        # The party may have come from a system that never asked.
        lacking = [c for c in fight.placed.up if c.player is not None and _lacks_score(c)]
        score = Offer(SCORE, fight.round, lacking, _ask, objection=_why_not_asked)
        stored = _in_hundredths(fight)
        divide = Offer(DIVIDE, fight.round, stored[:1], _divide, gm_only=True, asks_who=False)
        return [*super().offers(fight), score, divide] if self.called(fight) else []

    def prompt(self, fight: Fight) -> Prompt:
        if fight.phase is Phase.GATHERING and fight.placed.up and not fight.placed.floor:
            return Prompt(tr("Waiting for a second combatant"), tr("Players: Join. GM: /init add."))
        prompt = super().prompt(fight)
        if not (stored := _in_hundredths(fight)):
            return prompt
        hint = tr(
            "GM: if {number} means a Speed of {speed}, press Divide by 100.",
            number=stored[0].modifier,
            speed=Bonus.of_hundredths(stored[0].modifier).number,
        )
        return Prompt(prompt.title, sentences(prompt.detail, hint))

    def row(self, fight: Fight, combatant: Combatant, ready: Mark = Mark.READY) -> Row:
        row = super().row(fight, combatant, ready)
        if combatant.player and _lacks_score(combatant):
            row.score = "?"
        if combatant.bonus is not None and FIXED.of(combatant) is not None:
            row.tags.append(tr("this fight"))
        if tiebreak := TIEBREAK.of(combatant):
            row.tags.append(tr("tiebreak {tiebreak}", tiebreak=tiebreak))
        return row


def _score(combatant: Combatant) -> float:
    fixed = FIXED.of(combatant)
    return (combatant.bonus or Bonus()).number if fixed is None else fixed


def _in_hundredths(fight: Fight) -> list[Combatant]:
    """Those whose number looks like a Speed times 100, if another's looks like a plain Speed."""
    stored = [c for c in fight.placed.roster if c.bonus and c.bonus.number in _IN_HUNDREDTHS]
    meets_speed = stored and any(0 < c.modifier < _FASTEST_SPEED for c in fight.placed.roster)
    return stored if meets_speed else []


def _divide(step: Step, _: Combatant) -> None:
    stored = _in_hundredths(step.fight)
    for combatant in stored:
        combatant.bonus = Bonus.of_hundredths(combatant.modifier)
        for member in combatant.members:
            member.bonus = combatant.bonus
    turns.note_new_place(step)
    step.tell(tr("Divided by 100: {names}.", names=names_of(stored)))


def _standing(combatant: Combatant) -> Standing:
    """With no dice to roll off, a tie goes to a player, and then to whoever came first."""
    return _score(combatant), TIEBREAK.of(combatant), combatant.player is not None, 0, -combatant.id


def _lacks_score(combatant: Combatant) -> bool:
    return combatant.bonus is None and FIXED.of(combatant) is None


def _why_not_asked(combatant: Combatant) -> str | None:
    if _lacks_score(combatant):
        return None
    return tr_about(
        combatant,
        "{name} has {score}. /init edit bonus changes that.",
        "{name} have {score}. /init edit bonus changes that.",
        score=_score(combatant),
    )


def _ask(step: Step, combatant: Combatant) -> None:
    hint = sentences(tr("Such as 55 or 5.75."), tr("Asked once, then remembered."))
    answers = step.ask(tr("DEX or Speed"), [Field("score", combatant.name, hint, example="55")])
    typed = answers.get("score", "")
    if not re.fullmatch(r"[-+]?[0-9]{1,3}([.,][0-9]{1,2})?", plain_signs(fold(typed))):
        raise Refusal(
            tr(
                "DEX or Speed is a number up to {most} with up to two decimals, not {typed}.",
                most=MAX_BONUS,
                typed=quote(typed),
            )
        )
    _set_score(step, [combatant], Bonus.parse(typed, decimals=True))


def _set_score(step: Step, combatants: Sequence[Combatant], bonus: Bonus) -> None:
    if changed := [c for c in combatants if c.player and c.bonus not in (None, bonus)]:
        step.report.for_actor.append(
            tr(
                "That is {name}'s number for good. For this fight only, as with a readied gun, "
                "undo and use /init edit who:{name} fixed:{number}.",
                name=changed[0].name,
                number=bonus.flat,
            )
        )
    for combatant in combatants:
        combatant.bonus = bonus
        FIXED.put(combatant, None)
    turns.note_new_place(step)
    step.tell(tr("{names}: initiative {flat}.", names=names_of(combatants), flat=bonus.number))


def _basic_speed(speed: str) -> str | None:
    """The number, if it is a GURPS Speed and no speed in feet: below 10, or with decimals."""
    return speed if re.fullmatch(r"\d|\d\d?[.,]\d\d?", speed) else None


PRESET = Preset(
    name="static",
    title=tr_later("Static order"),
    summary=tr_later("No dice: highest DEX or Speed first"),
    system=Static,
    terms=(
        Word("init(?:iative)?", "bonus"),
        Word("dex(?:terity)?", "bonus", implies=lambda dex: dex if dex.isdecimal() else None),
        Word(
            "basic speed",
            "bonus",
            implies=lambda speed: speed if speed.isdecimal() else _basic_speed(speed),
        ),
        Word("speed", "bonus", implies=_basic_speed),
    ),
    ordered_by=OrderedBy(
        ("bonus", FIXED.key),
        tr_later(
            "No DEX or Speed was given for {names}, so it counts as 0. /init edit bonus sets it."
        ),
    ),
    rules=order_rules(ties_rule(tr_later("A tie goes to a player, then to whoever came first."))),
    how_to_play=(
        tr_later(
            "No dice. **Join** asks once for your DEX or Speed. `/init edit bonus:` changes it."
        ),
        tr_later("The GM gives monsters theirs with a sign: `Ghoul x2 +65`."),
        ORDER,
        tr_later("Take your turn, then press **Done**."),
        tr_later(
            "For a readied gun, `/init edit fixed:110` changes your number for this fight only."
        ),
        HOLD_HELP,
    ),
    demo=Scene(
        tr_later("The cellar"),
        tr_later("Cultist x2 +50, Ghoul +65"),
        {"Agnes": "70", "Basil": "45", "Clara": "60", "Dmitri": "55"},
    ),
)
