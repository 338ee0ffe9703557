"""Putting notes on and taking them off, and who may."""

from collections.abc import Sequence

from msgspec.structs import replace

from bot.engine.base.names import listing
from bot.engine.base.refusal import Refusal
from bot.engine.base.text import fold, parse_text, quote, within
from bot.engine.base.words import tr, tr_later
from bot.engine.contract.offers import Verb
from bot.engine.contract.step import Step
from bot.engine.contract.traits import one_of
from bot.engine.features.notes.concentration import concentrate
from bot.engine.features.notes.duration import may_go_now, until_turn
from bot.engine.features.notes.stored import NOTES, SECRET_NOTES, USED, Edge, Note
from bot.engine.model.actions import Press, Who
from bot.engine.model.fight import Combatant, Phase
from bot.engine.model.wording import names_of, tr_about

MAX_NOTES = 5
MAX_NOTE_ROUNDS = 999
MAX_REMEMBERED = 12

NOTE = Verb("note", tr_later("Note"))
# What the table is told, and what the GM is told of a secret one.
_PUT_ON = tr_later("Note on {names}: “{note}”."), tr_later("Secret note on {names}: “{note}”.")
_TAKEN_OFF = tr_later("Note off {names}: “{note}”."), tr_later("Secret note off {names}: “{note}”.")
_CLEARED = tr_later("Notes cleared from {names}."), tr_later("Secret notes cleared from {names}.")


class SetNote(Press, frozen=True, kw_only=True):
    """Put a note on or take it off. With no `who`, a form asks for everything."""

    between_fights = True

    verb: str = NOTE.key
    text: str | None = None
    rounds: int | None = None
    until: str | None = None
    of: Who | None = None
    remove: bool = False
    secret: bool = False
    concentration: Who | None = None


def set_note(step: Step, bearers: Sequence[Combatant], action: SetNote) -> None:
    if action.secret:
        step.require_gm(tr("Only the GM can keep a secret note."))
    text = parse_text(action.text or "", tr("A note"))
    if action.remove and not text:
        raise Refusal(tr("Give the text of the note to take off. With neither, all of them go."))
    if action.concentration is not None and (action.remove or action.secret or not text):
        raise Refusal(tr("Concentration is for putting on a note that everyone can see."))
    if action.remove or not text:
        if not action.remove and (action.rounds, action.until, action.of) != (None, None, None):
            raise Refusal(tr("Give the note's text along with its rounds."))
        _take_off(step, bearers, text, secret=action.secret)
        return
    who = action.concentration
    caster = None if who is None else concentrate(step, who, text).id
    for bearer, note in _timed(step, bearers, text, action).items():
        _put_on(step, bearer, replace(note, caster=caster), secret=action.secret)
    _tell(step, bearers, _PUT_ON, text, secret=action.secret)
    if not action.secret and not all(bearer.hidden for bearer in bearers):
        others = [used for used in USED.of(step.fight) if fold(used) != fold(text)]
        USED.put(step.fight, (text, *others)[:MAX_REMEMBERED])


def _timed(
    step: Step, bearers: Sequence[Combatant], text: str, action: SetNote
) -> dict[Combatant, Note]:
    rounds = (
        None if action.rounds is None else within(action.rounds, 1, MAX_NOTE_ROUNDS, tr("Rounds"))
    )
    if action.until is None:
        if action.of is not None:
            raise Refusal(tr("Along with of, give until: turn-start or turn-end."))
        return dict.fromkeys(bearers, Note(text, rounds and step.fight.round + rounds))
    note = Note(text, edge=Edge(one_of(*Edge).read(action.until, "until")))
    named = None if action.of is None else step.find.one(action.of)
    if named is not None and named.hidden and list(bearers) != [named]:
        raise Refusal(
            tr_about(
                named,
                "{name} is hidden, and has no turns until it is revealed.",
                "{name} are hidden, and have no turns until they are revealed.",
            )
        )
    takers = {one: taker for taker in step.visible for one in taker.individuals}
    may_go = may_go_now(step)
    return {c: until_turn(step, note, c, named or takers[c], rounds or 1, may_go) for c in bearers}


def _notes(step: Step, bearer: Combatant, secret: bool) -> tuple[Note, ...]:
    return SECRET_NOTES.of(step.secrets, bearer) if secret else NOTES.of(bearer)


