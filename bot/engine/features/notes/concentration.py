"""Concentration: a note that is tied to its caster, and ends on every bearer at once.

Who concentrates on what is read from the notes themselves, so it ends whenever the last does.
"""

from collections.abc import Iterable
from zlib import crc32

from msgspec import Struct

from bot.engine.base.refusal import Refusal
from bot.engine.base.text import MAX_COMBATANTS, fold
from bot.engine.base.words import sentences, tr, tr_later
from bot.engine.contract.feature import Feature
from bot.engine.contract.offers import Offer, Tone, Verb
from bot.engine.contract.rules import Rule, Topic
from bot.engine.contract.state import FightValue
from bot.engine.contract.step import Called, Ending, Hurt, Step
from bot.engine.features.notes.duration import revise_notes
from bot.engine.features.notes.stored import ENDED, NOTES, Note, tied_notes
from bot.engine.features.notes.wording import name_of_note
from bot.engine.model.actions import Who
from bot.engine.model.events import EventKind
from bot.engine.model.fight import Combatant, Fight, Status

LEAST_DC = 10
_NO_SAVE = -99  # As the DC for a caster who only seems to be hurt.
_LONGEST_LABEL = 24
_MOST_NOTICES = 3

_STALE = tr_later("That concentration has already ended, or is no longer at stake.")
_WHO = tr_later("Who stops concentrating?")
# DROP is on the board while a caster owes a save. LET_GO is always behind More.
DROP = Verb("drop", tr_later("Drop concentration"), Tone.MAIN, _STALE, _WHO, begins=False)
LET_GO = Verb(
    "let-go", tr_later("End concentration"), Tone.PLAIN, _STALE, _WHO, begins=False, seldom=True
)

CONCENTRATION_DC = Rule(
    "concentration_dc",
    tr_later("Give the DC to keep concentrating"),
    "off",
    ("off", "on"),
    topic=Topic.TRACKING,
    on_request=True,
)


class Stake(Struct, frozen=True):
    """A save that a caster owes, for one blow."""

    caster: int
    told: str
    dc: int = 0  # 0 if the table may not know it.
    secret_dc: int = 0  # The real one, if it is not that.


# The saves owed. Each lapses as its caster's next turn ends, so play never waits for one.
_STAKES: FightValue[tuple[Stake, ...]] = FightValue("at-stake", tuple[Stake, ...], ())


def _spells(bearers: Iterable[Combatant]) -> dict[int, str]:
    """The text of the note that each caster concentrates on, by the caster's id."""
    return {n.caster: n.text for n in tied_notes(bearers) if n.caster is not None}


def _open_spells(fight: Fight) -> dict[int, str]:
    return _spells(fight.individuals)


def _every_spell(step: Step) -> dict[int, str]:
    return _spells([*step.fight.individuals, *step.hidden])


def _is_able(step: Step, caster: Combatant) -> bool:
    return caster.status is not Status.DOWN and not step.is_beaten(caster)


def has_lapsed(step: Step, note: Note) -> bool:
    """Whether a note's caster has fallen, perhaps in another fight, so it ends with this step."""
    casters = (c for c in step.fight.individuals if c.id == note.caster) if note.caster else ()
    return not all(_is_able(step, caster) for caster in casters)


def _end(step: Step, caster: Combatant) -> None:
    revise_notes(step, lambda _, note: None if note.caster == caster.id else note)
    _STAKES.put(step.fight, tuple(s for s in _STAKES.of(step.fight) if s.caster != caster.id))


def concentrate(step: Step, who: Who, text: str) -> Combatant:
    """Find and return the caster of a note, and end whatever else they were concentrating on."""
    caster, *others = step.find.several(who)
    if others:
        raise Refusal(tr("Only one can concentrate on it. Name the caster alone."))
    step.require_owner(caster)
    if caster.hidden:
        raise Refusal(
            tr("{name} is hidden, and the board would show who concentrates.", name=caster.name)
        )
    if not _is_able(step, caster):
        raise Refusal(tr("{name} is in no state to concentrate.", name=caster.name))
    if fold(_every_spell(step).get(caster.id, "")) != fold(text):
        _end(step, caster)
    return caster


