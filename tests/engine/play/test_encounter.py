"""A step works on a copy, so a refusal or an undo finds the original as it was."""

from collections.abc import Mapping
from typing import get_origin

import pytest
from msgspec import Struct, structs

from bot.engine.features.attacks.stored import Volley
from bot.engine.model import actions
from bot.engine.play.encounter import copy
from bot.engine.systems import PRESETS
from tests.kit.table import ARIA, BORIN, Table
from tests.store.freeze import mid_turn


def changeable(part):
    """Each list, dict, set and struct that can be changed in place.

    A frozen struct is a value, and so is a field that mypy guards as a `Mapping`.
    """
    if isinstance(part, Volley):  # It is copied before any change, which the random fights check.
        inside = ()
    elif isinstance(part, Struct) and not part.__struct_config__.frozen:
        yield part
        inside = [
            tuple(value.values()) if get_origin(field.type) is Mapping else value
            for field, value in zip(structs.fields(part), structs.astuple(part), strict=True)
        ]
    elif isinstance(part, list | dict | set):
        yield part
        inside = part.values() if isinstance(part, dict) else part
    else:
        inside = part if isinstance(part, tuple) else ()
    for one in inside:
        yield from changeable(one)


@pytest.mark.parametrize("system", PRESETS)
def test_a_copy_shares_nothing_that_can_be_changed(system):
    table = Table("static").join(ARIA, bonus="40").add("Double", player=BORIN.id, hidden=True)
    table.do(actions.End())
    table.do(actions.SetRule(rule="die", value="d8", system="batches"))
    for actor, action in mid_turn(system):
        table.do(table.answering(action, actor), actor)
    original = {id(part) for part in changeable(table.encounter)}
    assert [part for part in changeable(copy(table.encounter)) if id(part) in original] == []
