"""Replacing the party that a fight opened with by another, before the fight has begun."""

from collections.abc import Sequence

from msgspec.structs import replace

from bot.engine.base.text import fold
from bot.engine.contract.preset import OWN_LINE
from bot.engine.contract.step import Step
from bot.engine.model.actions import Actor
from bot.engine.model.party import Character, Party, PartyChange
from bot.engine.play.encounter import Encounter
from bot.engine.play.party.arrival import bring_party, send_party_home
from bot.engine.play.party.characters import Translator, public_seats
from bot.engine.play.party.gms import take_charge
from bot.engine.play.party.membership import bring_back
from bot.engine.play.party.party_changes import write
from bot.engine.play.party.rules import SYSTEM, own_defaults, rules_to_come, system_of
from bot.engine.play.rules.changes import change_system


def change_party(encounter: Encounter, step: Step) -> PartyChange:
    """Swap in `step.party`. Monsters stay, and whoever has joined this fight joins that party."""
    party, fight = step.party, step.fight
    send_party_home(encounter, step)
    keeps_system = encounter.link.system_was_typed or SYSTEM not in party.rules
    preset = encounter.preset if keeps_system else system_of(party)
    rules = rules_to_come(party, preset)
    if keeps_system and (encounter.link.rules_were_typed or preset.game_key == OWN_LINE):
        rules |= {name: fight.rules[name] for name in own_defaults(preset)}
    change_system(encounter, step, preset, rules)
    if fight.is_gm(step.actor):
        party = take_charge(encounter, party, step.actor)
    else:
        encounter.relink(run_by_party=False)
    encounter.relink(without_party=False, own_rules=(), own_values={})
    for seat in public_seats(encounter).values():
        one = seat.one
        theirs = (c for c in party.characters if c.player == one.player)
        if seat.has_left:
            one.character = None
        elif known := next((c for c in theirs if fold(c.name) == fold(one.name)), None):
            bring_back(encounter, one, known)
    translator = Translator(encounter)
    joiners = ((None, translator.character(seat)) for seat in public_seats(encounter).values())
    step.party = write(party, PartyChange(tuple(joiners))).party
    return bring_party(encounter, step)


def newcomers(party: Party, encounter: Encounter) -> list[Character]:
    """The characters who joined the party from this channel, with no fight on."""
    players = {step.actor for step in encounter.link.steps_since}
    return [character for character in party.present if character.player in players]


def welcome(party: Party, characters: Sequence[Character]) -> Party:
    """The party with these characters added, except those whom it already has."""
    known = {(one.player, fold(one.name)) for one in party.characters}
    ids = {one.id for one in party.characters}
    new = [c for c in characters if c.id not in ids and (c.player, fold(c.name)) not in known]
    return replace(party, characters=(*party.characters, *new)) if new else party


def as_before_the_start(party: Party, encounter: Encounter, actor: Actor) -> Party:
    """The party without what opening this fight wrote to it, if no step has been taken since."""
    if encounter.is_on and not encounter.fight.steps and encounter.link.wrote is not None:
        return write(party, encounter.link.wrote.backwards(), actor).party
    return party
