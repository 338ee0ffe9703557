"""Fifth edition's actions: rolls to hit, and saves against a DC."""

import re
from collections.abc import Iterator
from itertools import islice, pairwise

from bot.engine.features.hit_points import kind_named
from bot.engine.features.stat_blocks.families.fifth_multiattack import attacks_made
from bot.engine.features.stat_blocks.families.shared import DICE, TITLE, attack_lines

_MOST_PARTS, _LONGEST_PART = 80, 1500
_HEADING = re.compile(
    r"(?:# )?\b(?:(?:Bonus|Legendary) Actions|Actions|Reactions|Traits)\s(?=[A-Z])"
)
_NAME = re.compile(
    rf"(?:^|(?<=[.)] ))({TITLE}(?= \(|\.)|[A-Z][\w' -]{{1,39}}?(?=[.:] (?:Melee|Ranged) ))"
    r"(?: \(([^()\n]{1,80})\))?(?:\.\s|: (?=Melee|Ranged))",
    re.MULTILINE,
)
_TO_HIT = re.compile(
    r"(?:Melee|Ranged)[\w ]{0,20} Attack(?: Roll)?: ?([-+] ?\d\d?)\b.{0,250}?\bHit: (.*)"
)
_SAVE = re.compile(
    r"\b(?:DC (\d\d?) ([A-Z][a-z]{2})[a-z]{3,9} (?:saving throw|save)"
    r"|([A-Z][a-z]{2})[a-z]{3,9} Saving Throw: DC (\d\d?))"
)
_AMOUNT = (
    rf"(?:\d{{1,3}} ?\(({DICE})\)|({DICE}|\d{{1,3}}))(?: (\w{{1,12}})( or \w{{1,12}})?)? damage"
)
_DAMAGE = re.compile(rf"\b{_AMOUNT}")
_MORE = re.compile(rf"(?:,? |-)(?:plus|and|\+) {_AMOUNT}(?! (?:if|when|while|against|to|at|for)\b)")
# Another amount for a special case, as with two hands, after which the usual ones may go on.
_OTHERWISE = re.compile(r"(?:,? |-)or \d[^,.]{1,120}?(?=(?:, |-)plus )")
# What stands between a save and the damage of failing it.
_ON_FAILURE = re.compile(
    r"[^.]{0,80}?(?:, taking| or take) "
    r"|[^.]{0,200}\. (?:On a fail(?:ed save|ure), [\w ]{1,30} takes|Failure:) "
    r"|[^.]{0,80}\. [\w ]{1,30} takes (?=[^.]{1,80} on a failed)"
)
_HALF = re.compile(r"half as much damage|Success: Half|half (?:the |that )?(?:\w+ )?damage")


def action_lines(text: str) -> list[str]:
    attacks: dict[str, str] = {}
    melee, multiattack, shared_counter = list[str](), "", ""
    for name, limit, body, is_trait in islice(_parts(text), _MOST_PARTS):
        is_limited = re.match(r"(?i)recharge|\d+/day", limit)
        counter = name if is_limited else shared_counter if name.endswith("Breath") else ""
        if name == "Multiattack":
            multiattack = "" if limit else body
        elif "one of the following breath" in body:
            shared_counter = counter
        elif name not in attacks and (does := _roll_to_hit(body) or _save(body, is_trait)):
            attacks[name] = f"{does}, uses {counter}" if counter else does
            melee += [name] * body.startswith("Melee")
    if re.search(r"weapon attacks are magical", text):
        attacks = {n: f"{d}, magical" if d[0] in "+-" else d for n, d in attacks.items()}
    made = attacks_made(multiattack, list(attacks), melee)
    return attack_lines(attacks, made, list(made))


def _parts(text: str) -> Iterator[tuple[str, str, str, bool]]:
    """Each name, with its bracket, its first paragraph, and whether it is among the traits."""
    text = _HEADING.sub(lambda found: f"\n# {found[0].strip('# ').strip()}\n", text)
    actions_at = text.find("# Actions\n")
    for found, following in pairwise([*_NAME.finditer(text), None]):
        assert found is not None
        body = text[found.end() : following.start() if following else None][:_LONGEST_PART]
        body = re.split(r"(?<=\.)\n(?!Hit|Failure|Success|On a|If the sav)|\n#", body)[0]
        yield found[1], found[2] or "", " ".join(body.split()), found.start() < actions_at


def _roll_to_hit(body: str) -> str:
    if (found := _TO_HIT.match(body)) is None:
        return ""
    bonus, on_hit = found[1].replace(" ", ""), found[2]
    if damage := _damage(on_hit):
        return f"{bonus}, {damage}"
    # A web or a curse only has to hit.
    return bonus if re.match(r"(?:The|If the) (?:target|creature) (?!takes)", on_hit) else ""


def _save(body: str, is_trait: bool) -> str:
    found = _SAVE.search(body)
    if found is None or re.search(r"\bHit:|Attack(?: Roll)?:|\bdamage\b", body[: found.start()]):
        return ""
    save, rest = f"save {found[2] or found[3]} {found[1] or found[4]}", body[found.end() :]
    failure = _ON_FAILURE.match(rest)
    if failure and (damage := _damage(rest[failure.end() :])):
        return f"{save}{' half' * bool(_HALF.search(rest))}, {damage}"
    return "" if is_trait or _DAMAGE.search(rest) else save


def _damage(text: str) -> str:
    """The amounts at the start of the text. One whose kind is a choice is given no kind."""
    typed, untyped, found = list[str](), list[str](), _DAMAGE.match(text)
    while found:
        amount, kind = found[1] or found[2], "" if found[4] else kind_named(found[3] or "")
        (typed if kind else untyped).append(f"{amount} {kind or ''}".strip())
        otherwise = _OTHERWISE.match(text, found.end())
        found = _MORE.match(text, (otherwise or found).end())
    return " + ".join(typed + untyped)
