"""World of Darkness pools in a list's bracket, as in `Vampire +8 (dodge 5, soak 3)`."""

import re

from bot.engine.features.stats import NATURES


def pool_lines(name: str, note: str) -> list[str]:
    """A nature counts only beside a pool. It is a clause of the note, or else the whole name."""
    clauses = [clause.strip() for clause in re.split("[,;]", note.lower())]
    pools = [one for one in clauses if re.fullmatch(r"(?:dodge|soak):? [\d/]+", one)]
    natures = [one for one in (name.lower(), *clauses) if one in NATURES]
    return pools and pools + natures
