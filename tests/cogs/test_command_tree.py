"""Discord refuses the whole of a command if any part of it is over a limit."""

import re

from tests.kit.components import TEXT_BOX, of_type


def parts(command):
    yield command
    for option in command.get("options", ()):
        yield from parts(option)


async def test_the_tree_is_within_discords_limits(server):
    tree = server.env.bot.tree
    assert {"init", "roll"} <= {command.name for command in tree.get_commands()}
    for command in tree.get_commands():
        assert_within_limits(command.to_dict(tree))


def assert_within_limits(command):
    size = 0
    for part in parts(command):
        options, choices = part.get("options", []), part.get("choices", [])
        assert re.fullmatch(r"[-_a-z0-9]{1,32}", part["name"])
        # discord.py cuts a long description short, and puts an ellipsis for a missing one.
        assert 1 <= len(part["description"]) <= 100
        assert not part["description"].endswith("…"), part["name"]
        assert max(len(options), len(choices)) <= 25, part["name"]
        texts = [str(choice[key]) for choice in choices for key in ("name", "value")]
        assert all(1 <= len(text) <= 100 for text in texts), part["name"]
        size += sum(map(len, [part["name"], part["description"], *texts]))
    assert size <= 8000


async def test_every_text_option_has_a_length(server):
    tree = server.env.bot.tree
    options = [part for command in tree.get_commands() for part in parts(command.to_dict(tree))]
    typed = [one for one in options if one["type"] == 3 and "choices" not in one]
    assert typed
    assert [one["name"] for one in typed if "max_length" not in one] == []


async def test_text_that_grows_when_normalised_is_refused_and_gets_no_suggestions(server):
    refused = await server.command(server.gm, "help", system="ﷺ" * 30)
    assert "too long for “system”, which takes up to 400" in server.told(refused)
    assert await server.gm.autocomplete(server.channel, "init help", "system", "ﷺ" * 30) == []


async def test_a_box_has_a_length_that_is_checked_after_normalising(server):
    await server.skirmish(monsters="Ogre hp 30")
    form = await server.press(server.gm, "Damage")
    assert of_type(form.modal["components"], TEXT_BOX)[0]["max_length"] == 1000
    refused = await server.fill(server.gm, form, **{"whom-0": ["5"], "amount": "ﷺ" * 60})
    assert "too long for “How much”" in server.told(refused)
