"""Reading and writing one attack, such as `Longsword: +7, 1d8+4 slashing`."""

import re
from typing import Any

from msgspec.structs import replace

from bot.engine.base.refusal import Refusal
from bot.engine.base.text import fold, parse_name, parse_number, parse_text, quote
from bot.engine.base.words import tr, tr_later
from bot.engine.dice.formula import Bonus, Formula
from bot.engine.dice.pools import EASIEST, HARDEST, USUAL_DIFFICULTY
from bot.engine.dice.roll_line import RollLine
from bot.engine.features.hit_points import TO_ASCENDING, WOUNDS, Damage, read_damage
from bot.engine.features.notes import MAX_NOTE_ROUNDS
from bot.engine.features.stats.stored import MAX_POOL, MAX_TIMES, Attack, SaveCalled
from bot.engine.features.stats.words import UnreadLine, after_first_word, in_grammar, own_word

# The shapes that a refusal shows, by the first of these words that the unread line holds.
_SHAPES = {
    "note": tr_later("Hold: save Wis 15, note Paralyzed, 10 rounds, concentration"),
    "save": tr_later("Fireball: save Dex 15 half, 8d6 fire"),
    "heal": tr_later("Cure: heal 1d8+3"),
    "roll": tr_later("Stealth: roll d20+5"),
    "pool": tr_later("Machete: pool 7, 5 lethal"),
    "thac0": tr_later("Sword: THAC0 17, 1d8"),
    "": tr_later("Longsword: +7, 1d8+4 slashing"),
}
_WAYS_TO_SETTLE = {"to_hit", "save", "pool", "heal", "roll"}
_SAVE = re.compile(r"save (?:vs\.? )?([^\W\d][^\d]{0,23}?)(?: (?:dc ?)?(\d{1,2}))?( half)?", re.I)
# A character sheet's order of words: `DC 15 Dex save`, or `Dex save DC 15`.
_SAVE_LAST = re.compile(r"^(?:dc ?(\d{1,2}) )?([^\W\d]+) (?:save|saving throw)\b", re.I)
# A roll to hit that no comma follows, or that is written with its die.
_NO_COMMA = re.compile(r"^( ?[-+]\d+(?: to hit)?) (?=\d*d\d)", re.I)
_OWN_D20 = re.compile(r"^ ?1?d20 ?(?=[-+] ?\d+ ?,.*\dd\d)", re.I)
_THAC0 = re.compile(r"thac[0o] ?(\d{1,2})(?: ?\[([-+]?\d{1,2})\])?")


def attack_shape(line: str) -> str:
    return next(shape for word, shape in _SHAPES.items() if word in fold(in_grammar(line)))


def read_attack(line: str) -> Attack:
    title, _, body = line.partition(":")
    counted = re.fullmatch(r"(.+?) ?[x×] ?(\d{1,9})", title.strip())
    times = parse_number(counted[2], 1, MAX_TIMES, tr("The number of attacks")) if counted else 1
    attack = Attack(parse_name(counted[1] if counted else title), times)

    said: dict[str, Any] = {}
    clauses = _NO_COMMA.sub(r"\1,", _OWN_D20.sub("", body)).removesuffix(".").split(",")
    for clause in filter(None, map(str.strip, clauses)):
        parts = _read_clause(clause)
        if parts and "damage" in said and any(one.kind for one in parts.get("damage", ())):
            parts["damage"] = said.pop("damage") + parts["damage"]
        if parts is None or not said.keys().isdisjoint(parts):
            if said or not (routine := _routine(body)):
                raise UnreadLine(line, attack_shape(line))
            return replace(attack, routine=routine)
        said |= parts
    if said.pop("half", False):
        if "save" not in said:
            raise UnreadLine(line, _SHAPES["save"])
        said["save"] = replace(said["save"], half=True)
    if not _goes_together(said):
        raise UnreadLine(line, attack_shape(line))
    attack = replace(attack, **said)
    if what_it_does(attack).isdecimal():  # Such as `Speed: 30`, which would always hit for 30.
        raise Refusal(
            tr(
                "{typed} is not a stat that I keep. An attack needs dice or a kind of damage.",
                typed=quote(line),
            )
        )
    return attack


