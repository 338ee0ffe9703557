"""Whole fights by taps, with an attack or a spell in every turn, and what they cost in inputs."""

from tests.kit.components import MENU, of_type

HEROES = {
    "aria": "+3 hp 60 AC 18; saves Dex +1, Con +5; Longsword: +7, 1d8+4 slashing",
    "borin": "+1 hp 50 AC 18; saves Dex +0, Con +3; Mace: +5, 1d6+3 bludgeoning; Cure: heal 1d8+3;"
    "Bless: note Bless +1d4 attacks and saves, 10 rounds, concentration",
    "cass": "+2 hp 40 AC 13; saves Dex +2; Slots 3 2/2 long rest; Fire Bolt: +7, 2d10 fire;"
    "Fireball: save Dex 15 half, 8d6 fire, uses Slots 3",
    "dara": "+4 hp 1/45 AC 15; saves Dex +7; Rapier: +7, 1d8+4 piercing",
}
BLOCKS = """Ogre
Large giant
Armor Class 11
Hit Points 259
STR 19 (+4) DEX 8 (-1) CON 16 (+3) INT 5 (-3) WIS 7 (-2) CHA 7 (-2)
Actions
Greatclub. Melee Weapon Attack: +6 to hit, reach 5 ft., one target. Hit: 6 (1d4 + 4) bludgeoning damage.
"""  # noqa: E501


WEAPONS = {"Pike": "Pike: Spear"}  # A retainer's attacks are in its leader's form.


class Evening:
    def __init__(self, server):
        self.server = server

    async def stats(self, member, text, **options):
        await member.slash(self.server.channel, "character", stats=text, **options)

    async def state(self):
        return (await self.server.env.bot.responder.service.state(self.server.channel.id)).encounter

    async def up(self):
        """Whoever may act now, with the person who plays them."""
        combatant = (await self.state()).called[0]
        players = {player.id: player for player in self.server.players}
        return combatant, players.get(combatant.player, self.server.gm)

    async def attack(self, member, name=None, targets=(), attackers=()):
        """Press Attack, and send its form with these picks in place of what it opened with."""
        server = self.server
        asked = await server.press(member, "Attack")
        menus = {m["custom_id"]: m["options"] for m in of_type(asked.modal["components"], MENU)}

        def picks(key, wanted):
            named = [o for o in menus[key] if o["label"].partition(" · ")[0] in wanted]
            chosen = named or [o for o in menus[key] if o.get("default")] or menus[key][:1]
            return [one["value"] for one in chosen]

        values = {"attack": picks("attack", [name]), "whom-0": picks("whom-0", targets)}
        if "attackers-0" in menus:
            values["attackers-0"] = picks("attackers-0", attackers)
        posts = len(server.public)
        sent = await server.fill(member, asked, **values)
        assert not sent.ephemeral or len(server.public) > posts, server.told(sent)

    async def strike(self, member, **picks):
        """Again if the board has it, and otherwise Attack."""
        if not picks and any(label.startswith("Again") for label in self.server.buttons):
            await self.server.press(member, "Again")
        else:
            await self.attack(member, **picks)

    async def may_repeat(self):
        offers = (await self.state()).offers()
        return [one.name for offer in offers if offer.verb.label == "Again" for one in offer.among]

    def start_counting(self):
        self.server.commands = self.server.inputs = 0

    def posts(self):
        texts = (self.server.text(message).replace("\u200b", "") for message in self.server.public)
        return [text for text in texts if text.startswith("⚔️")]


