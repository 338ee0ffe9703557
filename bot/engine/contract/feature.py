"""What a feature is: something that works under every system, and that a table may ignore."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar, Generic, TypeVar

from bot.engine.contract.offers import Offer, Verb
from bot.engine.contract.posts import Post
from bot.engine.contract.rows import Rows
from bot.engine.contract.rules import Rule
from bot.engine.contract.state import FightValue, Secret, Secrets
from bot.engine.contract.step import Called, Listener, Step
from bot.engine.lists import Entry, Term
from bot.engine.model.actions import Join, Press
from bot.engine.model.fight import Combatant, Fight

Asked = TypeVar("Asked", bound=Press)


@dataclass(frozen=True, eq=False)
class Command(Generic[Asked]):
    """An action that a feature adds, the function that performs it, and its button if any.

    The button sends the action with no options, so `perform` should then ask for them.
    """

    action: type[Asked]
    perform: Callable[[Step, Asked], None]
    button: Verb | None = None
    in_use: Callable[[Fight], bool] = lambda _: False  # Whether the board has the button.
    # Whether the button also shows whenever another feature's does.
    joins_other_buttons: bool = False
    in_panel: Callable[[Fight, Secrets], bool] = lambda *_: True  # Whether the GM's panel has it.
    # For a button under an ended fight's summary: what it would put right, or "" to hide it.
    last_chance: Callable[[Fight], str] | None = None
    # A sentence that offers the button in private to a player whose press made a new character.
    for_newcomer: str = ""
    post_verbs: tuple[str, ...] = ()  # The keys of buttons on a `Post` that send this action.


class Feature(Listener):
    """The base of every feature. The core copies, saves and undoes what a feature declares here."""

    how_to_use: ClassVar[str] = ""  # A line of Markdown for `/init help`.
    commands: ClassVar[tuple[Command[Any], ...]] = ()
    verbs: ClassVar[tuple[Verb, ...]] = ()  # Every button that `offers` can return.
    rules: ClassVar[tuple[Rule, ...]] = ()
    # The words and phrases that it reads in a list of combatants.
    terms: ClassVar[tuple[Term, ...]] = ()
    kept: ClassVar[tuple[FightValue[Any], ...]] = ()
    secrets: ClassVar[tuple[Secret[Any], ...]] = ()

    def joined(self, step: Step, combatant: Combatant, action: Join) -> None:
        """Read the feature's options from a player's `/init join`."""

    def claims(self, entry: Entry) -> list[tuple[str, str]]:
        """More for `Entry.claimed`, which previews and receipts show: what its text will give."""
        return []

    def listed(self, step: Step, arrivals: Sequence[Combatant], entry: Entry) -> None:
        """Read what the GM's list says of the combatants that it has just added."""

    # What people see and can press. These change nothing.

    def offers(self, fight: Fight, called: Called) -> list[Offer]:
        return []

    def annotate(self, fight: Fight, rows: Rows) -> None:
        """Add tags and notes to the board's rows.

        Called only if one has a trait of this feature.
        """

    def notices(self, fight: Fight) -> list[str]:
        """Lines for the board, under whose turn it is."""
        return []

    def posts(self, fight: Fight) -> list[Post]:
        """The feature's posts that can still change, as they now stand. An undo redraws them."""
        return []

    def news_for(self, fight: Fight, combatant: Combatant) -> list[str]:
        """What has happened to a combatant since their last turn, for their player's ping."""
        return []

    def for_gm(self, fight: Fight, combatant: Combatant) -> list[str]:
        """What the GM's panel says of this combatant."""
        return []

    def secrets_of(self, fight: Fight, secrets: Secrets, combatant: Combatant) -> list[str]:
        """The secrets about this combatant that the GM's panel shows, marked as secret."""
        return []

    def reference_for(self, secrets: Secrets, combatant: Combatant) -> str:
        """The key, from `step.file_text`, of a long text about this combatant for the GM, or ""."""
        return ""

    def exported(self, secrets: Secrets, combatant: Combatant) -> dict[str, object]:
        return {}
