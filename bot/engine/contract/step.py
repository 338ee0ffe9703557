"""A step: one action being applied to a copy of the fight, and the listeners that hear it."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from enum import Enum, StrEnum, auto
from hashlib import sha256
from typing import TYPE_CHECKING, ClassVar, NamedTuple, TypeVar

from bot.engine.base.names import listing
from bot.engine.base.refusal import Refusal
from bot.engine.base.words import sentences, tr
from bot.engine.contract.lookup import Lookup
from bot.engine.contract.questions import Choice, Field, Form, answers_to
from bot.engine.contract.report import Report
from bot.engine.contract.state import Secrets
from bot.engine.contract.traits import AnyTrait
from bot.engine.dice.cup import Dice
from bot.engine.model.actions import Action, Actor, Several
from bot.engine.model.events import Event, EventKind, naming
from bot.engine.model.fight import Combatant, Fight, Phase
from bot.engine.model.party import NO_PARTY, Party
from bot.engine.model.wording import name_of, tr_about

if TYPE_CHECKING:
    from bot.engine.contract.system import System

BOT = Actor(0, "The bot")

Called = Callable[[Fight], list[Combatant]]


class Ending(Enum):
    PLAYED = auto()
    LOST = auto()  # They went down or left, or the round was forfeited.
    WITHDRAWN = auto()  # The order changed before they acted, and they will be called again.


class Rest(StrEnum):
    SHORT = "short"
    LONG = "long"


class Hurt(NamedTuple):
    """Damage that a combatant has taken."""

    amount: int
    is_public: bool  # Otherwise the table must not learn the amount.
    seeming: int = 0  # The amount as the table is told it, which may leave out a resistance.
    past_zero: int = 0  # How much of it was left once their hit points had reached 0.
    was_at_zero: bool = False
    is_critical: bool = False
    is_from_attack: bool = False
    is_recount: bool = False  # It replaces damage whose concentration save is already dealt with.


class Points(NamedTuple):
    """How one of a combatant's counters stands."""

    name: str
    left: int
    most: int


class Listener:
    """Hooks for what happens in a fight, in any system. Each turn starts once and ends once."""

    traits: ClassVar[tuple[AnyTrait, ...]] = ()
    # Whether a fight that `is_plain` gives it nothing to do as play moves on, or as the board is
    # drawn. It is then not asked, which spares a table that wants only turns.
    idles_in_plain_fights: ClassVar[bool] = False

    def turn_started(self, step: "Step", combatant: Combatant) -> None:
        pass

    def turn_ended(self, step: "Step", combatant: Combatant, ending: Ending) -> None:
        pass

    def round_opened(self, step: "Step") -> None:
        pass

    def rested(self, step: "Step", combatant: Combatant, rest: Rest) -> None:
        """Hear that a combatant has rested. The caller tells the table."""

    def before_points_change(self, step: "Step", combatants: Sequence[Combatant]) -> None:
        """Hear that someone is about to change these combatants' hit points by hand."""

    def hurt(self, step: "Step", combatant: Combatant, hurt: Hurt) -> None:
        pass

    def dodge_fields(self, step: "Step", combatant: Combatant) -> list[Field]:
        """What has to be asked before this combatant can dodge."""
        return []

    def dodge_answered(
        self, step: "Step", combatant: Combatant, answers: Mapping[str, str]
    ) -> None:
        """Hear the answers to `dodge_fields`, whether or not the dodge goes ahead."""

    def attack_due(self, step: "Step", combatant: Combatant) -> None:
        """Hear that the attack which a combatant declared is to be rolled now."""

    def points(self, step: "Step", combatant: Combatant, name: str) -> Points | None:
        """The combatant's counter of this name, in English or in the table's language."""
        return None

    def spend(self, step: "Step", combatant: Combatant, name: str, amount: int) -> None:
        """Take points off that counter if they have it, or refuse if it has too few."""

    def settled(self, step: "Step") -> None:
        """Hear that the step is over, and that the system has called whoever is next."""

    def fight_ended(self, step: "Step") -> None:
        pass

    def is_beaten(self, combatant: Combatant) -> bool:
        """Whether a combatant who is up is defeated all the same, as at 0 hit points."""
        return False

    def is_stable(self, fight: Fight, combatant: Combatant) -> bool:
        """Whether a combatant who is beaten is out of danger, so that a rest restores them."""
        return False