async def test_a_fifth_edition_evening_of_28_turns(server):
    evening, gm = Evening(server), server.gm
    await server.command(gm, "start", system="D&D")
    for name, stats in HEROES.items():
        await evening.stats(getattr(server, name), stats)
    await server.command(gm, "add", names="Orc hp 215 AC 13, Wolf hp 211 AC 13")
    await server.press(gm, "Add", (await server.command(gm, "add", names=BLOCKS)).response)
    await evening.stats(gm, "saves Dex +1; Axe: +25, 1d4+3 slashing", who="Orc")
    await evening.stats(gm, "saves Dex +2; Bite: +4, 1d4+2 piercing", who="Wolf")
    for total, name in enumerate(["Wolf", "Ogre", "Aria", "Cass", "Borin", "Dara", "Orc"]):
        await server.command(gm, "roll", who=name, result=total + 1)
    await server.command(gm, "rules", rule="rolls", value="auto")

    evening.start_counting()
    script = {
        (1, "Orc"): {"targets": ["Dara"]},
        (1, "Borin"): {"name": "Bless", "targets": ["Aria", "Borin", "Cass"]},
        (1, "Cass"): {"name": "Fireball", "targets": ["Orc", "Wolf", "Ogre"]},
        (2, "Orc"): {"targets": ["Aria"]},
        (2, "Borin"): {"name": "Cure", "targets": ["Dara"]},
        (2, "Cass"): {"name": "Fire Bolt", "targets": ["Ogre"]},
        (3, "Borin"): {"name": "Mace", "targets": ["Orc"]},
    }
    server.dice.load(10)  # The orc's first blow takes Dara to 0.
    death_saves = 0
    for turn in range(28):
        combatant, member = await evening.up()
        if "Death save" in server.buttons:
            server.dice.load(12)
            await server.press(member, "Death save")
            death_saves += 1
        else:
            await evening.strike(member, **script.get((turn // 7 + 1, combatant.name), {}))
        await server.press(member, "Done")

    assert (server.commands, death_saves, len(evening.posts())) == (0, 2, 26)
    assert server.inputs <= 3.5 * 28
    assert len(await server.turns()) == 28
    assert any("Bless +" in post and "Longsword" in post for post in evening.posts())


async def test_an_old_school_evening_of_23_turns(server):
    evening, gm = Evening(server), server.gm
    await server.command(gm, "start", system="Old-School Essentials")
    for player in server.players:
        await evening.stats(player, "hp 60 AC 4 [15]; Sword: THAC0 12, 1d8+2")
    await server.command(server.aria, "join", name="Pike", retainer=True)
    await evening.stats(server.aria, "hp 40 AC 6; Spear: THAC0 19, 1d6", who="Pike")
    line = "Goblin x9 (AC 6 [13], hp 12, Att 1 × spear (1d6), THAC0 19 [0], ML 7)"
    await server.command(gm, "add", names=line)
    await server.command(gm, "rules", rule="morale", value="on")
    await server.command(gm, "rules", rule="rolls", value="auto")

    evening.start_counting()
    morale, turns = [], 0
    while turns < 23:
        combatant, member = await evening.up()
        if member is gm:
            goblins = [one.name for one in (await evening.state()).called]
            await evening.attack(gm, targets=["Aria", "Borin", "Cass"], attackers=goblins)
            await server.press(gm, "Finish side" if len(goblins) > 1 else "Done")
        else:
            for name in [combatant.name, "Pike"][: 1 + (member is server.aria)]:
                if name not in await evening.may_repeat():
                    foes = [c.name for c in (await evening.state()).fight.up if not c.player]
                    own_foe = foes[server.players.index(member) % len(foes)]
                    await evening.attack(member, WEAPONS.get(name, "Sword"), [own_foe])
                elif (asked := await server.press(member, "Again")).ephemeral:
                    await server.pick(member, asked.response, name)
            await server.press(member, "Done")
        turns += 1
        notices = [m for m in server.channel.history(viewer=gm) if "Morale:" in server.text(m)]
        for notice in notices:
            await server.press(gm, "Roll", notice)
            morale.append(server.text(notice))

    assert server.commands == 0 and server.inputs <= 3.5 * 23
    assert any(post.count("\nGoblin") == 9 or "Goblin 1–" in post for post in evening.posts())
    assert morale and all("Morale for Monsters" in told for told in morale)


async def test_a_world_of_darkness_evening_of_34_turns(server):
    evening, gm = Evening(server), server.gm
    await server.command(gm, "start", system="interrupts")
    for player in server.players:
        await evening.stats(player, "+5; dodge 5, soak 8/8/8; Machete: pool 6, 2 lethal")
    await server.command(gm, "add", names="Vampire +8 (dodge 4, soak 9), Ghoul +4 (soak 9)")
    await evening.stats(gm, "vampire; Punch: pool 6, 2 bashing", who="Vampire")
    await evening.stats(gm, "dodge 3, soak 9/9/0; Knife: pool 5, 2 lethal", who="Ghoul")
    await server.command(gm, "rules", rule="rolls", value="auto")

    evening.start_counting()
    dodges = 0
    for turn in range(34):
        _, member = await evening.up()
        await evening.strike(member)
        if turn % 3 == 0 and (dodge := [b for b in server.buttons if b.startswith("Dodge: ")]):
            await server.press(gm, dodge[0])
            dodges += 1
        if (await evening.state()).prompt.detail.endswith("throws the dice."):
            await server.press(member, "Rolling")
        await server.press(member, "Done")

    assert (server.commands, len(evening.posts())) == (0, 34)
    assert dodges and server.inputs <= 5 * 34
