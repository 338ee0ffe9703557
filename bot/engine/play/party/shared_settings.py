"""What a fight always has as its party has it: its GMs, its language and the rule `carry`."""

from msgspec.structs import replace

from bot.engine.contract.language import LANGUAGE
from bot.engine.contract.rules import CARRY
from bot.engine.model.party import Party, PartyChange
from bot.engine.play.encounter import Encounter, copy
from bot.engine.play.party.characters import hidden_seats, public_seats

_SHARED_RULES = (LANGUAGE, CARRY)


def following(encounter: Encounter, party: Party) -> Encounter:
    """The encounter as anyone should now find it. If that is as it was, it is the very same."""
    link, fight = encounter.link, encounter.fight
    if link.party not in (0, party.id):
        return encounter
    gms = party.gms if link.run_by_party else fight.gms
    rules = {
        rule.name: value
        for rule in _SHARED_RULES
        if (value := party.rules.get(rule.name, rule.default)) != fight.rules.get(rule.name)
        and rule.name not in link.own_rules
    }
    if gms == fight.gms and not rules:
        return encounter
    return replace(encounter, fight=replace(fight, gms=dict(gms), rules=fight.rules | rules))


def after_deletion(encounter: Encounter, party: Party) -> tuple[Encounter, Party]:
    """A fight whose party was deleted plays on with a new one, which has only its GMs."""
    if encounter.link.party in (0, party.id):
        return encounter, party
    draft = copy(encounter)
    for seat in (*public_seats(draft).values(), *hidden_seats(draft).values()):
        seat.one.character = None
    draft.relink(party=party.id, revision=0, own_values={}, wrote=PartyChange(), steps_since=())
    if draft.link.run_by_party and draft.is_on and not party.gms:
        party = replace(party, gms=dict(draft.fight.gms))
    draft.relink(run_by_party=draft.link.run_by_party and draft.is_on)
    return draft, party


def in_step(encounter: Encounter, was: Party, now: Party, *, is_taken_up: bool) -> Party:
    """The party under its next revision, if it has changed. The fight notes what it has of it."""
    if now is not was and now != was:
        now = replace(now, revision=was.revision + 1)
    encounter.relink(party=now.id, revision=now.revision if is_taken_up else 0)
    return now
