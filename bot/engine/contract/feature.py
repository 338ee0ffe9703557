"""What a feature is: something that works under every system, and that a table may ignore."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar, Generic, TypeVar

from bot.engine.contract.offers import Offer, Verb
from bot.engine.contract.rows import Rows
from bot.engine.contract.rules import Rule
from bot.engine.contract.state import FightValue, Secret, Secrets
from bot.engine.contract.step import Called, Listener, Step
from bot.engine.contract.traits import AnyTrait
from bot.engine.lists import Entry, Term
from bot.engine.model.actions import Join, Press
from bot.engine.model.fight import Combatant, Fight

Asked = TypeVar("Asked", bound=Press)


@dataclass(frozen=True, eq=False)
class Command(Generic[Asked]):
    """An action of a feature's own. Its button sends it with no options, to be asked for them."""

    action: type[Asked]
    perform: Callable[[Step, Asked], None]
    button: Verb | None = None
    in_use: Callable[[Fight], bool] = lambda _: False  # Whether the board has the button.
    joins_other_buttons: bool = False  # The board also has it whenever it has another feature's.
    in_panel: Callable[[Fight, Secrets], bool] = lambda *_: True  # Whether the GM's panel has it.
    # For one that is offered once the fight is over: what it would put right, if anything.
    last_chance: Callable[[Fight], str] | None = None


class Feature(Listener):
    """It declares what it stores, and the core copies, saves and undoes that."""

    how_to_use: ClassVar[str] = ""  # A line of Markdown for `/init help`.
    commands: ClassVar[tuple[Command[Any], ...]] = ()
    verbs: ClassVar[tuple[Verb, ...]] = ()  # All that it can offer.
    rules: ClassVar[tuple[Rule, ...]] = ()
    traits: ClassVar[tuple[AnyTrait, ...]] = ()
    terms: ClassVar[tuple[Term, ...]] = ()  # The words and phrases that it claims in a list.
    kept: ClassVar[tuple[FightValue[Any], ...]] = ()
    secrets: ClassVar[tuple[Secret[Any], ...]] = ()

    def joined(self, step: Step, combatant: Combatant, action: Join) -> None:
        """Take its options from a player's `/init join`."""

    def listed(self, step: Step, arrivals: Sequence[Combatant], entry: Entry) -> None:
        """Take what the GM's list says of those who have just been added."""

    # These change nothing.

    def offers(self, fight: Fight, called: Called) -> list[Offer]:
        return []

    def annotate(self, fight: Fight, rows: Rows) -> None:
        """Add to these public lines. It is asked only if some of them have one of its traits."""

    def notices(self, fight: Fight) -> list[str]:
        """Lines for the board, under whose turn it is."""
        return []

    def for_gm(self, fight: Fight, combatant: Combatant) -> list[str]:
        """What the GM's panel says of this combatant."""
        return []

    def secrets_of(self, fight: Fight, secrets: Secrets, combatant: Combatant) -> list[str]:
        """What it says besides, marked as secret."""
        return []

    def reference_for(self, secrets: Secrets, combatant: Combatant) -> str:
        """The key of a text from `step.file_text`, for the GM to look up."""
        return ""

    def exported(self, secrets: Secrets, combatant: Combatant) -> dict[str, object]:
        return {}
