"""What each combatant means to do this round, and whether they are held to it."""

from msgspec import Struct, field

from bot.engine.base.text import parse_text
from bot.engine.base.words import tr, tr_later
from bot.engine.contract.offers import PressCounter, Verb
from bot.engine.contract.questions import Field
from bot.engine.contract.rows import Row
from bot.engine.contract.step import Step
from bot.engine.model.fight import Combatant, Status
from bot.engine.model.wording import tr_about

DECLARE = Verb("declare", tr_later("Declare"), question=tr_later("Who declares?"))
ROUND_IS_OVER = tr_later("That round is over.")


class Intent(Struct, omit_defaults=True):
    """The action that a combatant means to take."""

    text: str = ""  # Empty when it was only said aloud.
    bound_at: int = 0  # The id of the declaration or interruption that last held them to it.
    checked_at: int = 0  # The `bound_at` of their last check, as each allows only one.
    freed_at: int = 0  # The `bound_at` that stopped holding them when their target was gone.
    rolled: bool = False
    targets: tuple[int, ...] = ()  # If it is an attack that the bot is to roll, whom it is at.

    @property
    def is_binding(self) -> bool:
        """Whether a change takes a Willpower check."""
        return self.bound_at > self.freed_at

    @property
    def awaits_dice(self) -> bool:
        return bool(self.targets) and not self.rolled

    def is_aimed_at(self, taker: Combatant) -> bool:
        """Whether this combatant, or a member of this group, is a target and is still up."""
        return any(one.id in self.targets and one.status is Status.UP for one in taker.individuals)


class Intents(Struct):
    """One round's intents, dodges and added actions, by combatant id."""

    of: dict[int, Intent] = {}
    dodges: PressCounter = field(default_factory=PressCounter)
    dodged: list[int] = []
    dodging: list[int] = []  # Once for each dodge that has yet to meet an attack.
    split: list[int] = []
    shares: dict[int, int] = {}  # Into how many actions each of those has split.
    extra: dict[int, int] = {}  # Extra actions from Celerity, Rage and the like.
    paid: dict[int, int] = {}  # How many of those were paid for from a counter.

    def get(self, combatant: Combatant) -> Intent:
        return self.of.get(combatant.id) or Intent()

    def declare(self, step: Step, combatant: Combatant) -> None:
        hint = tr("A few words, kept on the board.")
        answers = step.ask(
            tr("Declare: {name}", name=combatant.name),
            [Field("action", tr("Action"), hint, example=tr("draw blades"))],
        )
        text = parse_text(answers.get("action", ""), tr("An action"))
        self.record(step, combatant, text)

    def record(
        self, step: Step, combatant: Combatant, text: str, targets: tuple[int, ...] = ()
    ) -> None:
        intent = self.of.setdefault(combatant.id, Intent())
        intent.text, intent.targets = text, targets
        step.tell(
            tr_about(combatant, "{name} declares “{text}”.", "{name} declare “{text}”.", text=text)
            if text
            else tr_about(combatant, "{name} declares.", "{name} declare.")
        )

    def annotate(self, row: Row, combatant: Combatant) -> Row:
        if (intent := self.of.get(combatant.id)) is not None:
            row.action = intent.text
            if intent.rolled:
                row.tags.append(tr("dice rolled"))
        if combatant.id in self.dodged:
            row.tags.append(tr("dodged"))
        return row
