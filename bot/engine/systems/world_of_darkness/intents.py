"""Declared actions, changing them, dodges and splits."""

from collections.abc import Collection

from msgspec import Struct, field

from bot.engine.base.text import MAX_TURNS, parse_number, parse_text
from bot.engine.base.words import labelled, tr, tr_count, tr_later
from bot.engine.contract.offers import Offer, PressCounter, Verb, why_spent
from bot.engine.contract.questions import Field
from bot.engine.contract.rows import Row
from bot.engine.contract.rules import Rule
from bot.engine.contract.step import Step
from bot.engine.model.fight import Combatant, Fight, Phase, Status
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


_PAID_FROM = (tr_later("Blood"), tr_later("Rage"))  # The names of counters.


def _is_among(taker: Combatant, individuals: Collection[int]) -> bool:
    return any(one.id in individuals and one.status is Status.UP for one in taker.individuals)


class Intent(Struct, omit_defaults=True):
    """The action that a combatant means to take."""

    text: str = ""  # Empty when it was only said aloud.
    # The id of the declaration or interruption that last held them to it. Once set, a change takes
    # a Willpower check.
    bound_at: int = 0
    checked_at: int = 0  # The `bound_at` of their last check, as each allows only one.
    rolled: bool = False
    targets: tuple[int, ...] = ()  # If it is an attack that the bot is to roll, whom it is at.

    @property
    def awaits_dice(self) -> bool:
        return bool(self.targets) and not self.rolled


class Intents(Struct):
    """One round's intents, by combatant id."""

    of: dict[int, Intent] = {}
    dodges: PressCounter = field(default_factory=PressCounter)
    dodged: list[int] = []
    dodging: list[int] = []  # Those whose dodge has yet to meet a declared attack.
    split: list[int] = []
    shares: dict[int, int] = {}  # Into how many actions each of those has split.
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

    def may_change(self, combatant: Combatant) -> bool:
        return self._why_no_check(combatant) is None

    def who_may_dodge(self, fight: Fight, attacker: Combatant) -> list[Combatant]:
        """The targets of this combatant's declared attack who could still dodge it."""
        if not (intent := self.get(attacker)).awaits_dice:
            return []
        return [
            one
            for one in fight.placed.ready
            if _is_among(one, intent.targets) and one.id not in self.dodging
            if self._why_no_dodge(one) is None
        ]

    def drop_pointless_attacks(self, step: Step) -> None:
        """An attacker whose targets have all fallen or left chooses again, with no check."""
        fight = step.fight
        for who, intent in self.of.items():
            takers = filter(None, map(fight.taker_of, intent.targets))
            if intent.awaits_dice and not any(_is_among(one, intent.targets) for one in takers):
                intent.text, intent.targets = "", ()
                if attacker := fight.find(who):
                    step.tell(
                        tr("{name}'s target is gone, so they may choose again.", name=attacker.name)
                    )
        aimed_at = [who for one in self.of.values() if one.awaits_dice for who in one.targets]
        if self.dodging and fight.phase is not Phase.DECLARING:
            self.dodging = [
                c.id for c in fight.placed.up if c.id in self.dodging and _is_among(c, aimed_at)
            ]

    def offers(
        self, fight: Fight, ready: list[Combatant], *, change_is_due: bool = False
    ) -> list[Offer]:
        """With `change_is_due`, Change action is on the board if whoever is acting may try it."""
        acting = fight.placed.acting
        dodgers = self.who_may_dodge(fight, acting) if acting else []
        offers = [
            Offer(
                DODGE,
                self.dodges.moment,
                ready,
                self._dodge,
                named=dodgers[0] if len(dodgers) == 1 else None,
                seldom=False if dodgers else None,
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
                seldom=not (acting and self.may_change(acting) and change_is_due),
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
        payer = combatant.individuals[0]
        pools = {name: points for name in _PAID_FROM if (points := step.points(payer, name))}
        prices = {name: f"{one.name} {one.left}/{one.most}" for name, one in pools.items()}
        pay = Field(
            "pay", tr("Pay a point each from"), None, next(iter(prices), None), False, prices
        )
        title = tr("Extra actions: {name}", name=combatant.name)
        answers = step.ask(title, [how_many, pay] if pools else [how_many])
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
        if answers.get("pay") in pools and extra > had:
            for one in combatant.individuals:
                if one.status is Status.UP:
                    step.spend(one, answers["pay"], extra - had)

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
                "{name} has had their one Willpower check.",
                "{name} have had their one Willpower check.",
            )
        return None

    def how_to_change(self, combatant: Combatant) -> str:
        return self._why_no_check(combatant) or tr("Change action takes a Willpower check.")

    def _check(self, step: Step, combatant: Combatant, title: str, *fields: Field) -> bool:
        answers = step.ask(
            labelled(title, combatant.name), [*fields, *willpower.fields(step, combatant)]
        )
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
            "action",
            tr("New action"),
            tr("Or leave it empty, and say it or press Attack."),
            required=False,
        )
        if self._check(step, combatant, tr("Change action"), action):
            self.of[combatant.id].text, self.of[combatant.id].targets = text, ()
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
        if any(one.awaits_dice and _is_among(combatant, one.targets) for one in self.of.values()):
            for listener in step.listeners:
                listener.dodging(step, combatant)
        self.dodging.append(combatant.id)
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
        self.shares[combatant.id] = actions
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