AnyListener = TypeVar("AnyListener", bound=Listener)


def at_work(listeners: Sequence[AnyListener], fight: Fight) -> Sequence[AnyListener]:
    """Those of the listeners that are not idle in this fight."""
    return (
        [one for one in listeners if not one.idles_in_plain_fights] if fight.is_plain else listeners
    )


@dataclass
class Step:
    fight: Fight
    system: "System"
    actor: Actor
    dice: Dice
    answers: Mapping[str, str] | None = None
    hidden: Sequence[Combatant] = ()  # Hidden combatants. Nothing public may depend on them.
    secrets: Secrets = field(default_factory=dict)  # The GM's. Nothing public may depend on them.
    listeners: Sequence[Listener] = ()
    party: Party = NO_PARTY  # The party as it is to be stored with this step.
    choices: Mapping[str, str] = field(default_factory=dict)
    report: Report = field(default_factory=Report)
    # Carries out one of the core's actions as a part of this step, such as a join or an edit.
    perform: Callable[[Action], None] = field(init=False)
    # Set by whoever takes someone down, as that may happen after the next turn has been called.
    someone_fell: bool = False
    has_answered_rule: bool = False  # See `answer_rule`.
    # Whether the bot is skipping an idle player, whose turn is spent but not played.
    unattended: bool = False

    # Only the module `turns` sets these.
    # The ids of those who finished a turn, whose followers act next.
    finished: list[int] = field(default_factory=list)
    call_in_doubt: bool = False  # The order has changed, so whoever is called may not be first.

    @property
    def by_gm(self) -> bool:
        return self.actor is BOT or self.fight.is_gm(self.actor)

    def controls(self, combatant: Combatant) -> bool:
        """Whether the actor may act for a combatant: a player for their own, a GM for anyone."""
        return self.by_gm or self.fight.owns(self.actor, combatant)

    def is_beaten(self, combatant: Combatant) -> bool:
        """Whether a combatant is up only to make death saves or the like."""
        return any(listener.is_beaten(combatant) for listener in self.listeners)

    def points(self, combatant: Combatant, name: str) -> Points | None:
        """The combatant's counter of this name, if they keep one."""
        return next(
            filter(None, (one.points(self, combatant, name) for one in self.listeners)), None
        )

    def spend(self, combatant: Combatant, name: str, amount: int = 1) -> None:
        """Take points off the combatant's counter of this name, if they keep one."""
        for listener in self.listeners:
            listener.spend(self, combatant, name, amount)

    def answer_rule(self, name: str, value: str) -> None:
        """Set a house rule that the table is asked for once. It lasts, whoever has answered."""
        self.fight.rules, self.has_answered_rule = {**self.fight.rules, name: value}, True
        self.tell(tr("House rule: {rule} is {value}.", rule=name, value=value))

    def called(self, fight: Fight) -> list[Combatant]:
        """The combatants whom the table is waiting for."""
        follower = fight.acting_follower
        return [follower] if follower else self.system.called(fight)

    @contextmanager
    def as_bot(self) -> Iterator[None]:
        """Act as the bot, with a GM's rights, for part of someone else's step."""
        actor, self.actor = self.actor, BOT
        try:
            yield
        finally:
            self.actor = actor

    @property
    def visible(self) -> list[Combatant]:
        """The combatants whom the actor may know of: a GM also sees the hidden."""
        return [*self.fight.roster, *(self.hidden if self.by_gm else ())]

    @property
    def turn_listeners(self) -> Sequence[Listener]:
        """The listeners that are to hear of turns, rounds and the end of this step."""
        return (
            self.listeners if self.hidden or self.secrets else at_work(self.listeners, self.fight)
        )

    @property
    def find(self) -> Lookup:
        is_party = self.fight.phase is Phase.BETWEEN_FIGHTS
        return Lookup(self.visible, self.fight.departed, is_party=is_party)

    def find_unfallen(self, who: Several, *, sides: bool = False) -> list[Combatant]:
        """Find the individuals named, leaving out the fallen of a whole side, kind or group."""
        named, passed_over = self.find.sparing_the_fallen(who, sides=sides)
        note = tr_about(
            passed_over,
            "{name} is down, and is left out unless you name them.",
            "{name} are down, and are left out unless you name them.",
        )
        if not named:
            raise Refusal(note)
        if passed_over:
            self.report.for_receipt.append(note)
        return named

    def tell(self, text: str, kind: EventKind = EventKind.PLAIN) -> None:
        self.report.events.append(Event(self.fight.round, text, kind=kind))

    def tell_by_name(self, line: Callable[[str], str]) -> None:
        """Tell the table a line that names the actor. `line` words it for any name, for erasure."""
        self.report.events.append(
            naming(self.fight.round, self.actor.id, name_of(self.actor), line)
        )

    def show(self, text: str) -> None:
        """Tell the table of a die or a card. Players cannot undo the step to fish for better."""
        self.tell(text, EventKind.CHANCE)

    def draw(self, text: str) -> None:
        """Tell the table of a card or a token drawn. An undo does not repeat what it was."""
        self.tell(text, EventKind.DRAW)

    def tell_of(self, combatant: Combatant, text: str) -> None:
        if combatant.hidden:
            self.report.secret_changes.append(text)
        else:
            self.tell(text)

    def tell_apart(
        self, combatants: Sequence[Combatant], line: Callable[[list[Combatant]], str]
    ) -> None:
        """Tell the table a line about the visible combatants, and the GM one about the hidden."""
        for hidden in (False, True):
            if group := [c for c in combatants if c.hidden is hidden]:
                self.tell_of(group[0], line(group))

    def file_text(self, text: str) -> str:
        """Store a long text, and return its key. The text lasts as long as the key is kept."""
        key = sha256(text.encode()).hexdigest()[:16]
        self.report.texts[key] = text
        return key

    def one_of(self, combatants: Sequence[Combatant], prompt: str) -> Combatant:
        if len(combatants) > 1:
            raise Choice(prompt, {c.id: c.name for c in combatants})
        return combatants[0]

    def ask(self, title: str, fields: Sequence[Field]) -> Mapping[str, str]:
        """Return a form's answers or, if it has not been filled in yet, raise the form."""
        return answers_to(Form(title, fields), self.answers)

    def choose(self, name: str, prompt: str, options: Mapping[str, str]) -> str:
        """Return the value picked from a few buttons or, if none was yet, raise the choice."""
        if (chosen := self.choices.get(name)) is None or chosen not in options:
            raise Choice(prompt, options, name, as_buttons=True)
        return chosen

    def require_gm(self, refusal: str) -> None:
        require_gm(self.fight, self.actor, refusal)

    def require_owner(self, combatant: Combatant) -> None:
        if self.controls(combatant):
            return
        no = tr_about(combatant, "{name} is not your character.", "{name} are not your characters.")
        ask = tr("Ask the GM.") if combatant.player is None else tr("Ask their player or the GM.")
        raise Refusal(sentences(no, ask))

    def refuse_stand_in(self, combatant: Combatant, refusal: str) -> None:
        if combatant.stand_in == self.actor.id and not self.by_gm:
            raise Refusal(
                sentences(refusal, tr("Ask {name}'s player or the GM.", name=combatant.name))
            )


def require_gm(fight: Fight, actor: Actor, refusal: str) -> None:
    """Refuse anyone but a GM. `refusal` says what only a GM can do, and whom to ask is added."""
    if fight.is_gm(actor):
        return
    if fight.gms:
        raise Refusal(
            sentences(refusal, tr("Ask {names}.", names=listing(fight.gms.values(), "or")))
        )
    if fight.phase is Phase.BETWEEN_FIGHTS:
        raise Refusal(
            sentences(refusal, tr("The party has none yet. /init start makes you its GM."))
        )
    raise Refusal(sentences(refusal, tr("This fight has none yet. Press GM to run it.")))
