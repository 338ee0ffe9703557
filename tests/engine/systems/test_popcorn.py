import pytest

from bot.engine.contract.questions import Choice
from bot.engine.model import actions
from tests.kit.table import ARIA, BORIN, CASS, Table

ANN, BO = ARIA, BORIN


def three(**rules):
    return Table("popcorn", **rules).join(ANN, name="Ann").join(BO, name="Bo").add("Orc")


def test_each_names_the_next_and_the_last_names_who_opens():
    table = three()
    table.tap("go", by=ANN)
    table.press("done", by=ANN, target="Orc")
    with table.refused("Ann has already acted"):
        table.do(actions.Next(target="Ann"))
    table.tap("done")
    assert table.acting == "Bo"
    table.do(actions.Next(target="Bo"), BO)
    assert (table.turns(), table.round, table.acting) == (["Ann", "Orc", "Bo"], 2, "Bo")


def test_the_last_may_be_kept_from_naming_themselves():
    table = three(last="others").next(3)
    with table.refused("Bo has to name someone else"):
        table.press("done", by=BO, target="Bo")


def test_a_players_plain_next_asks_who_is_next():
    table = three().next()
    with pytest.raises(Choice, match="Who goes next") as asked:
        table.next(by=ANN)
    assert (list(asked.value.options.values()), asked.value.name) == (["Bo", "Orc"], "target")


def test_the_gms_plain_next_alternates_sides_while_it_can():
    table = three().join(CASS).add("Imp")
    assert table.play_round() == ["Ann", "Orc", "Bo", "Imp", "Cass"]
    assert table.acting == "Orc"


def test_when_the_one_acting_goes_down_the_gm_names_the_next():
    table = three().next()
    table.edit("Ann", status="down")
    assert "Waiting for the GM to name" in table.board
    with table.refused("Only the GM"):
        table.tap("name-next", by=BO)
    table.do(actions.Next(target="Orc"))
    assert table.play_round() == ["Orc", "Bo"]


def test_one_given_the_floor_hands_it_back_and_names_nobody():
    table = three().next()
    table.act("Orc")
    table.press("done")
    assert table.acting == "Ann"


def test_a_hidden_monster_cannot_be_named():
    table = three().add("Spy", hidden=True).next()
    with table.refused("Nobody in the fight is called"):
        table.press("done", by=ANN, target="Spy")


async def test_a_turn_is_one_pick_on_the_board(server):
    await server.skirmish("popcorn", "Orc")
    await server.press(server.aria, "I'll go")
    for person, following in [
        (server.aria, "Orc"),
        (server.gm, "Dara"),
        (server.dara, "Borin"),
    ]:
        await server.pick(person, server.board, following)
    await server.press(server.borin, "Done")
    await server.pick(server.cass, server.board, "Cass")
    assert await server.turns() == ["Aria", "Orc", "Dara", "Borin", "Cass"]
    assert "## Round 2" in server.text()
    assert "Cass's turn" in server.text()


async def test_any_of_a_hundred_can_be_named(server):
    await server.skirmish("popcorn", "Goblin x96")
    await server.press(server.aria, "I'll go")
    asked = await server.press(server.aria, "Done")
    await server.pick(server.aria, asked.response, "Goblin 96")
    assert "Goblin 96's turn" in server.text()
