"""Take the manual's pictures: `python -m tests.pictures`.

It plays the real bot in the simulator, with loaded dice, and photographs the messages at a phone's
width. docs/contributing/pictures.md says what to install. No test needs it.
"""

import argparse
import asyncio
import io
import shutil
from contextlib import asynccontextmanager
from functools import partialmethod
from pathlib import Path
from tempfile import TemporaryDirectory

import simcord
from PIL import Image
from playwright.async_api import BrowserType
from simcord.backend import serializers

from bot.client import create_bot
from tests.kit.components import MENU, of_type
from tests.kit.dice import LoadedDice
from tests.kit.server import Server

FOLDER = Path(__file__).parents[1] / "docs/pictures"
BROWSERS = ("chromium", "chromium-browser", "google-chrome")
WIDTH, HEIGHT, GAP = 390, 1100, 8
BACKGROUND, COLOURS = "#313338", 128
CARD_LEFT, CARD_RIGHT = 72, 374  # Where the simulator draws a message's card at that width.

HEROES = {
    "Aria": "+3 hp 27 AC 16\nLongsword: +7, 1d8+4 slashing",
    "Borin": "+1 hp 31 AC 18\nMace: +5, 1d6+3 bludgeoning",
    "Cass": "+2 hp 17 AC 12\nFire Bolt: +5, 1d10 fire",
}


@asynccontextmanager
async def new_server():
    with TemporaryDirectory() as folder:
        database, dice = Path(folder, "fights.db"), LoadedDice()
        bot = create_bot(database, dice=dice)
        try:
            async with simcord.run(bot, shard_count=1) as env:
                await bot.user.edit(username="Roundkeeper")
                yield Server(env, database, dice)
        finally:
            await bot.close()


async def photograph(server, viewer, target):
    """A message or a form, as this person sees it now."""
    await server.env.settle()
    preview = server.env.preview(server.channel, viewers=[viewer], width=WIDTH, height=HEIGHT)
    async with preview as page:
        capture = await page.screenshot(viewer=viewer, target=target, allow_incomplete=True)
    return Image.open(io.BytesIO(capture.png)).convert("RGB")


def card_of(photo):
    """A message's card, without the avatar and the name above it."""
    x = CARD_RIGHT - GAP
    top = next(y for y in range(photo.height) if photo.getpixel((x, y)) != photo.getpixel((0, y)))
    return photo.crop((CARD_LEFT, top, CARD_RIGHT, photo.height))


def save(name, *panels):
    """Write the panels side by side. Each is a list of photographs, from top to bottom."""
    width = max(photo.width for panel in panels for photo in panel) + GAP
    height = max(sum(photo.height + GAP for photo in panel) for panel in panels)
    sheet = Image.new("RGB", (len(panels) * width + GAP, height + GAP), BACKGROUND)
    for column, panel in enumerate(panels):
        top = GAP
        for photo in panel:
            sheet.paste(photo, (column * width + GAP, top))
            top += photo.height + GAP
    path = FOLDER / f"{name}.png"
    sheet.quantize(COLOURS, Image.Quantize.FASTOCTREE).save(path, optimize=True)
    print(f"{path.name}: {path.stat().st_size // 1000} kB")


async def attack(server, member, target, *faces):
    """Press Attack, and send the form with its first attack and this target."""
    form = await server.press(member, "Attack")
    menus = {menu["custom_id"]: menu["options"] for menu in of_type(form.modal["components"], MENU)}
    whom = [one["value"] for one in menus["whom-0"] if one["label"].startswith(target)]
    server.dice.load(*faces)
    await server.fill(member, form, attack=[menus["attack"][0]["value"]], **{"whom-0": whom})


def last_attack(server):
    return [message for message in server.public if server.text(message).startswith("⚔️")][-1]


async def invite(server):
    """Tell the bot that it has been added to the server, and return its greeting."""
    backend = server.env.backend
    backend.edit_guild(server.guild.id, {"system_channel_id": server.channel.id})
    payload = serializers.guild_create_payload(backend, backend.get_guild(server.guild.id))
    del payload["unavailable"]
    backend.emit("GUILD_CREATE", payload)
    await server.env.settle()
    return server.public[-1]


