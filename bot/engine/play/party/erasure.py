"""Taking one person out of what is stored. Whatever holds a user id must be dealt with here."""

from collections.abc import Iterable, Iterator

from msgspec import Struct, structs

from bot.engine.contract.offers import PressCounter
from bot.engine.model.events import Event
from bot.engine.model.fight import individuals_of
from bot.engine.model.party import Character, Party, PartyChange, PartyStep
from bot.engine.play.encounter import Encounter, copy


def without(encounter: Encounter, user_id: int) -> Encounter:
    """A copy of the encounter without this user. Their characters play on as the GM's."""
    draft = copy(encounter)
    fight = draft.fight
    fight.gms = {gm: name for gm, name in fight.gms.items() if gm != user_id}
    fight.last = _line_without(fight.last, user_id)
    everyone = fight.roster + fight.departed + draft.hidden_combatants
    for combatant in (*everyone, *individuals_of(everyone)):
        if combatant.player == user_id:
            combatant.player = combatant.stand_in = combatant.character = None
        elif combatant.stand_in == user_id:
            combatant.stand_in = None
    link = draft.link
    # A step's account names the characters that it changed.
    others = (step for step in link.steps_since if not _names(step.change.everyone, user_id))
    draft.relink(
        wrote=link.wrote and _change_without(link.wrote, user_id),
        wrote_in_secret=link.wrote_in_secret and _change_without(link.wrote_in_secret, user_id),
        steps_since=tuple(_step_without(step, user_id) for step in others),
    )
    for counter in _press_counters(draft.system):
        counter.counted = [None if who == user_id else who for who in counter.counted]
    return draft


def party_without(party: Party, user_id: int) -> Party:
    concealed = tuple(
        structs.replace(character, known_to=others)
        for character in party.concealed
        if character.player != user_id
        and (others := tuple(gm for gm in character.known_to if gm != user_id))
    )
    return structs.replace(
        party,
        gms={gm: name for gm, name in party.gms.items() if gm != user_id},
        characters=tuple(one for one in party.characters if one.player != user_id),
        concealed=concealed,
        last=None,
    )


def _line_without(line: Event, user_id: int) -> Event:
    return Event(line.round, line.unnamed) if line.person == user_id else line


def _change_without(change: PartyChange, user_id: int) -> PartyChange:
    characters, concealed = (
        tuple(pair for pair in pairs if not _names(pair, user_id))
        for pairs in (change.characters, change.concealed)
    )
    return PartyChange(characters, change.rules, concealed)


def _names(characters: Iterable[Character | None], user_id: int) -> bool:
    return any(one and user_id in (one.player, *one.known_to) for one in characters)


def _step_without(step: PartyStep, user_id: int) -> PartyStep:
    actor = 0 if step.actor == user_id else step.actor
    return structs.replace(step, account=_line_without(step.account, user_id), actor=actor)


def _press_counters(part: object) -> Iterator[PressCounter]:
    if isinstance(part, PressCounter):
        yield part
    elif isinstance(part, Struct):
        for field in structs.astuple(part):
            yield from _press_counters(field)
