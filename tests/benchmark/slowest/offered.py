"""Finding a moment at which each verb is offered, by playing every system in the engine."""

import random
from contextlib import suppress
from dataclasses import replace

from bot.engine.base.refusal import Refusal
from bot.engine.contract.offers import END
from bot.engine.contract.rules import Topic
from bot.engine.features import FEATURES
from bot.engine.model import actions
from bot.engine.systems import GAMES, PRESETS
from bot.ui.render.controls import Control
from tests.benchmark.slowest.scenes import opened
from tests.kit.table import Table

OF_ATTACKS = ("death-save", "attack-again", "keep-spell")  # Random play would not reach these.
STEPS = 25  # In one way of playing, before the next is tried.


async def moments(database, scenes):
    """Yield a scene and the key of a verb that it offers.

    Every verb comes once for each size and language, and so does each that a system's plain rules
    soon offer.
    """
    ways = {}
    for scene in (one for one in scenes if one.name in ("ordinary", "nearly full")):
        async with opened(database) as store:
            state = await store.load(scene.template)
            start = state.encounter, await store.party(state.party_id)
        won = _table_at(start)
        won.edit("Monsters", status="down")
        yield replace(scene, name=f"{scene.name}, won", encounter=won.encounter), END.key
        dying = _table_at(start).rule("system", "classic at_zero=death-saves")
        dying.do(actions.NextRound())
        dying.begin().hp("Borin", "=0")
        dying.attack("Hit", "Dragon", who="Borin")
        dying.hp("Cass", "-1")
        if dying.acting != "Borin":
            dying.act("Borin")
        for verb in OF_ATTACKS:
            yield replace(scene, name=f"{scene.name}, dying", encounter=dying.encounter), verb
        speeds = _table_at(start).rule("system", "GURPS")
        speeds.do(actions.NextRound())
        speeds.edit("Borin", bonus="575")
        speeds.edit("Dragon", bonus="6")
        yield replace(scene, name=f"{scene.name}, GURPS", encounter=speeds.encounter), "divide"
        missing = {verb for one in (*_systems(), *FEATURES) for verb in one.verbs}
        missing = {verb for verb in missing if verb.key not in (*OF_ATTACKS, "divide")}
        # The small fight comes first, and shows which ways of playing are worth a large one's time.
        for line in list(ways) or _ways_to_play():
            system = PRESETS[line.partition(" ")[0]].system
            wanted = missing & {*system.verbs, *(v for one in FEATURES for v in one.verbs)}
            for verb, encounter in _play(start, line, wanted) if wanted or line in PRESETS else ():
                missing.discard(verb)
                ways[line] = None
                yield replace(scene, name=f"{scene.name}, `{line}`", encounter=encounter), verb.key


def _table_at(start):
    table = Table()
    table.encounter, table.home.party = start
    return table


def _systems():
    return [preset.system for preset in PRESETS.values()]


def _ways_to_play():
    """Each system, then each game, and then each system with one house rule changed."""
    yield from PRESETS
    yield from (game.line for game in GAMES if game.rules)
    for preset in PRESETS.values():
        for rule in (one for one in preset.rules if one.topic is not Topic.TABLE):
            yield from (f"{preset.name} {rule.name}={value}" for value in rule.suggestions)


def _play(start, line, wanted):
    """Yield each wanted verb with an encounter that offers it. Plain rules want all their own."""
    table, chance, seen = _table_at(start), random.Random(line), set()
    try:
        _change_system(table, line)
    except Refusal:  # The rules clash.
        return
    of_features = {verb for feature in FEATURES for verb in feature.verbs}
    for step in range(STEPS):
        offers = [offer for offer in table.encounter.offers() if offer.is_open]
        for verb in dict.fromkeys(button.verb for button in table.moves):
            if verb not in seen and (
                verb in wanted or (line in PRESETS and verb not in of_features)
            ):
                seen.add(verb)
                yield verb, table.encounter
        if wanted <= seen and step > 2:
            return
        own = [offer for offer in offers if offer.verb not in of_features]
        action = actions.Next()
        if own and step % 2:
            offer = chance.choice(own)
            action = Control(offer.verb.key, None, chance.choice(offer.choices).id).action
        with suppress(Refusal):
            try:
                table.do(action)
            except Refusal:
                table.do(table.answering(action))


def _change_system(table, line):
    """With as many combatants as the system takes: a deck has cards for only so many."""
    while True:
        try:
            table.rule("system", line)
            if table.fight.next_system:
                table.do(actions.NextRound())
        except Refusal:
            if len(table.fight.roster) < 20:
                raise
            table.remove(tuple(one.id for one in table.fight.roster[-10:]))
        else:
            return
