"""Writing a change to the party, one value at a time, and taking one back."""

from typing import NamedTuple

from msgspec.structs import replace

from bot.engine.base.text import fold
from bot.engine.model.actions import Actor
from bot.engine.model.party import NO_CHANGE, Character, Pair, Party, PartyChange
from bot.engine.play.party import bonuses
from bot.engine.play.party.values import (
    HARM,
    Values,
    changes_between,
    differences,
    harm_with_change,
    lasts_from_anyone,
    may_change_anything,
    values_of,
    with_values,
)


class Written(NamedTuple):
    party: Party  # The same object that was passed in, if nothing was written.
    change: PartyChange  # What was in fact changed.
    left: list[str]  # The names of the characters and rules that an undo could not wholly restore.


def write(party: Party, change: PartyChange, undoer: Actor | None = None) -> Written:
    """Write to the party the values that differ within each pair of the change, and no others.

    With an `undoer`, the change takes a step back. A value is then left alone if it has changed
    since that step, or if that person has no right to change it in the party.
    """
    if change == NO_CHANGE:
        return Written(party, change, [])
    characters, concealed = [*party.characters], [*party.concealed]
    done, done_in_secret, left = list[Pair](), list[Pair](), list[str]()
    hidden_here = {one.id for pair in change.concealed for one in pair if one}
    for was, now in change.characters:
        kept, written, is_whole = _write_pair(party, characters, was, now, undoer)
        left += [kept.name] if kept and not is_whole else []
        if written != kept:
            done.append((kept, written))
        if kept and written and kept.id not in hidden_here:
            concealed = [
                _following(one, kept, written) if one.id == kept.id else one for one in concealed
            ]
    for was, now in change.concealed:
        kept, written, _ = _write_pair(party, concealed, was, now, undoer)
        if written != kept:
            done_in_secret.append((kept, written))
    rules = dict(party.rules)
    for key, (old, new) in differences(*change.rules).items():
        if undoer is not None and (rules.get(key) != old or not party.is_run_by(undoer)):
            left.append(key.rpartition("/")[2])
        elif new is None:
            rules.pop(key, None)
        else:
            rules[key] = new
    changed = differences(party.rules, rules)
    were, are = ({k: pair[n] for k, pair in changed.items() if pair[n] is not None} for n in (0, 1))
    if done or done_in_secret or changed:
        party = replace(
            party,
            characters=tuple(characters),
            concealed=tuple(concealed),
            rules=rules,
            last=None if done else party.last,
        )
    return Written(party, PartyChange(tuple(done), (were, are), tuple(done_in_secret)), left)


def is_the_same(one: Character, other: Character) -> bool:
    """Whether two records are of one character. Each GM's concealed record counts separately."""
    shares_secret = one.known_to == other.known_to or {*one.known_to} & {*other.known_to}
    return one.id == other.id and bool(shares_secret)


def _write_pair(
    party: Party,
    among: list[Character],
    was: Character | None,
    now: Character | None,
    undoer: Actor | None,
) -> tuple[Character | None, Character | None, bool]:
    """Write one pair into `among`.

    Return the character before and after, and if all was written.
    """
    meant = was or now
    assert meant is not None
    stored = next((one for one in among if is_the_same(one, meant)), None)
    may_do_all = (
        undoer is None
        or bool(meant.known_to)
        or may_change_anything(party, undoer, stored or meant)
    )
    if stored is None:
        is_new = now is not None and (was is None or undoer is None)
        among += [now] if now and is_new else []
        return None, now if is_new else None, True
    if now is None:
        is_untouched = undoer is None or not changes_between(_in_the_terms_of(stored, meant), meant)
        if is_untouched and may_do_all:
            among.remove(stored)
            return stored, None, True
        return stored, stored, False
    kept = _in_the_terms_of(stored, now)
    changes = changes_between(kept if was is None else _in_the_terms_of(was, now), now)
    has = values_of(kept)
    if undoer and any(c is not stored and fold(c.name) == fold(now.name) for c in among):
        has["name"] = None  # Someone else has had the old name since, so the new one stays.
    values = {
        key: new
        for key, (old, new) in changes.items()
        if undoer is None
        or (has.get(key) == old and (may_do_all or lasts_from_anyone(key, old, new)))
    }
    is_whole = all(key in values or has.get(key) == new for key, (_, new) in changes.items())
    if not values:
        return stored, stored, is_whole
    among[among.index(stored)] = written = with_values(kept, values)
    return kept, written, is_whole


def _in_the_terms_of(character: Character, other: Character) -> Character:
    """The character, converted to the kind of bonus that `other` has, so that they compare."""
    bonus_is = other.elsewhere.bonus_is if other.elsewhere else ""
    character = bonuses.converted(character, bonus_is)
    return replace(character, elsewhere=bonuses.given_as(character.elsewhere, bonus_is))


def _following(concealed: Character, was: Character, now: Character) -> Character:
    """A concealed character, with a change that was made to them in the open in another fight."""
    concealed = _in_the_terms_of(concealed, now)
    values: Values = {k: new for k, (_, new) in changes_between(was, now).items() if k != "absent"}
    if HARM in values:
        values[HARM] = harm_with_change(concealed, was, now)
    return with_values(concealed, values)


def out_of_hiding(party: Party) -> Party:
    """The party without concealed records that hold no secret. Their characters are present."""
    for hidden in party.concealed:
        for seen in (one for one in party.characters if one.id == hidden.id):
            if changes_between(_in_the_terms_of(seen, hidden), hidden).keys() <= {"absent"}:
                back = ((seen, replace(seen, absent=False)),)
                party = write(party, PartyChange(back, concealed=((hidden, None),))).party
    return party
