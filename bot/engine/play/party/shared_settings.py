"""Keeping a fight in step with its party's GMs, language, rule `carry` and revision."""

from msgspec.structs import replace

from bot.engine.contract.language import LANGUAGE
from bot.engine.contract.rules import CARRY
from bot.engine.model.party import NO_CHANGE, Party
from bot.engine.play.encounter import Encounter, copy
from bot.engine.play.party.characters import hidden_seats, public_seats

_SHARED_RULES = (LANGUAGE, CARRY)


def following(encounter: Encounter, party: Party) -> Encounter:
    """The encounter with its party's GMs and shared rules. The same object, if it has them."""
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
    return replace(encounter, fight=replace(fight, gms=dict(gms), rules={**fight.rules, **rules}))


def after_deletion(encounter: Encounter, party: Party) -> tuple[Encounter, Party]:
    """Link a fight whose party was deleted to the new `party`, which gets only the fight's GMs."""
    if encounter.link.party in (0, party.id):
        return encounter, party
    draft = copy(encounter)
    for seat in (*public_seats(draft).values(), *hidden_seats(draft).values()):
        seat.one.character = None
    draft.relink(party=party.id, revision=0, own_values={}, wrote=NO_CHANGE, steps_since=())
    if draft.link.run_by_party and draft.is_on and not party.gms:
        party = replace(party, gms=dict(draft.fight.gms))
    draft.relink(run_by_party=draft.link.run_by_party and draft.is_on)
    return draft, party


def in_step(encounter: Encounter, was: Party, now: Party, *, is_taken_up: bool) -> Party:
    """Raise the party's revision if it changed, and note in the fight which revision it has."""
    if now is not was and now != was:
        now = replace(now, revision=was.revision + 1)
    encounter.relink(party=now.id, revision=now.revision if is_taken_up else 0)
    return now
