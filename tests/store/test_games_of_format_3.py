"""A party from before every game had rules and a bonus of its own loses neither."""

import json
from types import SimpleNamespace

from bot.store import codec
from tests.engine.play.test_recipes import line_of, next_fight
from tests.kit.table import ARIA, GM, Table


def table_of(**rules):
    """A table between fights, whose party was stored by 1.2 with Aria at +8."""
    aria = {"player": ARIA.id, "name": "Aria", "side": "Players", "bonus": {"flat": 8}}
    aria["elsewhere"] = {"bonus_is": "modifier"}
    rules = {key.replace("__", "/"): value for key, value in rules.items()}
    stored = {"id": 7, "gms": {GM.id: "GM"}, "rules": rules, "characters": [aria], "revision": 3}
    party = codec.decode_party(3, json.dumps(stored).encode())
    return Table(None, home=SimpleNamespace(party=party))


def test_rules_stay_with_the_systems_name_and_the_bonus_goes_on_to_its_games():
    table = table_of(system="classic", game="", classic__die="d10")
    assert line_of(table) == "classic die=d10"
    assert (next_fight(table, "D&D"), table.one("Aria")["bonus"]) == ("classic", 8)


def test_the_last_game_keeps_its_bonus_and_what_it_took_from_its_system():
    table = table_of(system="ticks", game="feng-shui", ticks__groups="on", ticks__die="d20")
    assert (line_of(table), table.one("Aria")["bonus"]) == ("ticks die=d6 groups=on", 8)
    table = table_of(system="classic", game="13th-age", classic__die="2d10")
    assert line_of(table) == "classic die=2d10 shift=fight"
