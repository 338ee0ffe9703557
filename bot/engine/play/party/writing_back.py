"""What a start, a step and an undo each write back to the party."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from bot.engine.base.text import MAX_COMBATANTS
from bot.engine.model.actions import Actor
from bot.engine.model.party import Character, Party, PartyChange
from bot.engine.play.catalogue import CHANNEL_RULES
from bot.engine.play.encounter import Encounter
from bot.engine.play.house_rules import to_come
from bot.engine.play.party.characters import characters_in, concealed_in, find
from bot.engine.play.party.rules import as_kept, switching_to
from bot.engine.play.party.writing import write

Pair = tuple[Character | None, Character | None]


def after_step(
    party: Party, before: Encounter, after: Encounter, actor: Actor
) -> tuple[Party, PartyChange]:
    """The party afterwards, and the part of the change that an undo of the step takes back."""
    was, now = characters_in(before), characters_in(after)
    if was != now or after.borrowed:
        _note_borrowed(party, before, after, actor)
        now = characters_in(after) if before.borrowed != after.borrowed else now
    if after.without_party:  # Those who are sent home have not left the party.
        was = {who: was[who] for who in was if who in now or who not in before.came_with_party}
    pairs = [*_changed(was, now)] if was != now else []
    rules = _changed_rules(party, before, after)
    if not party.is_run_by(actor):
        pairs, rules = _by_a_visitor(pairs, rules, actor)
    if arrivals := [new for old, new in pairs if old is None and new is not None]:
        pairs += _replaced(party, arrivals, now) if after.without_party else ()
        # The party knows one who was hidden only as the table last saw them.
        unseen = {c.identity: find(party, *c.identity) for c in concealed_in(before)}
        pairs = [(old or (new and unseen.get(new.identity)), new) for old, new in pairs]
    party, change = write(_with_secrets(party, before, after), PartyChange(tuple(pairs), rules))
    if arrivals:
        party = _in_order_of(party, now)
    if after.is_over and not before.is_over:
        party = out_of_hiding(party)
    return _with_gms(party, before, after, actor), change


def after_undo(party: Party, before: Encounter, after: Encounter, *, public: bool) -> Party:
    """`before` is the fight with the step, and `after` without it."""
    party = _with_secrets(party, before, after)
    if not public:
        return party
    if before.wrote is not None:
        return write(party, before.wrote.backwards(), undoing=True)[0]
    # A release that had no parties took the step.
    pairs = tuple(_changed(characters_in(before), characters_in(after)))
    return write(party, PartyChange(pairs, _changed_rules(party, before, after)), undoing=True)[0]


def _note_borrowed(party: Party, before: Encounter, after: Encounter, actor: Actor) -> None:
    """A visitor may give a character to another player, but only for their own fight."""
    players = {c.id: c.player for c in before.fight.roster if c.id in before.came_with_party}
    for one in after.fight.roster:
        if one.id in players and one.player != players[one.id]:
            owner = after.borrowed.pop(one.id, players[one.id])
            if owner and owner not in (actor.id, one.player) and not party.is_run_by(actor):
                after.borrowed[one.id] = owner


def _changed(was: dict[int, Character], now: dict[int, Character]) -> Iterator[Pair]:
    for who in was | now:
        old, new = was.get(who), now.get(who)
        if old is not None and (new is None or new.player != old.player):
            yield old, replace(old, absent=True)
            old = None
        if new is not None and new != old:
            yield old, new


def _changed_rules(
    party: Party, before: Encounter, after: Encounter
) -> tuple[dict[str, str], dict[str, str]]:
    (was, old), (preset, new) = to_come(before), to_come(after)
    if was is not preset:
        return switching_to(party, preset, new)
    return ({}, {}) if old == new else (as_kept(preset, old), as_kept(preset, new))


def rules_opened_with(party: Party, opened: Encounter) -> tuple[dict[str, str], dict[str, str]]:
    return switching_to(party, opened.preset, opened.fight.rules)


def _by_a_visitor(
    pairs: list[Pair], rules: tuple[dict[str, str], dict[str, str]], actor: Actor
) -> tuple[list[Pair], tuple[dict[str, str], dict[str, str]]]:
    """Whom they take out, and how much they show of their monsters, is for their own fight."""

    def staying(old: Character | None, new: Character | None) -> Pair:
        is_taken_out = old and new and new.absent and new.player != actor.id
        return old, replace(new, absent=old.absent) if old and new and is_taken_out else new

    was, now = rules
    own = {rule.name: was[rule.name] for rule in CHANNEL_RULES if rule.guards_secrets and was}
    return [staying(*pair) for pair in pairs], (was, now | own)


def _replaced(party: Party, arrivals: list[Character], here: dict[int, Character]) -> list[Pair]:
    """Whoever plays a fight that was opened without the party goes on with that character."""
    players, playing = {c.player for c in arrivals}, {c.identity for c in here.values()}
    left_behind = (c for c in party.present if c.player in players and c.identity not in playing)
    return [(character, replace(character, absent=True)) for character in left_behind]


def _in_order_of(party: Party, here: dict[int, Character]) -> Party:
    """The most recently played come first, seated as they joined."""
    seats = {character.identity: seat for seat, character in enumerate(here.values())}
    seated = sorted(party.characters, key=lambda c: seats.get(c.identity, len(seats)))
    return replace(party, characters=tuple(seated))


def _with_secrets(party: Party, before: Encounter, after: Encounter) -> Party:
    return with_concealed(party, concealed_in(before), concealed_in(after))


def with_concealed(party: Party, was: Sequence[Character], now: Sequence[Character]) -> Party:
    if was == now:
        return party
    fresh = [character for character in now if character not in was]
    stale = {c.identity for c in (*was, *now) if c not in was or c not in now}
    others = [character for character in party.concealed if character.identity not in stale]
    return replace(party, concealed=tuple([*fresh, *others][:MAX_COMBATANTS]))


def out_of_hiding(party: Party) -> Party:
    """One who has only slipped out of sight, and is as the table last saw them, is no secret."""
    for hidden in party.concealed:
        for seen in party.characters:
            if _looks(seen) == _looks(hidden):
                party = replace(party, concealed=tuple(c for c in party.concealed if c != hidden))
                party = write(party, PartyChange(((seen, replace(seen, absent=False)),)))[0]
    return party


def _looks(character: Character) -> tuple[object, ...]:
    return character.identity, character.side, character.bonus, character.traits, character.down


def _with_gms(party: Party, before: Encounter, after: Encounter, actor: Actor) -> Party:
    was, now = before.fight.gms, after.fight.gms
    if was == now:
        return party
    if not party.gms:
        return replace(party, gms=dict(now))
    # To claim a fight that has no GM is not to name one.
    is_claim = not was and actor.id in now
    if is_claim or not (actor.id in party.gms or actor.manages_server):
        return party
    staying = {gm: name for gm, name in party.gms.items() if gm in now or gm not in was}
    return replace(party, gms=staying | {gm: name for gm, name in now.items() if gm not in was})
