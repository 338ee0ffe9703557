"""Notes that change rolls, such as `Bless +1d4 attacks and saves`. A secret note changes none."""

import re
from contextlib import suppress
from functools import lru_cache
from gettext import NullTranslations
from typing import NamedTuple

from bot.engine.base.refusal import Refusal
from bot.engine.base.text import MAX_HP, fold, plain_signs
from bot.engine.base.typed import and_words, any_of, hit_point_words, in_english
from bot.engine.base.words import current_catalogue, tr_as
from bot.engine.contract.step import Step
from bot.engine.dice.formula import Formula
from bot.engine.dice.grammar import any_die
from bot.engine.features.hit_points import kind_named, kind_words
from bot.engine.features.notes.concentration import has_lapsed
from bot.engine.features.notes.stored import NOTES
from bot.engine.features.notes.wording import name_of_note
from bot.engine.model.fight import Combatant

TO_HIT, TO_SAVES, TO_AC, TO_DAMAGE, HP_A_TURN = "attacks", "saves", "ac", "damage", "hp"
_WORDS = {
    TO_HIT: "attacks?|to hit",
    TO_SAVES: "saves?",
    TO_AC: "ac",
    TO_DAMAGE: "damage",
    HP_A_TURN: "hp (?:a|per|each) turn",
}


class Addition(NamedTuple):
    """What one note adds to one kind of roll."""

    name: str
    sign: int
    amount: Formula
    kind: str  # Of damage, if the note names one.


class Added(NamedTuple):
    total: int
    working: str  # Each addition by its name, such as `Bless +3`.


def additions_to(step: Step, combatant: Combatant, what: str) -> list[Addition]:
    catalogue = current_catalogue()
    notes = [note for note in NOTES.of(combatant) if not has_lapsed(step, note)]
    return [one for note in notes for to, one in _read(note.text, catalogue) if to == what]


def additions(step: Step, combatant: Combatant, what: str) -> Added:
    """Roll what the combatant's notes add to attacks, saves or armour class."""
    rolled = [
        (one.name, one.sign * one.amount.roll(step.dice).total)
        for one in additions_to(step, combatant, what)
    ]
    working = ", ".join(f"{name} {number:+}".strip() for name, number in rolled)
    return Added(sum(number for _, number in rolled), working)


@lru_cache(maxsize=256)
def _read(text: str, catalogue: NullTranslations) -> tuple[tuple[str, Addition], ...]:
    typed = in_english(
        plain_signs(fold(text)),
        # Translators: What a note adds to, as in "Bless +1d4 attacks and saves".
        attacks=any_of(tr_as("typed", "attacks, attack")),
        saves=any_of(tr_as("typed", "saves")),
        ac=any_of(tr_as("typed", "AC, armor class")),
        damage=any_of(tr_as("typed", "damage")),
        hp=hit_point_words(),
        # Translators: As in "Regeneration +10 hp a turn".
        **{"a turn": any_of(tr_as("typed", "a turn, per turn")), "and": and_words()},
    )
    name = name_of_note(text)
    one = "|".join(_WORDS.values())
    shape = (
        rf"(?<!\S)([-+]) ?(\d*{any_die()}\d+(?:[-+]\d+)?|\d+)(?: ({kind_words()}))? "
        rf"(?:(?:to|on) )??((?:{one})(?:(?:,| and|, and| &) (?:{one}))*)\b"
    )
    found = []
    for sign, dice, kind, listed in re.findall(shape, typed):
        with suppress(Refusal):  # Dice that cannot be rolled leave it a plain note.
            if (amount := Formula.read(dice)) and amount.most <= MAX_HP:
                addition = Addition(name, int(f"{sign}1"), amount, kind_named(kind) or "")
                meant = (
                    to for to, words in _WORDS.items() if re.search(rf"\b(?:{words})\b", listed)
                )
                found += [(to, addition) for to in meant]
    return tuple(found)
