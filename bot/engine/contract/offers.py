"""Offers: what can be pressed now. The board draws them and the engine accepts only them."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import Enum, auto

from msgspec import Struct

from bot.engine.base.refusal import Refusal
from bot.engine.base.words import sentences, tr, tr_later
from bot.engine.contract import turns
from bot.engine.contract.step import Step
from bot.engine.model.actions import Actor
from bot.engine.model.fight import Combatant, Fight, Status
from bot.engine.model.wording import tr_about


class Tone(Enum):
    ONWARD = auto()  # Finishes a turn.
    MAIN = auto()
    URGENT = auto()
    PLAIN = auto()


@dataclass(frozen=True, eq=False)
class Verb:
    """A kind of button, such as Done. Each is declared once, and is equal only to itself."""

    key: str  # Part of the ids of posted buttons, so it must never change.
    label: str
    tone: Tone = Tone.PLAIN
    stale: str = tr_later("That turn is already over.")
    question: str = tr_later("For whom?")
    begins: bool = True  # Whether it counts as taking up the fight's first turn.
    seldom: bool = False  # Whether it is always behind More, however much room the board has.


JOIN = Verb("join", tr_later("Join"), begins=False)
ROLL = Verb("roll", tr_later("Roll"), Tone.MAIN, stale=tr_later("That roll is over."), begins=False)
DONE = Verb("done", tr_later("Done"), Tone.ONWARD, question=tr_later("Who went?"))
GO = Verb("go", tr_later("I'll go"), Tone.MAIN, question=tr_later("Who goes?"))
UNDO = Verb(
    "undo", tr_later("Undo"), stale=tr_later("Something has happened since that Undo was drawn.")
)
GM = Verb("gm", tr_later("GM"))
MORE = Verb("more", tr_later("More"))
END = Verb("end", tr_later("End fight"), Tone.MAIN)

ADD_MONSTERS = Verb("add-monsters", tr_later("Add monsters"))
CHANGE_GAME = Verb("change-game", tr_later("Change game"))
SHARED_VERBS = (ROLL, DONE, GO)  # Any system may offer these.


Objection = Callable[[Combatant], str | None]  # Why this combatant cannot, or None if it can.
Aimed = Callable[[Step, Combatant, Combatant], None]  # Called with who acts, and then the target.


@dataclass
class Aim:
    """What an offer does to a target, who is picked from a menu or named in `/init next`."""

    question: str
    among: Sequence[Combatant]
    perform: Aimed
    why_not: Callable[[Combatant], str]  # The refusal for a target who is not in `among`.
    # The target of the GM's plain `/init next`. By default, the first.
    default: Combatant | None = None
    on_board: bool = False  # Whether the board shows the menu itself, rather than a button.
    # A few words under each name in a private menu.
    about: Callable[[Combatant], str] = lambda _: ""

    @property
    def obvious(self) -> Combatant:
        return self.default or self.among[0]


@dataclass
class Offer:
    verb: Verb
    moment: object  # The button stays live while this stays the same.
    among: Sequence[Combatant]  # The combatants for whom it can be pressed.
    perform: Callable[[Step, Combatant], None] | Aim
    named: Combatant | None = None  # If set, the label names them, and the button is theirs alone.
    label: str = ""  # Replaces the verb's label and the combatant's name.
    # Why a combatant cannot. It may be asked of anyone who is up.
    objection: Objection | None = None
    # Whether a press from an earlier moment still counts.
    accepts_earlier: Callable[[str, Actor], bool] | None = None
    seldom: bool | None = None  # Whether it is behind More just now, in place of the verb's word.
    clears_board: bool = False  # While it is open, the features' buttons wait behind More.
    gm_only: bool = False
    asks_who: bool = True  # False where it makes no difference for whom it is pressed.
    # Whether it spends or overwrites something. If so, the GM must name the player it is for.
    costly: bool = False
    # What the GM's press does when it names nobody, in place of asking for whom it is.
    for_all: Callable[[Step], None] | None = None

    def allows(self, combatant: Combatant) -> bool:
        return self.objection is None or self.objection(combatant) is None

    @property
    def choices(self) -> list[Combatant]:
        return [c for c in self.among if self.allows(c)]

    @property
    def is_open(self) -> bool:
        return any(map(self.allows, self.among))


class PressCounter(Struct):
    """Guards a button that several people may press at once, so that a double tap counts once.

    Each counted press changes the button's id. A press on an older board counts unless its presser
    has been counted since that board was drawn.
    """

    id: int = 0
    counted: list[int | None] = []

    @property
    def moment(self) -> str:
        return f"{self.id}-{len(self.counted)}"

    def accepts_earlier(self, moment: str, actor: Actor) -> bool:
        drawn = [f"{self.id}-{seen}" for seen in range(len(self.counted))]
        return moment in drawn and actor.id not in self.counted[drawn.index(moment) :]


def finish_offer(fight: Fight) -> list[Offer]:
    """The offer of Done for whoever has the floor, if anyone does."""
    if (acting := fight.acting) is None:
        return []
    return [Offer(DONE, fight.floor[-1].id, [acting], turns.finish, named=acting)]


def why_spent(fight: Fight, combatant: Combatant) -> str | None:
    """Why this combatant has no turn to take, or None if it has one."""
    if combatant.turns_left:
        return None
    if combatant.status is Status.DOWN:
        return tr_about(
            combatant,
            "{name} is down. /init edit status:up brings them back.",
            "{name} are down. /init edit status:up brings them back.",
        )
    if combatant.status is Status.AWAY:
        return tr_about(
            combatant,
            "{name} is away. /init edit status:up brings them back.",
            "{name} are away. /init edit status:up brings them back.",
        )
    if combatant.late:
        return tr_about(
            combatant,
            "{name} arrived after their place had passed, and acts next round.",
            "{name} arrived after their place had passed, and act next round.",
        )
    if fight.has_acted(combatant):
        lineup = fight.placed if combatant.follows is None else fight
        allies = [c for c in lineup.ready if c.side == combatant.side]
        others = tr_about(allies, "{name} has not.", "{name} have not.") if allies else ""
        return sentences(
            tr_about(
                combatant,
                "{name} has already acted this round.",
                "{name} have already acted this round.",
            ),
            others,
        )
    return tr_about(
        combatant,
        "{name} sits this round out. /init edit acted:False gives them a turn.",
        "{name} sit this round out. /init edit acted:False gives them a turn.",
    )


class RolledForThem(Refusal):
    """A roll is refused as one roll serves several. Even someone who joins by it is told."""


def why_no_roll(combatants: Sequence[Combatant], already: Callable[[Combatant], str]) -> str:
    """Why none of these combatants can roll. `already` words it for one who has rolled."""
    if len(combatants) != 1:
        return tr("You have nobody left to roll for.")
    [combatant] = combatants
    if combatant.status is Status.DOWN:
        return tr_about(
            combatant, "{name} is down, and does not roll.", "{name} are down, and do not roll."
        )
    if combatant.status is Status.AWAY:
        return tr_about(
            combatant, "{name} is away, and does not roll.", "{name} are away, and do not roll."
        )
    return already(combatant)
