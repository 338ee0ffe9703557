"""One party, played at random in three channels, against a plain model of its characters."""

import itertools
import random
from contextlib import AsyncExitStack

import pytest

from bot.engine.features.hit_points.command import ChangeHp
from bot.engine.model import actions
from bot.engine.model.actions import Actor
from bot.store.records import Place
from tests.kit.table import ARIA, BORIN, CASS, DARA, GM
from tests.store.test_store import serving

GUEST = Actor(9, "Guest")
PLAYERS = {player.id: player for player in (ARIA, BORIN, CASS)}
HOME, THREAD, VISIT = PLACES = Place(10, 1), Place(11, 1, 10), Place(12, 1, 10)
MOST_HP = 40


class Campaign:
    """The model is `truth`: by player, their character's name, bonus and hit points."""

    def __init__(self, path, seed):
        self.path, self.chance, self.stack = path, random.Random(seed), AsyncExitStack()
        self.truth = {
            who: {"name": p.name, "bonus": 1, "hp": MOST_HP} for who, p in PLAYERS.items()
        }
        self.gms = {GM.id}
        self.written = {place: [] for place in PLACES}  # Each step's (player, key, old, new).
        self.passing = set()  # What the guest has changed for their fight: (player, key).
        self.names = (f"Name-{number}" for number in itertools.count())

    async def restart(self):
        await self.stack.aclose()
        self.service = await self.stack.enter_async_context(serving(self.path))
        await self.service.store.database.execute("PRAGMA synchronous = OFF")

    async def open(self):
        await self.restart()
        await self.service.play(HOME, GM, actions.Start(fight=1, system="classic"))
        for player in PLAYERS.values():
            await self.service.play(
                HOME, player, actions.Join(bonus="1", for_features={"hp": str(MOST_HP)})
            )
        await self.service.play(THREAD, GM, actions.Start(fight=1))
        await self.service.play(VISIT, GUEST, actions.JoinParty())
        await self.service.play(VISIT, GUEST, actions.Remove(who="Guest"))
        await self.service.play(VISIT, GUEST, actions.Start(fight=1))

    async def fight(self, place):
        return (await self.service.state(place.channel_id)).encounter.fight

    def gm_of(self, place):
        return GUEST if place is VISIT else GM

    async def change(self, place, by, who, key, new, action_for):
        [one] = [c for c in (await self.fight(place)).roster if c.player == who]
        await self.service.play(place, by, action_for(one.id))
        old, passing = self.truth[who][key], {*self.passing}
        lasts = key == "hp" or by.id in (who, *self.gms)
        if place is VISIT and key != "hp":
            (self.passing.discard if lasts else self.passing.add)((who, key))
        self.truth[who][key] = new if lasts else old
        self.written[place].append((who, key, old, new if lasts else old, passing))
        await self.check_fight(place)

    async def hurt(self, place, who):
        by, amount = self.chance.choice([GM, GUEST, ARIA]), self.chance.randint(-9, 15) or 1
        left = max(0, min(MOST_HP, self.truth[who]["hp"] - amount))
        await self.change(
            place, by, who, "hp", left, lambda n: ChangeHp(who=n, change=f"{-amount:+}")
        )

    async def rename(self, place, who):
        by, name = self.chance.choice([self.gm_of(place), PLAYERS[who]]), next(self.names)
        await self.change(place, by, who, "name", name, lambda n: actions.Edit(who=n, name=name))

    async def set_bonus(self, place, who):
        by, bonus = (
            self.chance.choice([self.gm_of(place), PLAYERS[who]]),
            len(next(self.names)) * 100 + self.chance.randrange(100),
        )
        await self.change(
            place, by, who, "bonus", bonus, lambda n: actions.Edit(who=n, bonus=str(bonus))
        )

    async def undo(self, place, _):
        if not self.written[place]:
            return
        await self.service.play(place, self.gm_of(place), actions.Undo())
        who, key, old, new, passing = self.written[place].pop()
        self.passing = passing if place is VISIT else self.passing
        if self.truth[who][key] == new and (key == "hp" or place is not VISIT):
            self.truth[who][key] = old
        await self.check_fight(place)

    async def toggle_co_gm(self, place, _):
        if place is not VISIT:
            await self.service.play(place, GM, actions.ToggleGm(user=DARA))
            self.gms ^= {DARA.id}

    async def next_fight(self, place, _):
        await self.service.play(place, GM, actions.End())
        await self.service.play(place, self.gm_of(place), actions.Start(fight=1))
        self.written[place] = []
        self.passing = set() if place is VISIT else self.passing
        await self.check_fight(place)

    async def start_again(self, *_):
        await self.restart()

    def differences(self, characters, but=()):
        found = {
            one.player: {
                "name": one.name,
                "bonus": one.bonus.flat,
                "hp": MOST_HP - one.traits["damage"],
            }
            for one in characters
        }
        assert len(found) == len(characters) == len(self.truth)
        wrong = {
            (who, k) for who, has in found.items() for k in has if has[k] != self.truth[who][k]
        }
        return wrong - {*but}

    async def check_fight(self, place):
        roster = (await self.fight(place)).roster
        assert not self.differences(roster, self.passing if place is VISIT else ())

    async def check_party(self):
        assert not self.differences((await self.service.party_in(HOME.channel_id)).present)
        for place in PLACES:
            assert {*(await self.fight(place)).gms} == ({GUEST.id} if place is VISIT else self.gms)


@pytest.mark.parametrize("seed", range(12))
async def test_the_party_is_always_what_the_model_says(tmp_path, seed):
    campaign = Campaign(tmp_path / "fights.db", seed)
    moves = {
        campaign.hurt: 8,
        campaign.undo: 8,
        campaign.rename: 4,
        campaign.set_bonus: 3,
        campaign.toggle_co_gm: 2,
        campaign.next_fight: 1,
        campaign.start_again: 1,
    }
    async with campaign.stack:
        await campaign.open()
        for move in campaign.chance.choices([*moves], [*moves.values()], k=100):
            await move(campaign.chance.choice(PLACES), campaign.chance.choice([*PLAYERS]))
            await campaign.check_party()
