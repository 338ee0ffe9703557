"""Declared actions, changing them, dodges and splits."""

from msgspec import Struct, field

from bot.engine.base.text import MAX_TURNS, parse_number, parse_text
from bot.engine.base.words import labelled, tr, tr_count, tr_later
from bot.engine.contract.offers import Offer, PressCounter, Verb, why_spent
from bot.engine.contract.questions import Field
from bot.engine.contract.rows import Row
from bot.engine.contract.rules import Rule
from bot.engine.contract.step import Step
from bot.engine.model.fight import Combatant, Fight
from bot.engine.model.wording import tr_about
from bot.engine.systems.world_of_darkness import willpower

SPLIT_POOLS = Rule(
    "split_pools", tr_later("Split a turn into several actions"), "off", ("off", "on")
)

DECLARE = Verb("declare", tr_later("Declare"), question=tr_later("Who declares?"))
_NO_SPLITS = tr_later("Splitting is off at this table. /init rules split_pools turns it on.")
_OVER = tr_later("That round is over.")
DODGE = Verb(
    "dodge",
    tr_later("Dodge"),
    stale=tr_later("That dodge is already counted, or its round is over."),
    question=tr_later("Who dodges?"),
)
CHANGE = Verb(
    "change",
    tr_later("Change action"),
    stale=_OVER,
    question=tr_later("Who changes action?"),
    seldom=True,
)
SPLIT = Verb("split", tr_later("Split"), stale=_OVER, question=tr_later("Who splits?"), seldom=True)
EXTRA = Verb(
    "extra",
    tr_later("Extra actions"),
    stale=_OVER,
    question=tr_later("Who takes them?"),
    seldom=True,
    begins=False,
)


class Intent(Struct, omit_defaults=True):
    """The action that a combatant means to take."""

    text: str = ""  # Empty when it was only said aloud.
    # The id of the declaration or interruption that last held them to it. Once set, a change takes
    # a Willpower check.
    bound_at: int = 0
    checked_at: int = 0  # The `bound_at` of their last check, as each allows only one.
    rolled: bool = False


