"""What an action comes to, and what is kept so that it can be undone."""

from msgspec import Struct

from bot.engine.contract.offers import Verb
from bot.engine.contract.posts import Post
from bot.engine.model.events import Event
from bot.engine.model.party import Party
from bot.engine.play.encounter import Encounter

UNDO_DEPTH = 60


class Past(Struct, frozen=True):
    """A step that can be undone."""

    before: Encounter
    account: Event
    actor: int
    secret: bool  # Whether it changed only what is hidden.
    gm_only: bool  # Whether only a GM may undo it, as it showed chance or touched a secret.


class Outcome(Struct, frozen=True):
    encounter: Encounter
    party: Party  # The same object that was passed in, if nothing was written to it.
    account: str  # What happened, for the actor's eyes. It may name a hidden monster.
    public: bool = True  # Whether the board has changed.
    is_undo: bool = False
    # Whether the reply must be private, as the command's options may hold a secret.
    private: bool = False
    events: list[Event] = []
    past: Past | None = None
    texts: dict[str, str] = {}  # Long texts to store, by key.
    aside: str = ""  # The part of the account that must reach the actor, however they acted.
    for_gm: str = ""  # What must reach every GM. One who acted has it in `aside`.
    buttons_for_gms: list[Verb] = []  # Those of commands, to offer under `for_gm`.
    posts: list[Post] = []  # Messages apart from the board, to be posted or redrawn.
    newcomer: int | None = None  # The id of a new character that the actor made by a button.
    result: object = None  # For a command that draws its own reply.
