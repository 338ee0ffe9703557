"""No dice: whoever finishes names who goes next."""

from bot.engine.base.names import listing
from bot.engine.base.words import tr, tr_later
from bot.engine.contract import turns
from bot.engine.contract.offers import (
    DONE,
    GO,
    Aim,
    Aimed,
    Offer,
    Tone,
    Verb,
    finish_offer,
    why_spent,
)
from bot.engine.contract.preset import Preset, Scene
from bot.engine.contract.rows import Prompt, Section, by_side, turn_prompt
from bot.engine.contract.rules import Clash, Rule
from bot.engine.contract.step import Step
from bot.engine.contract.system import System
from bot.engine.mechanics.choosing import tell_of_claim
from bot.engine.model.fight import Combatant, Fight
from bot.engine.model.wording import tr_about

NAME = Verb(
    "name-next",
    tr_later("Name who goes"),
    Tone.MAIN,
    stale=tr_later("Someone has been named already."),
)
LAST = Rule(
    "last",
    tr_later("Whom the last to act may name"),
    "anyone",
    ("anyone", "others"),
    help={
        "anyone": tr_later(
            "The last to act picks who opens the next round, and may pick themselves."
        ),
        "others": tr_later("The last to act picks someone else to open the next round."),
    },
    applies=lambda rules: rules["again"] == "off",
)
AGAIN = Rule(
    "again",
    tr_later("Whether one may be named again in a round"),
    "off",
    ("off", "on"),
    waits=True,
    clashes=(Clash(("on",), LAST.name, ("others",), tr_later("Nobody is ever the last to act.")),),
    help={
        "on": tr_later(
            "Anyone may be named again and again. Only the GM's `/init round` opens a round."
        )
    },
)


class Popcorn(System):
    verbs = (GO, NAME)
    has_order = False

    named: int | None = None  # The id of whoever was named, until they are given the floor.

    def is_open_ended(self, fight: Fight) -> bool:
        return AGAIN.is_on(fight)

    def round_is_over(self, fight: Fight) -> bool:
        return not (fight.placed.ready or AGAIN.is_on(fight))

    def settle(self, step: Step) -> None:
        fight = step.fight
        if fight.placed.floor or not (ready := fight.placed.ready):
            return
        following = [c for c in ready if c.id == self.named] or ready
        self.named = None
        if fight.begun and len(following) == 1:
            turns.begin(step, following[0], in_order=True)

    def offers(self, fight: Fight) -> list[Offer]:
        if len(fight.placed.floor) > 1:  # Whoever was suspended is next.
            return finish_offer(fight)
        if (acting := fight.placed.acting) is not None:
            question, among = _choice_of(fight, acting)
            aim = _aim(fight, question, among, acting, self._hand_over)
            return [Offer(DONE, fight.placed.floor[0].id, [acting], aim, acting)]
        if not (ready := fight.placed.ready):
            return []
        moment = f"{fight.round}-{len(fight.played)}"
        last = fight.find(fight.played[-1]) if fight.played else None
        aim = _aim(fight, tr("GM: who goes?"), ready, last, lambda step, _, one: _go(step, one))
        offers = [Offer(NAME, moment, ready, aim, gm_only=True, asks_who=False)]
        return offers if fight.begun else [*offers, Offer(GO, moment, ready, _go)]

    def _hand_over(self, step: Step, combatant: Combatant, following: Combatant) -> None:
        turns.finish(step, combatant)
        self.named = following.id

    def prompt(self, fight: Fight) -> Prompt:
        if len(fight.placed.floor) == 1 and (acting := fight.placed.acting) is not None:
            question, among = _choice_of(fight, acting)
            names = listing((c.name for c in among), "or")
            detail = f"{question} {names}." if len(among) > 1 else tr("Next: {names}.", names=names)
            return turn_prompt(fight, detail)
        if fight.placed.floor or not fight.placed.ready:
            return turn_prompt(fight)
        if fight.begun:
            return Prompt(tr("Waiting for the GM to name who goes"))
        return Prompt(tr("Anyone may open the fight"), tr("Press I'll go."))

    def sections(self, fight: Fight) -> list[Section]:
        return by_side(fight, () if fight.begun else fight.placed.ready)


def _choice_of(fight: Fight, acting: Combatant) -> tuple[str, list[Combatant]]:
    """The question put to the one acting, and those whom they may name."""
    ready = fight.placed.ready
    if AGAIN.is_on(fight):
        return tr("Who goes next?"), ready
    if len(ready) > 1 or acting.turns_left > 1:
        return tr("Who goes next?"), [c for c in ready if c is not acting] or [acting]
    allowed = [c for c in fight.placed.up if c is not acting or LAST.of(fight) == "anyone"]
    return tr("Who opens round {round}?", round=fight.round + 1), allowed or [acting]


def _aim(
    fight: Fight, question: str, among: list[Combatant], after: Combatant | None, perform: Aimed
) -> Aim:
    """The menu of who goes next. For a plain `/init next`, it picks a foe of `after`."""

    def why_not(target: Combatant) -> str:
        if target is after and target is fight.placed.acting:
            return tr_about(
                target, "{name} has to name someone else.", "{name} have to name someone else."
            )
        return why_spent(fight, target) or tr("{name} cannot be named now.", name=target.name)

    foes = [c for c in among if after is not None and c.side != after.side]
    if AGAIN.is_on(fight):  # The GM's plain `/init next` must come round to everyone.
        foes = sorted(foes or among, key=lambda c: c.used)
    foe = next(iter(foes), None)
    return Aim(question, among, perform, why_not, default=foe, on_board=True)


def _go(step: Step, combatant: Combatant) -> None:
    turns.begin(step, combatant, in_order=True)
    tell_of_claim(step, combatant)


PRESET = Preset(
    name="popcorn",
    title=tr_later("Popcorn"),
    summary=tr_later("No dice: whoever finishes names who is next"),
    system=Popcorn,
    rules=(LAST, AGAIN),
    how_to_play=(
        tr_later("Anyone opens the fight with **I'll go**."),
        tr_later(
            "Take your turn, then pick who goes next, friend or foe. With one left, press **Done**."
        ),
        LAST,
        AGAIN,
        tr_later("If the one acting goes down, the GM names the next."),
    ),
    demo=Scene(tr_later("Rooftop chase"), tr_later("Thug x2, Mastermind")),
)