def saves_owed(fight: Fight) -> tuple[Stake, ...]:
    """The saves to keep concentrating that have a DC, the earliest first."""
    stakes = _STAKES.of(fight)
    if not stakes or not CONCENTRATION_DC.is_on(fight):
        return ()
    spells = _open_spells(fight)
    return tuple(one for one in stakes if one.caster in spells and (one.dc or one.secret_dc))


def settle_save(step: Step, caster: Combatant, stake: Stake, *, is_kept: bool) -> None:
    """Strike off a save that the caster has rolled, and end their spell if it failed."""
    stakes = [*_STAKES.of(step.fight)]
    stakes.remove(stake)
    _STAKES.put(step.fight, tuple(stakes))
    if not is_kept:
        _end(step, caster)


class Focus(Struct, frozen=True, omit_defaults=True):
    """A caster's concentration as it once stood, so that a corrected blow can put it back."""

    notes: tuple[tuple[int, Note], ...] = ()  # Each with the id of its bearer.
    saves_owed: int = 0


def focus_of(fight: Fight, caster: Combatant) -> Focus:
    notes = [(c.id, n) for c in fight.individuals for n in NOTES.of(c) if n.caster == caster.id]
    return Focus(tuple(notes), sum(stake.caster == caster.id for stake in _STAKES.of(fight)))


def forget_saves_since(fight: Fight, caster: Combatant, focus: Focus) -> bool:
    """Strike off the saves that the caster has come to owe since. Say whether there were any."""
    stakes = _STAKES.of(fight)
    later = [n for n, one in enumerate(stakes) if one.caster == caster.id][focus.saves_owed :]
    _STAKES.put(fight, tuple(one for n, one in enumerate(stakes) if n not in later))
    return bool(later)


def put_spell_back(step: Step, caster: Combatant, focus: Focus) -> None:
    """Bring back a spell that has been dropped, unless it has run out or another has been cast."""
    fight, notes = step.fight, dict(focus.notes)
    if not notes or caster.id in _every_spell(step):
        return
    for bearer in fight.individuals:
        if (note := notes.get(bearer.id)) and (note.until is None or note.until > fight.round):
            others = [one for one in NOTES.of(bearer) if fold(one.text) != fold(note.text)]
            NOTES.put(bearer, (*others, note))
            ENDED.put(fight, tuple(one for one in ENDED.of(fight) if note.text not in one))
    if spell := _every_spell(step).get(caster.id):
        step.tell(tr("{name} is still concentrating on {note}.", name=caster.name, note=spell))


def may_go_on_with(step: Step, caster: Combatant, text: str) -> bool:
    """Whether a spell that they cast a moment ago can still take hold of another target."""
    return _is_able(step, caster) and fold(_every_spell(step).get(caster.id, text)) == fold(text)


def _drop(step: Step, taker: Combatant) -> None:
    fight = step.fight
    spells, at_stake = _open_spells(fight), {stake.caster for stake in _STAKES.of(fight)}
    casters = [c for c in taker.individuals if c.id in spells]
    for caster in [c for c in casters if c.id in at_stake] or casters:
        step.tell(
            tr("{name} stops concentrating on {note}.", name=caster.name, note=spells[caster.id])
        )
        _end(step, caster)


