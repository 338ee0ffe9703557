"""What a fight keeps of its attacks, so that they can be repeated, finished and changed."""

from collections.abc import Iterable

from msgspec import Struct, field
from msgspec.structs import replace

from bot.engine.contract.state import FightValue
from bot.engine.dice.terms import Edge
from bot.engine.features.attack_rules import Result
from bot.engine.features.hit_points import Condition, Damage
from bot.engine.features.notes import Focus
from bot.engine.features.stats import Attack, attack_named
from bot.engine.model.fight import Combatant, Fight, Status

MAX_BLOWS = 100


class Plan(Struct, frozen=True, omit_defaults=True):
    """An attack as it was asked for, before any die is rolled. Combatants are given by id."""

    attack: str
    attackers: tuple[int, ...]
    targets: tuple[int, ...]
    edge: Edge = ""
    add: tuple[Damage, ...] = ()  # More damage, once for each attacker.

    # For a pool.
    difficulty: int | None = None
    dice: int = 0
    willpower: bool = False
    specialty: bool = False


class Blow(Struct, omit_defaults=True):
    """One attacker's one attack on one target. Its texts are public."""

    attacker: int
    target: int
    by: str  # The attacker's name at the time, as the next is the target's.
    at: str
    attack: int = 0  # Its place among the volley's attacks.
    result: Result = Result.HIT
    roll: str = ""  # The roll to hit or the save, as the table may know it.
    working: list[str] = []  # The dice, as far as the table may see them.
    extra_dice: int = 0  # What a pool's spare successes add to the damage.

    # Each of these is rolled when it is first needed, and never again.
    damage: dict[str, int] | None = None  # By kind.
    dice_again: dict[str, int] | None = None  # What a critical hit adds.
    soaked: int | None = None

    has_add: bool = False  # Whether its damage includes the plan's `add`.
    is_halved: bool = False
    is_changed: bool = False
    has_hurt: bool = False
    has_new_note: bool = False
    effect: str = ""  # The damage or healing that came of it, in sentences.
    note: str = ""  # What is said of the note that it put on.

    @property
    def is_open(self) -> bool:
        """Whether it is waiting for a save, a soak or the table's word."""
        return self.result in (Result.OWED, Result.UNDECIDED)

    @property
    def lands(self) -> bool:
        """Whether it has its full effect, by hitting or by a failed save."""
        return self.result in (Result.HIT, Result.CRITICAL, Result.FAILED, Result.FAILED_BADLY)


class Footing(Struct, frozen=True):
    """How a target stood before and after some blows, which can be changed while `after` holds."""

    before: Condition
    after: Condition
    focus: Focus
    blows: tuple[int, ...] = ()  # Their places in the volley.


class Volley(Struct, omit_defaults=True):
    """All the blows of one step, which share one message."""

    id: int
    round: int
    way: str  # The value of the rule `attacks` that it was made under.
    plan: Plan
    heading: str
    attacks: tuple[Attack, ...]
    is_a_players: bool = False
    shared_dice: str = ""  # Of damage that was rolled once for all the targets.
    blows: list[Blow] = []
    remarks: list[str] = []  # What is said of all of them, such as a counter that was spent.
    added_by: list[int] = []  # The attackers whose `plan.add` has been used.
    footings: dict[int, Footing] = field(default_factory=dict)  # By target.


class Latest(Struct, frozen=True):
    """The last attack that some combatants made, for the form to offer and for Again."""

    plan: Plan
    volley: int
    can_repeat: bool
    turn: tuple[int, int]  # The round, and how many turns they had had in it.
    rolls_this_turn: int


class News(Struct, frozen=True, array_like=True):
    """One thing that has happened to a player's character since their last turn."""

    target: int
    volley: int  # 0 for damage that was typed.
    text: str


VOLLEYS: FightValue[tuple[Volley, ...]] = FightValue("volleys", tuple[Volley, ...], ())
LATEST: FightValue[tuple[Latest, ...]] = FightValue("latest-attacks", tuple[Latest, ...], ())
NEWS: FightValue[tuple[News, ...]] = FightValue("news", tuple[News, ...], ())
# Attacks that wait for their dice, in a system where they are declared first.
DECLARED: FightValue[tuple[Plan, ...]] = FightValue("declared-attacks", tuple[Plan, ...], ())


def open_for_change(fight: Fight, volley: Volley) -> Volley:
    """Put a copy in the volley's place for this step to change. Earlier states share the old."""
    volley = next((one for one in VOLLEYS.of(fight) if one.id == volley.id), volley)
    twin = replace(
        volley,
        blows=[replace(blow, working=[*blow.working]) for blow in volley.blows],
        added_by=[*volley.added_by],
        footings={**volley.footings},
    )
    VOLLEYS.put(fight, tuple(twin if one.id == volley.id else one for one in VOLLEYS.of(fight)))
    return twin


def latest_of(fight: Fight, combatant: Combatant) -> Latest | None:
    """The last attack by this combatant or, for a group, by any of its members."""
    return latest_by(fight, [combatant])[combatant]


def latest_by(fight: Fight, combatants: Iterable[Combatant]) -> dict[Combatant, Latest | None]:
    """As `latest_of`, for many at once."""
    kept = LATEST.of(fight)
    places = {who: place for place, one in enumerate(kept) for who in one.plan.attackers}
    newest = {c: max([places.get(one.id, -1) for one in c.individuals]) for c in combatants}
    return {c: kept[place] if place >= 0 else None for c, place in newest.items()}


def present(fight: Fight, ids: Iterable[int]) -> list[Combatant]:
    """The individuals with these ids who are still in the fight, in that order."""
    by_id = {one.id: one for one in fight.individuals}
    return [by_id[who] for who in ids if who in by_id]


def attacker_of(fight: Fight, blow: Blow) -> Combatant | None:
    return next(iter(present(fight, [blow.attacker])), None)


def standing_in(fight: Fight) -> dict[int, Combatant]:
    """The individuals who are up, by id."""
    up = Status.UP
    return {one.id: one for one in fight.individuals if one.status is up}


def among_the_standing(standing: dict[int, Combatant], plan: Plan) -> Plan | None:
    """The plan, by and at those who are still up. None if that leaves nobody on either end."""
    targets = tuple(filter(standing.__contains__, plan.targets))
    armed = tuple(
        n for n in plan.attackers if n in standing and attack_named(standing[n], plan.attack)
    )
    return replace(plan, attackers=armed, targets=targets) if armed and targets else None
