"""Bringing a stored encounter up to the present format.

Upgraders work on plain dicts and name what the old format named, so they outlive the classes.
"""

import re
from collections.abc import Callable, Sequence
from typing import Any
from zlib import crc32

from bot.engine.base.text import fold

Stored = dict[str, Any]

_LEVELS = ("unhurt", "bruised", "hurt", "injured", "wounded", "mauled", "crippled", "incapacitated")


def _from_format_1(encounter: Stored) -> Stored:
    fight, system = encounter["fight"], encounter["system"]
    hidden = [entry["combatant"] for entry in encounter["hidden"]]
    for one in (*fight["roster"], *hidden, *encounter["memory"]["characters"]):
        fields = ("health", "cards", "willpower", "fixed")
        one["traits"] = {key: one.pop(key) for key in fields if key in one}
        if "bonus" in one:
            one["bonus"] = {"flat": one["bonus"]}
    # The order in which turns were taken was not kept. A deck's is the nearest thing to it.
    acted = [one["id"] for one in fight["roster"] if one.get("used")]
    fight["played"] = [w for w in dict.fromkeys([*system.get("turned", []), *acted]) if w in acted]
    if ranking := system.pop("ranking", None):
        system |= _flat_ranking(ranking)
    return encounter


def _flat_ranking(ranking: Stored) -> Stored:
    """Convert format 1's ranking, in which the place reached was a sort key and not an id."""
    passes, *reached = ranking["count"] or [0]
    sign = 1 if ranking["lowest_first"] else -1
    keys = {
        int(who): [
            sign * part
            for part in (r["total"], r["bonus"] + r.get("penalty", 0), *r.get("roll_offs", []))
        ]
        for who, r in ranking["ranks"].items()
    }
    passed = [who for who, key in keys.items() if key[: len(reached)] <= reached and reached]
    return {
        "ranks": ranking["ranks"],
        "present": ranking["present"],
        "passes_done": passes,
        "reached": max(passed, key=keys.__getitem__, default=None),
    }


def _from_format_2(encounter: Stored) -> Stored:
    """Notes move to their feature, wounds become lethal marks, and the latest line an event."""
    fight, memory = encounter["fight"], encounter["memory"]
    hidden = [entry["combatant"] for entry in encounter["hidden"]]
    bearers = [*fight["roster"], *fight.get("departed", []), *hidden]
    bearers += [member for group in bearers for member in group.get("members", [])]
    for one in (*bearers, *memory["characters"], *memory.get("resting", [])):
        if notes := one.pop("notes", None):
            one.setdefault("traits", {})["notes"] = notes
        if level := one.get("traits", {}).get("health"):
            one["traits"]["marks"] = "X" * _LEVELS.index(level)
    kept = {"notes-used": fight.pop("notes_used", []), "notes-ended": fight.pop("expired", [])}
    fight["kept"] = {key: value for key, value in kept.items() if value}
    secret_notes = encounter.pop("secret_notes", {})
    encounter["secrets"] = {who: {"notes": notes} for who, notes in secret_notes.items() if notes}
    if (fight["preset"], fight["phase"]) == ("static", "rolling"):
        fight["phase"] = "gathering"
    known = {(one["player"], one["name"]) for one in memory["characters"]}
    returned = (one for one in fight["roster"] if (one.get("player"), one["name"]) in known)
    encounter["came_with_party"] = [one["id"] for one in returned]
    encounter["without_party"] = bool(memory.get("resting"))
    fight["last"] = {"round": fight["round"], "text": fight["last"], "kind": "earlier"}
    return encounter


FIRST_WITH_IDS = 4  # Before this format, a character was known by their player and their name.


def first_id(player: int, name: str) -> int:
    """The id of a character from before there were ids. Format 3 had these in its notes."""
    return 1 + crc32(repr((player, fold(name))).encode()) % (2**32 - 1)


def _with_id(character: Stored | None, named: Stored | None = None) -> Stored | None:
    named = named or character
    return character and named and character | {"id": first_id(named["player"], named["name"])}


def party_with_ids(party: Stored) -> Stored:
    return party | {
        key: [*map(_with_id, party.get(key, []))] for key in ("characters", "concealed")
    }


def _change_with_ids(change: Stored, concealed: Sequence[list[Stored]] = ([], [])) -> Stored:
    """A party change with ids for its characters. Both of a pair get the later name's id."""
    pairs = [
        [_with_id(one, now or was) for one in (was, now)]
        for was, now in change.get("characters", [])
    ]
    were, are = (
        {first_id(c["player"], c["name"]): _with_id(c) for c in some} for some in concealed
    )
    return change | {
        "characters": pairs,
        "concealed": [[were.get(n), are.get(n)] for n in were | are],
    }


