"""What a step writes back to the party, and what of it holds for its own fight only."""

from collections.abc import Collection, Iterable
from operator import attrgetter

from msgspec.structs import replace

from bot.engine.base.names import split_number
from bot.engine.base.words import tr
from bot.engine.contract.step import Step
from bot.engine.model.fight import Status
from bot.engine.model.party import NO_CHANGE, Pair, Party, PartyChange
from bot.engine.play.encounter import Encounter
from bot.engine.play.party import bonuses
from bot.engine.play.party.characters import NO_PLAYER, Seat, Translator, hidden_seats, public_seats
from bot.engine.play.party.membership import for_this_fight_only
from bot.engine.play.party.party_changes import write
from bot.engine.play.party.rules import as_kept, switching_to
from bot.engine.play.party.values import (
    HARM,
    changes_between,
    differences,
    harm_with_change,
    lasts_from_anyone,
    may_change_anything,
    values_of,
    with_values,
)
from bot.engine.play.rules.changes import to_come

_PARTS = attrgetter("name", "side", "player", "bonus", "status", "role", "traits", "elsewhere")
Rules = tuple[dict[str, str], dict[str, str]]  # As they were, and as they are now.


def write_back(before: Encounter, after: Encounter, step: Step) -> PartyChange:
    """Change `step.party` as the step has changed the fight. Return what an undo takes back."""
    change = change_between(before, after, step.party)
    if change == NO_CHANGE:
        return NO_CHANGE
    passing: list[str] = []
    characters = tuple(_lasting_part(after, step, pair, passing) for pair in change.characters)
    if passing:
        step.report.for_actor.append(for_this_fight_only(passing))
    rules = lasting_rules(after, step, change.rules)
    step.party, change, _ = write(step.party, PartyChange(characters, rules, change.concealed))
    return change


def change_between(before: Encounter, after: Encounter, party: Party) -> PartyChange:
    """Everything that the party keeps and that differs between two states of a fight."""
    then, now = Translator(before), Translator(after)
    is_same_round = (before.fight.round, before.fight.rules) == (
        after.fight.round,
        after.fight.rules,
    )
    were, pairs = public_seats(before), list[Pair]()
    for who, seat in (seats := public_seats(after)).items():
        if (was := were.get(who)) is None:
            pairs += _arrival(after, party, now, seat, seats)
        elif not (is_same_round and _looks_alike(was, seat)) or (
            seat.one.status is Status.DOWN and then.fallen_stay_down != now.fallen_stay_down
        ):
            pairs.append((then.character(was), now.character(seat)))
    concealed: list[Pair] = []
    if before.hidden or after.hidden:
        old = {who: then.character(seat) for who, seat in hidden_seats(before).items()}
        new = {who: now.character(seat) for who, seat in hidden_seats(after).items()}
        concealed = [(old.get(who), new.get(who)) for who in old | new]
    rules = _changed_rules(party, before, after)
    if not (pairs or concealed or any(rules)):
        return NO_CHANGE
    return PartyChange(_unlike(pairs), rules, _unlike(concealed))


def _unlike(pairs: Iterable[Pair]) -> tuple[Pair, ...]:
    return tuple((was, now) for was, now in pairs if was != now)


def _looks_alike(was: Seat, now: Seat) -> bool:
    """Whether a character is plainly unchanged. This spares most presses a full conversion."""
    is_alone = was.one is was.taker and now.one is now.taker
    return is_alone and was.has_left == now.has_left and _PARTS(was.one) == _PARTS(now.one)


def _arrival(
    after: Encounter, party: Party, translator: Translator, seat: Seat, here: Collection[int]
) -> list[Pair]:
    """The changes for a character who was not in the fight before this step."""
    character = translator.character(seat)
    known = next((c for c in party.characters if c.id == character.id), None)
    if known is not None and split_number(character.name)[0] == known.name:
        character = replace(character, name=known.name)  # The number was only for this fight.
    pairs: list[Pair] = [(known and translator.as_carried(known), character)]
    if after.link.without_party:  # This character replaces its player's others in the party.
        others = (c for c in party.present if c.player == character.player and c.id not in here)
        pairs += [(other, replace(other, absent=True)) for other in others]
    return pairs


def _lasting_part(encounter: Encounter, step: Step, pair: Pair, passing: list[str]) -> Pair:
    """The part of a change to a character that is saved in the party.

    The rest holds for this fight only: it is noted in `link.own_values`, and the character's name
    is added to `passing`.
    """
    was, now = pair
    if was is None or now is None:
        return pair
    if now.player == NO_PLAYER:
        now = replace(now, player=was.player)
    kept = next((c for c in step.party.characters if c.id == now.id), was)
    is_trusted = may_change_anything(step.party, step.actor, kept)
    own, held_back = {*encounter.link.own_values.get(now.id, ())}, {}
    harmed = None
    for key, (old, new) in changes_between(bonuses.converted(was, encounter.bonus_is), now).items():
        is_for_anyone = lasts_from_anyone(key, old, new)
        if is_for_anyone and key == HARM and key in own:
            harmed = harm_with_change(kept, was, now)  # Only the maximum is this fight's own.
        elif key not in own if is_for_anyone else is_trusted:
            own.discard(key)
        elif new != values_of(kept).get(key):
            own.add(key)
            held_back[key] = old
    if held_back:
        passing.append(now.name)
    others = {who: keys for who, keys in encounter.link.own_values.items() if who != now.id}
    encounter.relink(own_values=others | ({now.id: tuple(sorted(own))} if own else {}))
    if harmed is not None:
        return with_values(was, {HARM: values_of(kept)[HARM]}), with_values(
            now, held_back | {HARM: harmed}
        )
    return was, with_values(now, held_back)


def keep_wounds_of_the_hidden(encounter: Encounter, party: Party) -> Party:
    """Save the wounds of characters whom a guest hid. The hiding itself does not last."""
    translator, known = Translator(encounter), {one.id: one for one in party.present}
    for who, seat in hidden_seats(encounter).items():
        if who in known:
            hidden, was = translator.character(seat), translator.as_carried(known[who])
            changes = changes_between(was, hidden).items()
            lasting = {key: pair[1] for key, pair in changes if lasts_from_anyone(key, *pair)}
            pair = was, with_values(was, lasting)
            party = write(party, PartyChange((pair,), concealed=((hidden, None),))).party
    return party


def lasting_rules(encounter: Encounter, step: Step, rules: Rules) -> Rules:
    """The part of a change of rules that the party saves: none, if a guest GM made it."""
    if step.party.is_run_by(step.actor) or rules[0] == rules[1] or step.has_answered_rule:
        return rules
    own = {*encounter.link.own_rules, *(key for key in differences(*rules) if "/" not in key)}
    encounter.relink(own_rules=tuple(sorted(own)))
    step.report.for_actor.append(tr("That is for this fight only. The party keeps its own rules."))
    return {}, {}


def _changed_rules(party: Party, before: Encounter, after: Encounter) -> Rules:
    (was, old), (preset, new) = to_come(before), to_come(after)
    if was is not preset:
        return switching_to(party, preset, new)
    return ({}, {}) if old == new else (as_kept(preset, old), as_kept(preset, new))