def _keep(step: Step, bearer: Combatant, notes: Sequence[Note], secret: bool) -> None:
    if secret:
        SECRET_NOTES.put(step.secrets, bearer, tuple(notes))
    else:
        NOTES.put(bearer, tuple(notes))


def _may_touch(step: Step, bearer: Combatant, note: Note) -> bool:
    fight = step.fight
    authors = [fight.taker_of(who) for who in (note.by, note.caster) if who]
    return step.by_gm or any(c and fight.owns(step.actor, c) for c in (bearer, *authors))


def _put_on(step: Step, bearer: Combatant, note: Note, *, secret: bool) -> None:
    fight, notes = step.fight, _notes(step, bearer, secret)
    note = replace(note, kept=fight.phase is Phase.BETWEEN_FIGHTS)
    if not step.controls(bearer):
        note = replace(
            note, by=next((c.id for c in fight.roster if fight.owns(step.actor, c)), None)
        )
    same = [other for other in notes if fold(other.text) == fold(note.text)]  # To renew.
    if not all(_may_touch(step, bearer, other) for other in same):
        raise Refusal(
            tr_about(
                bearer,
                "{name} already has {typed}, from someone else.",
                "{name} already have {typed}, from someone else.",
                typed=quote(note.text),
            )
        )
    if len(notes) - len(same) >= MAX_NOTES:
        raise Refusal(
            tr_about(
                bearer,
                "{name} has {most} notes, the most there can be. Take one off.",
                "{name} have {most} notes, the most there can be. Take one off.",
                most=MAX_NOTES,
            )
        )
    _keep(step, bearer, [*(other for other in notes if other not in same), note], secret)


def _take_off(step: Step, bearers: Sequence[Combatant], text: str, *, secret: bool) -> None:
    """Take off the note that `text` names or begins or, with no text, all that the actor may."""
    found = _named(step, bearers, text, secret)
    if text and not found and step.by_gm and not secret:
        secret, found = True, _named(step, bearers, text, secret=True)
    names = names_of(bearers)
    if not found:
        raise Refusal(
            tr("There is no note {typed} on {names}.", typed=quote(text), names=names)
            if text
            else tr_about(
                bearers,
                "{name} has no notes to clear. Give a text to add one.",
                "{name} have no notes to clear. Give a text to add one.",
            )
        )
    if not (allowed := [(c, note) for c, note in found if _may_touch(step, c, note)]):
        raise Refusal(tr("You can take off only the notes that you put on {names}.", names=names))
    for bearer, note in allowed:
        _keep(step, bearer, [n for n in _notes(step, bearer, secret) if n != note], secret)
    whose = list(dict.fromkeys(bearer for bearer, _ in allowed))
    _tell(step, whose, _TAKEN_OFF if text else _CLEARED, found[0][1].text, secret=secret)


def _named(
    step: Step, bearers: Sequence[Combatant], text: str, secret: bool
) -> list[tuple[Combatant, Note]]:
    notes = [(bearer, note) for bearer in bearers for note in _notes(step, bearer, secret)]
    exact = [(bearer, note) for bearer, note in notes if fold(note.text) == fold(text)]
    found = exact or [(c, note) for c, note in notes if fold(note.text).startswith(fold(text))]
    if text and len(texts := {fold(note.text): note.text for _, note in found}) > 1:
        raise Refusal(
            tr(
                "{typed} could be {names}.",
                typed=quote(text),
                names=listing(map(quote, texts.values()), "or"),
            )
        )
    return found


def _tell(
    step: Step, bearers: Sequence[Combatant], messages: tuple[str, str], note: str, *, secret: bool
) -> None:
    in_public, in_secret = messages
    if secret:
        step.report.secret_changes.append(tr(in_secret, names=names_of(bearers), note=note))
    else:
        step.tell_apart(bearers, lambda some: tr(in_public, names=names_of(some), note=note))


def lay_note(step: Step, bearer: Combatant, note: Note) -> bool:
    """Put on or renew a note that an attack causes. Say whether the bearer had room for it."""
    others = [one for one in NOTES.of(bearer) if fold(one.text) != fold(note.text)]
    if has_room := len(others) < MAX_NOTES:
        NOTES.put(bearer, (*others, note))
    return has_room


def lift_note(bearer: Combatant, text: str) -> None:
    NOTES.put(bearer, tuple(one for one in NOTES.of(bearer) if fold(one.text) != fold(text)))