# In format 3 these games shared the bonus of their system, which it knew as `modifier`.
_OWN_BONUSES = {
    "chronicles-of-darkness": "dexterity-and-composure",
    "cyberpunk-red": "reflexes",
    "mythras": "dex-and-int",
    "greyhawk-initiative": "delay",
    "weapon-speed": "delay",
    "feng-shui": "speed",
    "hackmaster": "seconds",
}
# Every game took these rules from its system, and these two games took all the others as well.
_SHARED_WITH_GAMES = ("groups", "below_zero", "concentration_dc", "morale")
_SHARED_ALL = ("13th-age", "forbidden-lands")


def _give_game_its_bonuses(stored: object, game: str) -> None:
    """Mark each bonus in use, anywhere in `stored`, as standing for what it does in the game."""
    if game not in _OWN_BONUSES:
        return
    if isinstance(stored, dict) and stored.get("bonus_is") == "modifier":
        stored["bonus_is"] = _OWN_BONUSES[game]
    elif isinstance(stored, dict | list):
        for part in stored.values() if isinstance(stored, dict) else stored:
            _give_game_its_bonuses(part, game)


def party_by_game(party: Stored) -> Stored:
    """The game that a party played last keeps the rules and bonuses that it had from its system."""
    rules: dict[str, str] = party.get("rules", {})
    if not (game := rules.get("game")):
        return party
    _give_game_its_bonuses(party, game)
    system = rules["system"]
    of_system = {key.removeprefix(f"{system}/"): key for key in rules if key.count("/") == 1}
    inherited = {
        f"{system}/{game}/{name}": rules[key]
        for name, key in of_system.items()
        if name in _SHARED_WITH_GAMES or (game in _SHARED_ALL and name != key)
    }
    return party | {"rules": inherited | rules, "games_named": [f"{system}/{game}"]}


def _order_in_parts(system: Stored) -> Stored:
    """Move the fields of a stored order of totals, its own and those under `house`, into parts."""
    house: Stored = system.pop("house", {})
    system |= {
        "totals": {key: system.pop(key) for key in ("ranks", "modifiers") if key in system},
        "arrivals": {"present": system.pop("present", [])},
        "reorderings": system.pop("shifts", []),
        "shifts": {"of": house.pop("shifted", {}), "still_late": house.pop("still_late", [])},
    }
    return system | house


def _armour_as_numbers(combatant: Stored, secrets: Stored) -> None:
    """Turn an armour class stored as secret text, such as `AC 6 [13]`, into a trait."""
    text = secrets.get(str(combatant["id"]), {}).pop("armour-class", "").replace("−", "-")
    if numbers := [int(number) for number in re.findall(r"-?\d+", text.replace("–", "-"))[:2]]:
        both = sorted(numbers, reverse=numbers[0] in (10, 11)) if "[" in text else numbers[:1]
        armour = dict(zip(("number", "ascending"), both, strict=False))
        combatant.setdefault("traits", {})["armour-class"] = armour


def _from_format_3(encounter: Stored) -> Stored:
    """Characters get ids, all that concerns the party moves to `link`, and orders get parts."""
    if "present" in encounter["system"]:
        encounter["system"] = _order_in_parts(encounter["system"])
    fight, borrowed = encounter["fight"], encounter.pop("borrowed", {})
    _give_game_its_bonuses(encounter, fight.get("game", ""))
    takers = [*fight["roster"], *fight.get("departed", [])]
    named = [(one, one["name"]) for taker in takers for one in taker.get("members") or [taker]]
    named += [(entry["combatant"], entry["kind"]) for entry in encounter.get("hidden", [])]
    own_values = {}
    for one, name in named:
        player = borrowed.get(str(one["id"]), one.get("player"))
        if player and one.get("role") != "summon":
            one["character"] = first_id(player, name)
        _armour_as_numbers(one, encounter.get("secrets", {}))
        if str(one["id"]) in borrowed:
            own_values[str(one["character"])] = ["player"]
    wrote = encounter.pop("wrote", None)
    encounter["link"] = {
        "own_values": own_values,
        "arrivals": encounter.pop("came_with_party", []),
        "replacements": encounter.pop("party_changes", 0),
        "wrote": None if wrote is None else _change_with_ids(wrote),
        "steps_since": [
            step | {"change": _change_with_ids(step["change"], step.get("concealed", ([], [])))}
            for step in encounter.pop("party_steps", [])
        ],
    }
    for flag in ("without_party", "party_is_a_guess", "system_was_typed"):
        encounter["link"][flag] = encounter.pop(flag, False)
    return encounter


# Upgrader N takes format N + 1 to N + 2.
UPGRADERS: list[Callable[[Stored], Stored]] = [_from_format_1, _from_format_2, _from_format_3]
