"""One kind of combatant in a list: what was said of it, checked, and said back."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from msgspec import Struct

from bot.engine.base.refusal import Refusal
from bot.engine.base.text import (
    MAX_COMBATANTS,
    MAX_HP,
    MAX_TEXT,
    MAX_TURNS,
    fold,
    parse_name,
    parse_number,
    quote,
)
from bot.engine.base.words import tr, tr_count
from bot.engine.dice.formula import Bonus, Formula
from bot.engine.lists.vocabulary import NOTE, Vocabulary

FIELDS = ("count", "bonus", "hp", "side", "hidden", "group", "turns")
SECTION = "# "  # The mark before a title in the text of a stat block.
YES, NO = "yes", "no"
MENTION = "mention"  # A fact whose value is the key of a field that a note speaks of.


class Entry(Struct, frozen=True, omit_defaults=True):
    name: str  # Public, so it never holds the GM's numbers.
    count: Formula = Formula(1)
    bonus: Bonus | None = None
    hp: tuple[Formula, ...] = ()  # None, one for all, or one each.
    note: str = ""  # Secret.
    side: str | None = None
    hidden: bool = False
    group: bool | None = None
    turns: int | None = None
    traits: tuple[tuple[str, str], ...] = ()  # Each is a key, and its value as typed.
    claimed: tuple[tuple[str, str], ...] = ()  # Each is a feature's own key, and a text for it.
    reference: str = ""  # A whole stat block, or a note too long to be one. Secret.


class Fact(NamedTuple):
    """One thing said of an entry. Of two with one key, the later counts."""

    key: str
    value: str
    implied: bool = False  # A fallback, as hit dice are for hit points. The earliest counts.
    doubtful: bool = False  # The words could mean something else.


def note(text: str, separator: str = ",", *, doubtful: bool = False) -> Fact:
    return Fact(NOTE, f"{separator} {text}", doubtful=doubtful)


def make_entry(name: str, facts: Sequence[Fact], piece: str, vocabulary: Vocabulary) -> Entry:
    """Check a name and its facts against the limits. `piece` is the text to quote in a refusal."""
    stated = [fact for fact in facts if not fact.implied]
    implied = {fact.key: fact.value for fact in reversed(facts) if fact.implied}
    said = implied | {fact.key: fact.value for fact in stated}
    for key in {word.fills for word in vocabulary.words if word.means} & said.keys():
        said[key] = " ".join(fact.value for fact in stated if fact.key == key)
    traits = {key: value for key, value in said.items() if key in vocabulary.traits}
    for key, value in traits.items():
        vocabulary.traits[key](value, key)
    claimed = [(f.key, f.value) for f in stated] + list(implied.items())
    count = _count(said.get("count", "1"), piece)
    bonus, hp, side, group, turns = map(said.get, ("bonus", "hp", "side", "group", "turns"))
    secret = "".join(fact.value for fact in facts if fact.key == NOTE)[2:]
    is_long = len(secret) > MAX_TEXT
    return Entry(
        name=parse_name(name),
        count=count,
        bonus=None if bonus is None else Bonus.parse(bonus, decimals=vocabulary.has_decimals),
        hp=() if hp is None else _hit_points(hp, count, piece),
        note=f"{secret[: MAX_TEXT - 1]}…" if is_long else secret,
        side=None if side is None else parse_name(side, tr("A side")),
        hidden=said.get("hidden") == YES,
        group=None if group is None else group == YES,
        turns=None if turns is None else parse_number(turns, 1, MAX_TURNS, tr("Turns")),
        traits=tuple(traits.items()),
        claimed=tuple(one for one in claimed if one[0] not in (NOTE, MENTION, *FIELDS, *traits)),
        reference=secret if is_long else "",
    )


def _amount(text: str, most: int) -> Formula | None:
    """A number or dice. Without dice, `8-2` is more likely a range than a sum."""
    formula = Formula.read(text)
    if formula and (formula.dice or text.isdecimal()) and 1 <= formula.most <= most:
        return formula
    return None


def _count(text: str, piece: str) -> Formula:
    count = _amount(text, MAX_COMBATANTS)
    if count is None or count.least < 1:
        raise Refusal(
            tr(
                "The count in {text} must be from 1 to {most}. "
                "Write it like Goblin x6 or 2d4 goblins.",
                text=quote(piece),
                most=MAX_COMBATANTS,
            )
        )
    return count


def _hit_points(text: str, count: Formula, piece: str) -> tuple[Formula, ...]:
    text = fold(text)
    if count == Formula(1) and re.fullmatch(r"\d,\d{3}", text):
        text = text.replace(",", "")
    # For several monsters `1,200` could be one number or two, so it is left whole, and refused.
    values = re.split(r"(?<!\b\d)[,;]|[,;](?!\d{3})", text)
    points = tuple(filter(None, (_amount(value.strip(), MAX_HP) for value in values)))
    if len(points) < len(values):
        raise Refusal(
            tr(
                "The hit points in {text} must be from 1 to {most}. "
                "Write them like hp 7, hp 2d8+2 or hp 5, 3.",
                text=quote(piece),
                most=MAX_HP,
            )
        )
    if len(points) > 1 and count != Formula(len(points)):
        raise Refusal(
            tr(
                "{text} has hit points for {several} and a count of {count}. "
                "Give one number for all or one each, like 2 Orcs (hp 5, 3).",
                text=quote(piece),
                several=len(points),
                count=count,
            )
        )
    return points


def describe_entry(entry: Entry) -> str:
    """The entry as one plain line. That holds secrets, so it is for the GM alone."""
    return " · ".join([counted_name(entry), *details_of(entry)])


def counted_name(entry: Entry) -> str:
    return entry.name if entry.count == Formula(1) else f"{entry.name} ×{entry.count}"


def details_of(entry: Entry) -> list[str]:
    details = [
        entry.bonus and tr("initiative {bonus}", bonus=entry.bonus),
        entry.hp and tr("hp {points}", points=", ".join(map(str, entry.hp))),
        entry.side and tr("side {side}", side=entry.side),
        entry.hidden and tr("hidden"),
        entry.group is not None and (tr("group") if entry.group else tr("no group")),
        entry.turns and tr_count("{count} turn", "{count} turns", entry.turns),
        *(f"{key} {value}" for key, value in entry.traits),
        *(text for _, text in entry.claimed if fold(text) not in fold(entry.note)),
        entry.reference and tr("stat block kept"),
        entry.note and tr("secret note: {note}", note=entry.note),
    ]
    return [str(detail) for detail in details if detail]
