"""What an action carries of a list: a prepared one, remembered monsters, and a preview's state."""

from msgspec import Struct

from bot.engine.lists import Candidate


class Monster(Struct, frozen=True):
    """A stat block in a GM's bestiary."""

    game: str
    name: str
    block: str


class PreparedList(Struct, frozen=True):
    """A prepared encounter, as its GM confirmed it."""

    lines: str  # One kind a line, in the small grammar.
    blocks: tuple[str, ...] = ()  # For each line, its stat block or nothing.
    notes: str = ""


class Draft(Struct, frozen=True, omit_defaults=True):
    """A list in its preview. Each set holds the places of some candidates among `parts`."""

    game: str  # Whose bestiary it uses.
    parts: tuple[Candidate | str, ...] = ()
    coming: frozenset[int] = frozenset()
    hidden: frozenset[int] = frozenset()
    just_names: frozenset[int] = frozenset()
    from_bestiary: frozenset[int] = frozenset()
    pasted: frozenset[int] = frozenset()  # Their blocks are new, and are to be remembered.
    clashing: frozenset[int] = frozenset()  # The bestiary has another block of that name.
    keeping_old: frozenset[int] = frozenset()
    warnings: tuple[str, ...] = ()
    page: int = 0
    wish: str = ""  # The button that was pressed.
