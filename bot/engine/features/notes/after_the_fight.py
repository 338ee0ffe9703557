"""The notes that end with a fight, unless the GM keeps them."""

from collections.abc import Callable, Iterable

from msgspec.structs import replace

from bot.engine.base.refusal import Refusal
from bot.engine.base.words import tr, tr_later
from bot.engine.contract.offers import Verb
from bot.engine.contract.rules import CARRY
from bot.engine.contract.step import Step
from bot.engine.features.notes.stored import NOTES, SECRET_NOTES, Note
from bot.engine.model.actions import Press
from bot.engine.model.fight import Combatant, Fight, Role
from bot.engine.model.wording import names_of

KEEP = Verb("keep-notes", tr_later("Keep notes"))


class KeepNotes(Press, frozen=True, kw_only=True):
    verb: str = KEEP.key


def _bearers(
    fight: Fight, notes_of: Callable[[Combatant], Iterable[Note]]
) -> dict[str, list[Combatant]]:
    """The players' characters who bear each note, by the note's text."""
    bearers: dict[str, list[Combatant]] = {}
    for one in fight.individuals:
        if one.player and one.role is not Role.SUMMON:
            for note in notes_of(one):
                bearers.setdefault(note.text, []).append(one)
    return bearers


def _passing(fight: Fight) -> dict[str, list[Combatant]]:
    """The notes that will end with the fight, and their bearers. Only `carry: hp` has any."""
    if CARRY.of(fight) != "hp":
        return {}
    return _bearers(fight, lambda one: (note for note in NOTES.of(one) if not note.kept))


def _listed(passing: dict[str, list[Combatant]]) -> str:
    return "; ".join(
        tr("{note} on {names}", note=text, names=names_of(some)) for text, some in passing.items()
    )


def what_will_not_carry(fight: Fight) -> str:
    passing = _passing(fight)
    return tr("Will not carry: {notes}.", notes=_listed(passing)) if passing else ""


def keep_notes(step: Step, _: KeepNotes) -> None:
    step.require_gm(tr("Only the GM can keep the notes."))
    if not (passing := _passing(step.fight)):
        raise Refusal(tr("There are no notes left to keep."))
    for bearer in {one for some in passing.values() for one in some}:
        NOTES.put(bearer, tuple(replace(note, kept=True) for note in NOTES.of(bearer)))
    step.tell(tr("Kept: {notes}.", notes=_listed(passing)))


def tell_of_secret_notes(step: Step) -> None:
    """Tell the GMs which secret notes end with the fight, as the party keeps no secret note."""
    if secret := _bearers(step.fight, lambda one: SECRET_NOTES.of(step.secrets, one)):
        step.report.for_gms.append(
            tr("Secret notes end with the fight: {notes}.", notes=_listed(secret))
        )
