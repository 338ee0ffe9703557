"""What the readers of several families have in common."""

from collections.abc import Mapping

DICE = r"\d{0,3}d\d{1,3}(?: ?[-+] ?\d{1,3}(?:d\d{1,3})?){0,3}+"
# The words of a feature's name, such as `Breath of the North`.
TITLE = r"[A-Z][\w'/-]{0,24}+(?: (?:(?:of|the|and|or|with|in|to) ){0,2}[A-Z][\w'/-]{0,24}+){0,4}"


def capitalised(name: str) -> str:
    return name[:1].upper() + name[1:]


def attack_lines(
    attacks: Mapping[str, str], times: Mapping[str, int], routine: list[str]
) -> list[str]:
    """A line for each attack, after one for the routine if that names several."""
    together = [f"Multiattack: {' + '.join(routine)}"] if len(routine) > 1 else []
    return together + [f"{name} x{times.get(name, 1)}: {does}" for name, does in attacks.items()]
