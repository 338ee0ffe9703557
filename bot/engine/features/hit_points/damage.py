"""Kinds of damage, such as fire, and the defences that someone has against them."""

import re
from collections.abc import Iterable
from functools import lru_cache
from gettext import NullTranslations
from itertools import zip_longest
from typing import NamedTuple

from msgspec import Struct

from bot.engine.base.text import MAX_HP, fold, plain_signs
from bot.engine.base.typed import and_words, any_of, spellings
from bot.engine.base.words import current_catalogue, sentences, tr, tr_as
from bot.engine.contract.traits import Trait
from bot.engine.dice.formula import Formula
from bot.engine.model.fight import Combatant

_PHYSICAL = ("bludgeoning", "piercing", "slashing")
WOUNDS = ("bashing", "lethal", "aggravated")


def _titles() -> dict[str, str]:
    """Each kind in the table's language, by the English word that is stored."""
    return {
        # Translators: This and the following are kinds of damage, as in "9 slashing". One word.
        "slashing": tr_as("damage", "slashing"),
        "piercing": tr_as("damage", "piercing"),
        "bludgeoning": tr_as("damage", "bludgeoning"),
        "acid": tr_as("damage", "acid"),
        "cold": tr_as("damage", "cold"),
        "fire": tr_as("damage", "fire"),
        "force": tr_as("damage", "force"),
        "lightning": tr_as("damage", "lightning"),
        "necrotic": tr_as("damage", "necrotic"),
        "poison": tr_as("damage", "poison"),
        "psychic": tr_as("damage", "psychic"),
        "radiant": tr_as("damage", "radiant"),
        "thunder": tr_as("damage", "thunder"),
        "bashing": tr_as("damage", "bashing"),
        "lethal": tr_as("damage", "lethal"),
        "aggravated": tr_as("damage", "aggravated"),
        "electricity": tr_as("damage", "electricity"),
        "sonic": tr_as("damage", "sonic"),
        "mental": tr_as("damage", "mental"),
        "spirit": tr_as("damage", "spirit"),
        "vitality": tr_as("damage", "vitality"),
        "void": tr_as("damage", "void"),
        "bleed": tr_as("damage", "bleed"),
        "precision": tr_as("damage", "precision"),
        "physical": tr_as("damage", "physical"),
    }


def kind_title(kind: str) -> str:
    return _titles()[kind]


@lru_cache(maxsize=16)
def _kinds_by_word(catalogue: NullTranslations) -> dict[str, str]:
    own = {word: kind for kind, title in _titles().items() for word in spellings(fold(title))}
    return own | {kind: kind for kind in _titles()} | {"agg": "aggravated"}


def kind_named(word: str) -> str | None:
    """The kind of damage that this word names, in English or in the table's language."""
    return _kinds_by_word(current_catalogue()).get(fold(word))


def kind_words() -> str:
    """A regular expression for any word that `kind_named` knows."""
    words = sorted(_kinds_by_word(current_catalogue()), key=len, reverse=True)
    return "|".join(map(re.escape, words))


def kind_in(label: str) -> str:
    """The kind of damage that a label names, if it names just one."""
    kinds = {*filter(None, map(kind_named, re.findall(r"\w+", label)))}
    return kinds.pop() if len(kinds) == 1 else ""


class Damage(Struct, frozen=True, omit_defaults=True):
    """Dice of one kind of damage, such as `2d6 fire`."""

    amount: Formula
    kind: str = ""

    def __str__(self) -> str:
        return f"{self.amount} {kind_title(self.kind)}" if self.kind else str(self.amount)


def read_damage(text: str) -> tuple[Damage, ...] | None:
    """Read `1d8+4 slashing + 2d6 fire`. None if the text is anything else."""
    # Translators: It may follow an amount, as in "2d6 damage".
    damage = any_of(tr_as("typed", "damage"))
    typed = re.sub(rf" ?(?:damage|dmg|{damage})\b", "", plain_signs(fold(text)))
    pieces = re.split(
        rf" ?({kind_words()})\b(?: ?(?:[+,]|plus\b|and\b|(?:{and_words()})\b) ?)?", typed
    )
    parts = []
    for amount, word in zip_longest(pieces[::2], pieces[1::2], fillvalue=""):
        if not (amount or word):
            continue
        formula = Formula.read(amount) if amount[:1] not in ("", "+", "-") else None
        if formula is None or not 0 <= formula.most <= MAX_HP:
            return None
        parts.append(Damage(formula, kind_named(word) or ""))
    return tuple(parts) or None


class Defence(Struct, frozen=True, omit_defaults=True):
    """One kind of damage that someone resists, is immune to or is vulnerable to."""

    kind: str
    by: int = 0  # A number of points. Otherwise the damage is halved, ignored or doubled.
    unless_magical: bool = False

    def covers(self, kind: str, *, is_magical: bool) -> bool:
        is_its_kind = kind == self.kind or (self.kind == "physical" and kind in _PHYSICAL)
        return is_its_kind and not (self.unless_magical and is_magical)


Defences = tuple[Defence, ...]
RESISTS, IMMUNE, VULNERABLE = DEFENCES = tuple(
    Trait[Defences](key, "", (), None, personal=True, shape=Defences)
    for key in ("resists", "immune", "vulnerable")
)


class Defended(NamedTuple):
    """Damage once its target's defences have had their effect."""

    amounts: dict[str, int]  # By kind.
    remark: str  # Which defences counted, in sentences.


def defended(target: Combatant, amounts: dict[str, int], *, is_magical: bool) -> Defended:
    def covering(trait: Trait[Defences], kind: str) -> list[int]:
        return [one.by for one in trait.of(target) if one.covers(kind, is_magical=is_magical)]

    left, remarks = {}, []
    for kind, amount in amounts.items():
        resists, immune, weak = (covering(trait, kind) if amount else [] for trait in DEFENCES)
        amount //= 2 if 0 in resists else 1
        amount *= 2 if 0 in weak else 1
        left[kind] = 0 if immune else max(0, amount + _most(weak) - _most(resists))
        if immune:
            remarks.append(tr("Immune to {kind}.", kind=kind_title(kind)))
        elif resists:
            remarks.append(tr("Resists {kind}.", kind=kind_title(kind)))
        if weak and not immune:
            remarks.append(tr("Vulnerable to {kind}.", kind=kind_title(kind)))
    return Defended(left, sentences(*remarks))


def _most(numbers: Iterable[int]) -> int:
    return max(numbers, default=0)