class Concentration(Feature):
    idles_in_plain_fights = True
    verbs = (DROP, LET_GO)
    kept = (_STAKES,)

    def hurt(self, step: Step, combatant: Combatant, hurt: Hurt) -> None:
        fight, amount, is_public = step.fight, hurt.amount, hurt.is_public
        if hurt.is_recount:
            return
        if (spell := _every_spell(step).get(combatant.id)) is None or not _is_able(step, combatant):
            return
        stake = tr("{name} is hurt while concentrating on {note}.", name=combatant.name, note=spell)
        has_dc = CONCENTRATION_DC.is_on(fight)
        dc, seeming = (max(LEAST_DC, n // 2) if n else _NO_SAVE for n in (amount, hurt.seeming))
        is_open = combatant.id in _open_spells(fight)
        save = tr("DC {number}.", number=seeming if is_open else dc) if has_dc else ""
        if not amount:
            step.report.for_gms.append(
                tr("{name} took no damage, and needs no save.", name=combatant.name)
            )
        elif not is_open:
            step.report.for_gms.append(sentences(stake, save))
        elif has_dc and (dc != seeming or not is_public):  # It would give the damage away.
            step.report.for_gms.append(
                tr(
                    "To keep {note}, {name} saves at DC {number}.",
                    name=combatant.name,
                    note=spell,
                    number=dc,
                )
            )
        if is_open:
            told = sentences(stake, save if is_public else "")
            dcs = (seeming if is_public else 0), dc
            stakes = (*_STAKES.of(fight), Stake(combatant.id, told, *dcs))
            _STAKES.put(fight, stakes[-MAX_COMBATANTS:])
            step.tell(told, EventKind.NOTICE)

    def turn_ended(self, step: Step, combatant: Combatant, ending: Ending) -> None:
        if (stakes := _STAKES.of(step.fight)) and ending is not Ending.WITHDRAWN:
            ids = {one.id for one in combatant.individuals}
            _STAKES.put(step.fight, tuple(one for one in stakes if one.caster not in ids))

    def settled(self, step: Step) -> None:
        if not (spells := _every_spell(step)):
            return
        present = {one.id for one in step.fight.individuals}
        if stakes := _STAKES.of(step.fight):
            _STAKES.put(step.fight, tuple(one for one in stakes if one.caster in present))
        for caster in step.fight.individuals:
            if caster.id in spells and not _is_able(step, caster):
                _end(step, caster)

    def offers(self, fight: Fight, called: Called) -> list[Offer]:
        if not (spells := _open_spells(fight)):
            return []
        at_stake = spells.keys() & {stake.caster for stake in _STAKES.of(fight)}

        def offer(verb: Verb, ids: set[int]) -> Offer:
            takers = [c for c in fight.roster if any(one.id in ids for one in c.individuals)]
            # A second tap must not end another caster's spell, or this caster's next.
            moment = crc32(repr(sorted((who, spells[who]) for who in ids)).encode())
            return Offer(verb, moment, takers, _drop, objection=objection, costly=len(ids) > 1)

        def objection(combatant: Combatant) -> str | None:
            if any(one.id in spells for one in combatant.individuals):
                return None
            return tr("{name} is not concentrating.", name=combatant.name)

        drop = offer(DROP, at_stake)
        if len(at_stake) == 1:
            spell = spells[min(at_stake)]
            drop.label = tr("Drop {note}", note=(name_of_note(spell) or spell)[:_LONGEST_LABEL])
        return [drop, offer(LET_GO, spells.keys() - at_stake)]

    def notices(self, fight: Fight) -> list[str]:
        if not (stakes := _STAKES.of(fight)):
            return []
        spells, owed = _open_spells(fight), dict[int, list[Stake]]()
        for stake in (stake for stake in stakes if stake.caster in spells):
            owed.setdefault(stake.caster, []).append(stake)
        notices = [_notice(fight, theirs, spells[who]) for who, theirs in owed.items()]
        return [f"🧠 {notice}" for notice in notices[-_MOST_NOTICES:]]


def _notice(fight: Fight, stakes: list[Stake], spell: str) -> str:
    """One line for all the saves that a caster owes."""
    if len(stakes) == 1:
        return stakes[0].told
    name = next(one.name for one in fight.individuals if one.id == stakes[0].caster)
    told = tr("{name} owes {count} saves to keep {note}.", name=name, count=len(stakes), note=spell)
    if not (CONCENTRATION_DC.is_on(fight) and any(stake.dc for stake in stakes)):
        return told
    return sentences(told, tr("DC {number}.", number=", ".join(str(s.dc or "?") for s in stakes)))