class Intents(Struct):
    """One round's intents, by combatant id."""

    of: dict[int, Intent] = {}
    dodges: PressCounter = field(default_factory=PressCounter)
    dodged: list[int] = []
    split: list[int] = []
    extra: dict[int, int] = {}  # From Celerity, Rage and the like.

    def get(self, combatant: Combatant) -> Intent:
        return self.of.get(combatant.id) or Intent()

    def declare(self, step: Step, combatant: Combatant) -> None:
        hint = tr("A few words, kept on the board.")
        answers = step.ask(
            tr("Declare: {name}", name=combatant.name),
            [Field("action", tr("Action"), hint, example=tr("draw blades"))],
        )
        text = parse_text(answers.get("action", ""), tr("An action"))
        self.of.setdefault(combatant.id, Intent()).text = text
        step.tell(
            tr_about(combatant, "{name} declares “{text}”.", "{name} declare “{text}”.", text=text)
            if text
            else tr_about(combatant, "{name} declares.", "{name} declare.")
        )

    def offers(self, fight: Fight, ready: list[Combatant]) -> list[Offer]:
        offers = [
            Offer(
                DODGE,
                self.dodges.moment,
                ready,
                self._dodge,
                objection=self._why_no_dodge,
                accepts_earlier=self.dodges.accepts_earlier,
                costly=True,
            ),
            Offer(
                CHANGE,
                fight.round,
                [c for c in ready if c.id in self.of],
                self._change,
                objection=lambda c: why_spent(fight, c) or self._why_no_check(c),
                costly=True,
            ),
        ]
        if SPLIT_POOLS.is_on(fight):
            split = Offer(
                SPLIT, fight.round, ready, self._split, objection=self._why_no_split, costly=True
            )
        else:
            split = Offer(SPLIT, fight.round, (), self._split, objection=lambda _: tr(_NO_SPLITS))
        quick = [c for c in fight.placed.up if not c.late]
        return [*offers, split, Offer(EXTRA, fight.round, quick, self._take_extra)]

    def _take_extra(self, step: Step, combatant: Combatant) -> None:
        """Ask how many extra actions a combatant takes. A second answer replaces the first."""
        had = self.extra.get(combatant.id, 0)
        most = max(1, MAX_TURNS - combatant.turns - combatant.extra + had)
        options = {str(number): str(number) for number in range(0 if had else 1, most + 1)}
        how_many = Field(
            "extra", tr("How many"), tr("For this round only."), str(had or 1), True, options
        )
        answers = step.ask(tr("Extra actions: {name}", name=combatant.name), [how_many])
        extra = parse_number(answers.get("extra", ""), 0, most, tr("Extra actions"))
        combatant.extra += extra - had
        self.extra[combatant.id] = extra
        actions = tr_count("{count} extra action", "{count} extra actions", extra)
        step.tell(
            tr_about(
                combatant,
                "{name} takes {actions} this round.",
                "{name} take {actions} this round.",
                actions=actions,
            )
        )

    def _why_no_check(self, combatant: Combatant) -> str | None:
        intent = self.get(combatant)
        if intent.rolled:
            return tr("Too late: {name}'s dice are already rolled.", name=combatant.name)
        if not intent.bound_at:
            return tr(
                "Nothing holds {name} to an action yet, so no check is needed.", name=combatant.name
            )
        if intent.checked_at == intent.bound_at:
            return tr_about(
                combatant,
                "{name} has had their Willpower check. The action stands.",
                "{name} have had their Willpower check. The action stands.",
            )
        return None

    def how_to_change(self, combatant: Combatant) -> str:
        return self._why_no_check(combatant) or tr("Change action, under More, takes a check.")

    def _check(self, step: Step, combatant: Combatant, title: str, *fields: Field) -> bool:
        answers = step.ask(labelled(title, combatant.name), [*fields, *willpower.fields(combatant)])
        intent = self.of[combatant.id]
        intent.checked_at = intent.bound_at
        passed = willpower.check(step, combatant, answers)
        if not passed:
            step.tell(
                tr("The action stands: “{text}”.", text=intent.text)
                if intent.text
                else tr("The action stands.")
            )
        return passed

    def _change(self, step: Step, combatant: Combatant) -> None:
        text = parse_text((step.answers or {}).get("action", ""), tr("An action"))
        action = Field(
            "action", tr("New action"), tr("Or leave it empty, and say it."), required=False
        )
        if self._check(step, combatant, tr("Change action"), action):
            self.of[combatant.id].text = text
            step.tell(
                tr("New action: “{text}”.", text=text)
                if text
                else tr_about(combatant, "{name} changes action.", "{name} change action.")
            )

    def _dodge_is_a_change(self, combatant: Combatant) -> bool:
        intent = self.get(combatant)
        return combatant.turns_left == 1 and bool(intent.bound_at or intent.rolled)

    def _why_no_dodge(self, combatant: Combatant) -> str | None:
        if not combatant.turns_left:
            return tr_about(
                combatant,
                "{name} has no action left to dodge with.",
                "{name} have no action left to dodge with.",
            )
        return self._why_no_check(combatant) if self._dodge_is_a_change(combatant) else None

    def _dodge(self, step: Step, combatant: Combatant) -> None:
        if self._dodge_is_a_change(combatant) and not self._check(step, combatant, tr("Dodge")):
            return
        # A dodge spends the round's last action, so one with a spare still acts in this pass.
        combatant.extra -= 1
        self.dodges.counted.append(step.actor.id)
        self.dodged.append(combatant.id)
        step.tell(tr_about(combatant, "{name} dodges.", "{name} dodge."))

    def _why_no_split(self, combatant: Combatant) -> str | None:
        intent = self.get(combatant)
        if combatant.id in self.split:
            return tr_about(
                combatant,
                "{name} has already split this round.",
                "{name} have already split this round.",
            )
        if combatant.used:
            return tr_about(
                combatant,
                "Too late: {name} has to split before acting.",
                "Too late: {name} have to split before acting.",
            )
        if not combatant.turns_left:
            return tr_about(
                combatant,
                "{name} has no action left to split.",
                "{name} have no action left to split.",
            )
        if intent.rolled:
            return tr("Too late: {name}'s dice are already rolled.", name=combatant.name)
        if intent.bound_at:
            return tr_about(
                combatant,
                "Too late: {name} is already held to an action.",
                "Too late: {name} are already held to an action.",
            )
        if combatant.turns >= MAX_TURNS:
            return tr_about(
                combatant,
                "{name} already has the most actions there can be: {most}.",
                "{name} already have the most actions there can be: {most}.",
                most=MAX_TURNS,
            )
        return None

    def _split(self, step: Step, combatant: Combatant) -> None:
        how_many = Field(
            "actions", tr("Into how many actions?"), tr("For this round only."), default="2"
        )
        answers = step.ask(tr("Split: {name}", name=combatant.name), [how_many])
        most = MAX_TURNS - combatant.turns + 1
        actions = parse_number(answers.get("actions") or "2", 2, most, tr("A split"))
        combatant.extra += actions - 1
        self.split.append(combatant.id)
        step.tell(
            tr_about(
                combatant,
                "{name} splits into {actions} actions.",
                "{name} split into {actions} actions.",
                actions=actions,
            )
        )

    def annotate(self, row: Row, combatant: Combatant) -> Row:
        if (intent := self.of.get(combatant.id)) is not None:
            row.action = intent.text
            if intent.rolled:
                row.tags.append(tr("dice rolled"))
        if combatant.id in self.dodged:
            row.tags.append(tr("dodged"))
        return row