def _read_clause(clause: str) -> dict[str, Any] | None:
    """The fields of an `Attack` that the text between two commas gives."""
    english = in_grammar(clause)
    typed = fold(english)
    word, rest = typed.partition(" ")[0], after_first_word(clause)
    if typed in ("magical", "agile", "concentration", "half"):
        return {typed: True}
    if word == "uses" and rest:
        return {"uses": parse_name(rest)}
    if word == "note" and rest:
        return {"note": parse_text(rest, tr("A note"))}
    if word == "roll" and rest:
        dice = f"d20{rest}" if typed.removeprefix("roll ")[0] in "+-" else rest
        RollLine.parse(dice)
        return {"roll": dice}
    if word in ("heal", "heals"):
        amounts = read_damage(rest)
        return {"heal": amounts[0].amount} if amounts and not amounts[0].kind else None
    in_order = _SAVE_LAST.sub(lambda said: f"save {said[2]} {said[1] or ''}".strip(), english)
    if save := _SAVE.fullmatch(in_order):
        dc = int(save[2]) if save[2] else None
        return {"save": SaveCalled(save[1].strip(), dc, bool(save[3]))}
    return _read_numbers(typed)


def _read_numbers(typed: str) -> dict[str, Any] | None:
    if pool := re.fullmatch(r"pool ?(\d+)", typed):
        return {"pool": parse_number(pool[1], 1, MAX_POOL, tr("A pool"))}
    if difficulty := re.fullmatch(r"diff(?:iculty)? ?(\d+)", typed):
        return {"difficulty": parse_number(difficulty[1], EASIEST, HARDEST, tr("Difficulty"))}
    if rounds := re.fullmatch(r"(\d+) rounds?", typed):
        return {"rounds": parse_number(rounds[1], 1, MAX_NOTE_ROUNDS, tr("Rounds"))}
    if thac0 := _THAC0.fullmatch(typed):
        return {"to_hit": Bonus(int(thac0[2]) if thac0[2] else TO_ASCENDING - int(thac0[1]))}
    if typed[0] in "+-":
        try:
            return {"to_hit": Bonus.parse(typed.removesuffix(" to hit"))}
        except Refusal:
            return None
    plain, flags = re.subn(r" (?:magical|agile)\b", "", typed)
    if (damage := read_damage(plain)) is None:
        return None
    after = {flag: True for flag in ("magical", "agile") if flags and f" {flag}" in typed}
    return {"damage": damage, **after}


def _routine(body: str) -> tuple[str, ...]:
    """The attacks that `Multiattack: Bite + Claw` names."""
    names = [name.strip() for name in body.split("+")]
    is_routine = 1 < len(names) <= MAX_TIMES and all(name[:1].isalpha() for name in names)
    return tuple(map(parse_name, names)) if is_routine and "," not in body else ()


def _goes_together(said: dict[str, Any]) -> bool:
    damage: tuple[Damage, ...] = said.get("damage", ())
    if len(ways := said.keys() & _WAYS_TO_SETTLE) > 1:
        return False
    if "pool" in ways:
        return len(damage) == 1 and _is_pool_of_wounds(damage[0])
    if "difficulty" in said or ({"rounds", "concentration"} & said.keys() and "note" not in said):
        return False
    if "roll" in ways:
        return said.keys() <= {"roll", "uses"}
    return not damage if "heal" in ways else bool(ways or damage or "note" in said)


def _is_pool_of_wounds(damage: Damage) -> bool:
    is_number = damage.amount == Formula(damage.amount.flat)
    return is_number and damage.amount.flat <= MAX_POOL and damage.kind in WOUNDS


def attack_line(attack: Attack) -> str:
    """The attack as `read_attack` takes it."""
    times = f" x{attack.times}" if attack.times > 1 else ""
    return f"{attack.name}{times}: {what_it_does(attack)}"


def what_it_does(attack: Attack) -> str:
    """The clauses after the attack's name, in the table's words."""

    def labelled_with(word: str, value: object) -> str:
        return f"{own_word(word)} {value}" if value else ""

    save, is_usual = attack.save, attack.difficulty == USUAL_DIFFICULTY
    called = [save.name, str(save.dc or ""), own_word("half") * save.half] if save else []
    rounds = "round" if (attack.rounds, own_word("rounds")) == (1, "rounds") else own_word("rounds")
    clauses = [
        str(attack.to_hit or ""),
        labelled_with("save", " ".join(filter(None, called))),
        labelled_with("pool", attack.pool),
        labelled_with("heal", attack.heal),
        labelled_with("roll", attack.roll),
        " + ".join(attack.routine),
        " + ".join(map(str, attack.damage)),
        labelled_with("diff", None if is_usual else attack.difficulty),
        own_word("magical") * attack.magical,
        own_word("agile") * attack.agile,
        labelled_with("uses", attack.uses),
        labelled_with("note", attack.note),
        f"{attack.rounds} {rounds}" if attack.rounds else "",
        own_word("concentration") * attack.concentration,
    ]
    return ", ".join(filter(None, clauses))
