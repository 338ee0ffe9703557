"""Old-School Essentials and Basic Fantasy, as whole blocks or as a module's single line."""

import re
from collections.abc import Iterator

from bot.engine.features.stat_blocks.families.shared import DICE, attack_lines, capitalised

WORDING = re.compile(r"(?i)\b(?:thac[0o]|save as|(?:ml|morale|#at):? \d|sv:? [a-z]{1,2} ?\d)")
_SAVES = re.compile(r"\bD ?(\d\d?),? W ?(\d\d?),? P ?(\d\d?),? B ?(\d\d?),? S ?(\d\d?)\b")
_MORALE = re.compile(r"(?i)\b(?:ml|morale):? (1[0-2]|[2-9])\b")
_THAC0 = re.compile(r"(?i)\bthac[0o]:? (?:by hd \()?(\d\d?(?: ?\[[-+]?\d\d?\])?)")
_ATTACKS = re.compile(r"(?i)\b(?:att|attacks?):? (\[?\d.{0,300})")
_ATTACK = re.compile(
    r"(?<!to )(?<!\d or )\b(\d\d?) ?[×x] ?([^\W\d][\w /'-]{0,30}?) \(([^()]{1,80})\)"
)
_DAMAGE = re.compile(rf"({DICE}|\d\d?)(?: ?hp)?(?:$| \+ [a-z]| / | or |, )")
# These make no roll to hit, whatever damage they do.
_UNAIMED = re.compile(r"(?i)breath|aura|gaze|spores|swarm|spray|spell|magic$|song")
# These do, even when all that they carry is an effect such as paralysis.
_AIMED = re.compile(r"(?i)touch|tentacle|bite|sting|claw|feeler")

_BASIC_FANTASY = re.compile(
    r"(?is)(?:no\. of attacks|#at):? (?>(\d.{0,100}?)[,;]?\s(?:damage|dam|dmg):? )(.{1,120}?)"
    r"[,;]?(?:\n|$| (?:movement|mv|sv|ml)\b)"
)
_HIT_DICE = re.compile(
    r"(?i)\b(?:hd|hit dice):? (?:(½|1/2|1d\d (?:hp|hit)|1 (?:hp|hit))|(\d\d?)(?![\dd/]))"
    r"(?:[-+]\d\d?)?\*{0,4}(?: \((\+\d\d?)\))?"
)
_MOST_DICE_AS_BONUS = 8  # Past this, Basic Fantasy's bonus lags behind, and a block states it.


def stat_lines(text: str) -> list[str]:
    lines = [f"morale {score}" for score in _MORALE.findall(text)[:1]]
    if saves := _SAVES.search(text):
        shape = "saves Death {}, Wands {}, Paralysis {}, Breath {}, Spells {}"
        lines.append(shape.format(*saves.groups()))
    thac0 = _THAC0.search(text)
    to_hit = f"THAC0 {thac0[1]}" if thac0 else _bonus_of_hit_dice(text)
    if not to_hit:  # Without it, the grammar would have each attack always hit.
        return lines
    if columns := _BASIC_FANTASY.search(text):
        return lines + _attacks(" or ".join(_paired(columns[1], columns[2])), to_hit)
    listed = _ATTACKS.search(re.sub(r"(?<=[,×])\n|\n(?=[a-z(×]|\d ×)", " ", text))
    return lines + (_attacks(listed[1], to_hit) if listed else [])


def _bonus_of_hit_dice(text: str) -> str:
    """Basic Fantasy's bonus. Its labels and an ascending AC tell it from games with another."""
    is_ascending = re.search(r"(?i)\b(?:ac|armou?r class):? (?:1[1-9]|2\d)\b", text)
    saves_as_class = re.search(r"(?i)\b(?:save as|sv):? [a-z]", text)
    dice = _HIT_DICE.search(text)
    if not (dice and is_ascending and saves_as_class and _BASIC_FANTASY.search(text)):
        return ""
    count = int(dice[2] or 0)
    return dice[3] or (f"+{count}" if count <= _MOST_DICE_AS_BONUS else "")


def _paired(attacks: str, damage: str) -> Iterator[str]:
    """Rewrite `2 claws/1 bite` and `1d4/1d6` as `2 × claws (1d4), 1 × bite (1d6)`."""
    damage = re.sub(r" or by weapon(?: ?[-+] ?\d)?", "", damage)
    choices = [[re.split(r" ?/ ?|, ", one) for one in x.split(" or ")] for x in (attacks, damage)]
    if len(choices[0]) != len(choices[1]):
        return
    for names, amounts in zip(*choices, strict=True):
        if len(amounts) == len(names):
            yield ", ".join(map(_as_one, names, amounts))


def _as_one(attack: str, amount: str) -> str:
    count, _, name = attack.partition(" ")
    name = name or "attack"
    # The amount may say again which attack it is for: `1d4 claw`.
    amount = re.sub(rf" {re.escape(name.removesuffix('s'))}s?\b", "", amount)
    return f"{count} × {name} ({amount})"


def _attacks(listed: str, to_hit: str) -> list[str]:
    attacks, times = dict[str, str](), dict[str, int]()
    names_in = {}
    for found in _ATTACK.finditer(listed):
        name, damage = capitalised(found[2]), _DAMAGE.match(found[3])
        is_effect = _AIMED.search(name) and not re.search(r"\d|weapon", found[3])
        if (damage or is_effect) and not _UNAIMED.search(name) and name not in attacks:
            attacks[name] = f"{to_hit}, {damage[1]}" if damage else to_hit
            times[name], names_in[found[0]] = int(found[1]), name
    # The routine is the first of the choices, if every attack in it was understood.
    first = re.split(r"\]|(?<=\)) or |(?<=\))[,;.]? (?=[A-Z])", listed)[0].strip("[,. ")
    routine = [names_in.get(part, "") for part in re.split(r"(?<=\)), ", first)]
    return attack_lines(attacks, times, routine if all(routine) else [])
