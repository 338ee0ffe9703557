"""What an action carries about a list of combatants: its source, and its preview's state."""

from msgspec import Struct

from bot.engine.lists import Candidate


class Monster(Struct, frozen=True):
    """A stat block in a GM's bestiary."""

    game: str
    name: str
    block: str


class PreparedList(Struct, frozen=True):
    """A prepared encounter, as its GM confirmed it."""

    lines: str  # One kind of monster a line, as `/init add` reads it.
    blocks: tuple[str, ...] = ()  # For each line, its stat block or nothing.
    notes: str = ""


class Draft(Struct, frozen=True, omit_defaults=True):
    """The state of a list's preview. Each set holds indexes into `parts`."""

    game: str  # The game whose bestiary is used.
    parts: tuple[Candidate | str, ...] = ()
    coming: frozenset[int] = frozenset()
    hidden: frozenset[int] = frozenset()
    just_names: frozenset[int] = frozenset()
    from_bestiary: frozenset[int] = frozenset()
    # Monsters with a new stat block, to be saved in the bestiary.
    pasted: frozenset[int] = frozenset()
    # Monsters whose name the bestiary has with another block.
    clashing: frozenset[int] = frozenset()
    keeping_old: frozenset[int] = frozenset()
    warnings: tuple[str, ...] = ()
    page: int = 0
    wish: str = ""  # The preview's button that was just pressed.
