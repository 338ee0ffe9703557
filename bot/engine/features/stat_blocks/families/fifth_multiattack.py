"""Fifth edition's Multiattack, where it plainly says which attacks are made and how often."""

import re
from collections.abc import Sequence

_NUMBERS = ("one", "two", "three", "four", "five", "six", "seven", "eight")
_NUMBER = f"({'|'.join(_NUMBERS)})"
_OPENING = re.compile(
    r"(?:the [\w' -]{1,40} can use its frightful presence\. it then|[\w' -]{1,40}?)"
    rf" (?:can make|makes) (?:{_NUMBER} (?:melee )?attacks: )?"
)
_PART = re.compile(
    rf"(?:makes )?{_NUMBER} (?:(?:attacks? )?(?:with (?:its|his|her|their)|to) (.+)|(.+) attacks?)"
    r"|uses (.+)"
)
# A later sentence may offer something else, and leave the usual attacks as they are.
_ALTERNATIVE = re.compile(r"^(?:alternatively|or) ?|can replace|in place of|instead of")


def attacks_made(text: str, names: Sequence[str], melee: Sequence[str]) -> dict[str, int]:
    """How often each of the named attacks is made. Empty if there is a choice or any doubt."""
    text = text.lower().removesuffix(".")
    if (opening := _OPENING.match(text)) is None or re.search(r"\bif\b|\beither\b", opening[0]):
        return {}
    first, *later = text[opening.end() :].split(". ")
    if not all(map(_ALTERNATIVE.search, later)):
        return {}
    known = {name.lower().removesuffix("s"): name for name in names}
    known |= {"melee": melee[0]} if len(melee) == 1 else {}
    made: dict[str, int] = {}
    for part in re.split(r",? and |, ", first):
        found = _PART.fullmatch(part)
        name = found and known.get((found[2] or found[3] or found[4]).removesuffix("s"))
        if not (found and name):
            return {}
        made[name] = made.get(name, 0) + _NUMBERS.index(found[1] or "one") + 1
    is_whole = not opening[1] or sum(made.values()) == _NUMBERS.index(opening[1]) + 1
    return made if is_whole else {}
