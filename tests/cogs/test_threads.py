"""A thread or a forum post carries the campaign on."""

import json
import re

import discord
import pytest
from msgspec.structs import replace

from tests.kit.components import MENU, of_type
from tests.store.test_store import sql


async def enter_thread(server, parent):
    channel = server.env.bot.get_channel(parent.id)
    if isinstance(channel, discord.ForumChannel):
        thread, _ = await channel.create_thread(name="Chapter", content="It begins.")
    else:
        thread = await channel.create_thread(name="Aside", type=discord.ChannelType.public_thread)
    await server.env.settle()
    server.channel = next(one for one in parent.threads if one.id == thread.id)


async def campaign(server, gm, system, *players):
    await server.command(gm, "start", system=system)
    await server.command(gm, "rules", rule="remind", value="12")
    for player in players:
        await server.command(player, "join", bonus="3")


async def started(server, gm, **options):
    await server.command(gm, "start", **options)
    answer = await server.command(gm, "export")
    export = json.loads(await answer.response.attachments[0].read())
    return export["system"], export["rules"]["remind"], [c["name"] for c in export["combatants"]]


@pytest.mark.parametrize("ended", [False, True])
async def test_a_thread_starts_with_its_parents_system_rules_and_party(server, ended):
    parent = server.channel
    await campaign(server, server.gm, "classic", server.aria, server.borin)
    await server.command(server.gm, "add", names="Ogre")
    await server.command(server.gm, "add", names="Assassin", hidden=True)
    await server.command(server.gm, "add", names="Double", hidden=True, player=server.cass)
    if ended:
        await server.command(server.gm, "end")
    before = await server.export()

    await enter_thread(server, parent)
    assert await started(server, server.dara) == ("classic", "12", ["Aria", "Borin"])
    assert "run by Dara" in server.text()
    assert "a copy of Aria and Borin. What happens here stays here." in server.text()
    query = f"SELECT encounter FROM channels WHERE channel_id = {server.channel.id}"
    [(stored,)] = sql(server.database, query)
    assert not [name for name in (b"Ogre", b"Assassin", b"Double") if name in stored]

    await server.command(server.dara, "remove", who="Aria")
    server.channel = parent
    assert await server.export() == before


async def test_a_thread_can_open_without_the_party_and_keeps_it(server):
    parent = server.channel
    await campaign(server, server.gm, "classic", server.aria)
    await enter_thread(server, parent)
    assert await started(server, server.gm, system="cards", party=False) == ("cards", "12", [])
    await server.command(server.borin, "join")
    await server.command(server.gm, "end")
    assert await started(server, server.gm) == ("cards", "12", ["Aria", "Borin"])


async def test_a_post_goes_on_with_the_party_that_its_starter_has_in_that_forum(server):
    forum, other = map(server.guild.create_forum_channel, ["play", "other"])
    await server.env.settle()
    for parent, gm, system, player in [
        (forum, server.gm, "cards", server.aria),
        (forum, server.gm, "classic", server.borin),
        (forum, server.dara, "popcorn", server.cass),
        (other, server.gm, "declare", server.cass),
    ]:
        await server.env.advance_time(1)
        await enter_thread(server, parent)
        await campaign(server, gm, system, player)
    await enter_thread(server, forum)
    assert await started(server, server.gm) == ("classic", "12", ["Aria", "Borin"])
    await enter_thread(server, forum)
    assert await started(server, server.cass) == ("popcorn", "12", ["Cass"])
    await enter_thread(server, other)
    assert await started(server, server.dara) == ("sides", "off", [])


async def test_a_parent_that_cannot_be_read_does_not_stop_its_thread(server):
    await campaign(server, server.gm, "classic", server.aria)
    sql(server.database, "UPDATE channels SET encounter = x'00'")
    await server.restart()
    await enter_thread(server, server.channel)
    assert await started(server, server.gm) == ("classic", "12", ["Aria"])


async def test_the_inherited_system_is_offered_first(server):
    await campaign(server, server.gm, "popcorn", server.aria)
    await enter_thread(server, server.channel)
    offer = await server.command(server.gm, "add", names="Orc")
    [menu] = of_type(server.components(offer.response), MENU)
    assert menu["options"][0]["value"] == "popcorn"
    await server.pick(server.gm, offer.response, menu["options"][0]["label"])
    assert [c["name"] for c in (await server.export())["combatants"]] == ["Aria", "Orc"]


async def as_after_an_upgrade(server, parent, *weeks):
    """A thread for each list of players, each with a party of its own that has the thread's id."""
    store = server.env.bot.responder.service.store
    for players in weeks:
        await server.env.advance_time(1)
        await enter_thread(server, server.guild.create_text_channel("apart"))
        await campaign(server, server.gm, "classic", *players)
        await server.command(server.gm, "end")
        party = await store.party(await store.party_id_of(server.channel.id))
        await store.save_party(server.guild.id, replace(party, id=server.channel.id, revision=1))
    sql(server.database, f"UPDATE channels SET parent_id = {parent.id}")
    sql(server.database, "UPDATE party_channels SET party_id = channel_id")
    await server.restart()


async def test_the_threads_of_a_campaign_from_before_parties_are_asked_about_once(server):
    parent, friends = server.channel, [server.aria, server.borin]
    await as_after_an_upgrade(server, parent, friends, friends, [*friends, server.cass])
    await enter_thread(server, parent)
    asked = await server.command(server.gm, "start")
    [menu] = of_type(server.components(asked.response), MENU)
    assert len(menu["options"]) == 3
    assert re.search(r"\n1\. Aria, Borin and Cass · <#\d+> · <t:\d+:d>\n", server.told(asked))
    await server.pick(server.gm, asked.response, "Aria, Borin and Cass")
    await server.command(server.gm, "end")

    await enter_thread(server, parent)
    assert await started(server, server.gm) == ("classic", "12", ["Aria", "Borin", "Cass"])


async def test_another_campaign_from_before_parties_is_still_offered(server):
    parent = server.channel
    await as_after_an_upgrade(server, parent, [server.aria], [server.aria], [server.cass])
    await enter_thread(server, parent)
    await server.pick(server.gm, (await server.command(server.gm, "start")).response, "2. Aria")
    await enter_thread(server, parent)
    [menu] = of_type(server.components((await server.command(server.gm, "start")).response), MENU)
    assert {option["label"] for option in menu["options"]} == {"1. Aria", "2. Cass"}