async def first_evening(server):
    """Write the pictures of docs/playing/first-evening.md, and return the README's D&D panel."""
    gm, aria, friends = server.gm, server.aria, server.players[:3]

    async def seen(target=None, by=gm):
        return await photograph(server, by, target or server.board)

    greeting = await invite(server)
    games = (await server.press(gm, "Start a fight", greeting)).response
    asking = [await seen(greeting), await seen(games)]
    await server.pick(gm, games, "D&D")
    save("start", asking, [await seen()])

    for friend, stats in zip(friends, HEROES.values(), strict=True):
        await server.press(friend, "Join")
        offer = server.channel.history(viewer=friend)[-1]
        if friend is aria:
            offered = await seen(offer, aria)
        await server.fill(friend, await server.press(friend, "Character", offer), stats=stats)
    form = await aria.slash(server.channel, "character")  # The same form, now filled in.
    save("join", [offered], [await seen(form, aria)])

    monsters = "Goblin x3 +2 hp 7 AC 15"
    await server.fill(gm, await server.press(gm, "Add monsters"), names=monsters)
    whose = (await server.press(gm, "Character")).response
    form = await server.pick(gm, whose, "Goblin 1–3")
    await server.fill(gm, form, stats="+2 hp 7 AC 15\nScimitar: +4, 1d6+2 slashing")
    to_roll = await seen()
    server.dice.load(16, 11, 5, 13, 8, 2)
    for person in (*friends, gm):
        await server.press(person, "Roll")
    save("roll", [to_roll], [await seen()])

    form = await seen(await server.press(aria, "Attack"), aria)
    await attack(server, aria, "Goblin 2", 12, 5)
    save("attack", [form], [await seen(by=aria), await seen(last_attack(server), aria)])
    await server.press(aria, "Done")
    await attack(server, gm, "Borin", 15, 3)
    await server.press(gm, "Done")
    await attack(server, server.borin, "Goblin 1", 13, 1)
    for_readme = [await seen(), await seen(last_attack(server))]

    await server.press(server.borin, "Done")
    await attack(server, server.cass, "Goblin 3", 14, 8)
    await server.press(server.cass, "Done")
    await attack(server, aria, "Goblin 1", 17, 2)
    await server.press(gm, "End fight")
    summary = await seen()
    save("end", [summary], [await seen((await server.press(gm, "Next fight")).response)])
    return for_readme


async def exchange(server):
    """A World of Darkness attack as it is declared, and then with its four pools thrown."""
    gm, marcus = server.gm, server.aria
    await server.command(gm, "start", system="interrupts")
    await server.command(marcus, "join", name="Marcus", bonus="6")
    await server.command(gm, "add", names="Vampire +8 (vampire, dodge 4, soak 3)")
    await marcus.slash(server.channel, "character", stats="Machete: pool 7, 5 lethal")
    server.dice.load(5, 7)
    await server.press(marcus, "Roll")
    await server.press(gm, "Roll")
    await attack(server, marcus, "Vampire")
    declared = await photograph(server, gm, server.board)
    await server.press(gm, "Dodge")
    server.dice.load(*(9, 8, 7, 6, 4, 3, 2), *(7, 8, 2, 3), *(10, 8, 7, 6, 3, 2), *(8, 4, 2))
    await server.press(marcus, "Rolling")
    return [declared, await photograph(server, gm, last_attack(server))]


async def alternating_sides(server):
    await server.skirmish("sides", "Orc x4 hp 15, Ogre hp 59")
    await server.press(server.aria, "Done")
    await server.command(server.gm, "hp", who="Ogre", change="-31")
    await server.command(server.gm, "act", who="Orc 1")
    await server.press(server.gm, "Done")
    return [await photograph(server, server.gm, server.board)]


async def take_all():
    panels = []
    for scene in (first_evening, exchange, alternating_sides):
        async with new_server() as server:
            panels.append([card_of(photo) for photo in await scene(server)])
    save("readme", *panels)


def main():
    parser = argparse.ArgumentParser(description="Take the manual's pictures.")
    parser.add_argument(
        "--browser",
        default=next(filter(None, map(shutil.which, BROWSERS)), None),
        help="Chromium or Chrome (default: one on the PATH, or else Playwright's own)",
    )
    # SimCord has no setting for which browser it starts.
    browser = parser.parse_args().browser
    BrowserType.launch = partialmethod(BrowserType.launch, executable_path=browser)
    FOLDER.mkdir(exist_ok=True)
    asyncio.run(take_all())


if __name__ == "__main__":
    main()
