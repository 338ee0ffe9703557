"""Notes beside a name, such as Prone, which may end by themselves."""

from collections.abc import Sequence

from bot.engine.base.words import tr, tr_later
from bot.engine.contract.feature import Command, Feature
from bot.engine.contract.rows import Rows
from bot.engine.contract.state import Secrets
from bot.engine.contract.step import Ending, Rest, Step
from bot.engine.features.notes import duration
from bot.engine.features.notes.after_the_fight import (
    KEEP,
    KeepNotes,
    keep_notes,
    tell_of_secret_notes,
    what_will_not_carry,
)
from bot.engine.features.notes.command import (
    MAX_NOTE_ROUNDS,
    NOTE,
    SetNote,
    lay_note,
    lift_note,
    set_note,
)
from bot.engine.features.notes.concentration import (
    CONCENTRATION_DC,
    Concentration,
    Focus,
    concentrate,
    focus_of,
    forget_saves_since,
    may_go_on_with,
    put_spell_back,
    saves_owed,
    settle_save,
)
from bot.engine.features.notes.form import filled_in
from bot.engine.features.notes.roll_changes import (
    HP_A_TURN,
    TO_AC,
    TO_DAMAGE,
    TO_HIT,
    TO_SAVES,
    additions,
    additions_to,
)
from bot.engine.features.notes.stored import ENDED, NOTES, SECRET_NOTES, USED, Edge, Note
from bot.engine.features.notes.wording import note_text
from bot.engine.lists import Entry
from bot.engine.model.fight import Combatant, Fight

__all__ = [
    "HP_A_TURN",
    "MAX_NOTE_ROUNDS",
    "NOTES",
    "TO_AC",
    "TO_DAMAGE",
    "TO_HIT",
    "TO_SAVES",
    "USED",
    "Concentration",
    "Edge",
    "Focus",
    "Note",
    "Notes",
    "SetNote",
    "additions",
    "additions_to",
    "concentrate",
    "focus_of",
    "forget_saves_since",
    "lay_note",
    "lift_note",
    "may_go_on_with",
    "put_spell_back",
    "saves_owed",
    "settle_save",
]


def _set_note(step: Step, action: SetNote) -> None:
    bearers, notes = (
        filled_in(step) if action.who is None else (step.find_unfallen(action.who), [action])
    )
    for note in notes:
        set_note(step, bearers, note)


def _are_in_use(fight: Fight) -> bool:
    """Whether any note was made in this fight, or came with the party."""
    return bool(USED.of(fight)) or any(NOTES.key in c.traits for c in fight.roster)


class Notes(Feature):
    idles_in_plain_fights = True
    how_to_use = tr_later("**Notes** and conditions: `/init note`.")
    commands = (
        # Note shows beside any other feature's button, so that the first note needs no typing.
        Command(SetNote, _set_note, NOTE, _are_in_use, joins_other_buttons=True),
        Command(
            KeepNotes, keep_notes, KEEP, in_panel=lambda *_: False, last_chance=what_will_not_carry
        ),
    )
    rules = (CONCENTRATION_DC,)
    traits = (NOTES,)
    kept = (USED, ENDED)
    secrets = (SECRET_NOTES,)

    def listed(self, step: Step, arrivals: Sequence[Combatant], entry: Entry) -> None:
        if entry.note:
            for combatant in arrivals:
                SECRET_NOTES.put(step.secrets, combatant, (Note(entry.note),))

    def turn_started(self, step: Step, combatant: Combatant) -> None:
        duration.end_at_turn(step, combatant, Edge.START)

    def turn_ended(self, step: Step, combatant: Combatant, ending: Ending) -> None:
        if ending is not Ending.WITHDRAWN:
            duration.end_at_turn(step, combatant, Edge.END)

    def settled(self, step: Step) -> None:
        duration.follow_call(step)

    def round_opened(self, step: Step) -> None:
        duration.end_at_round(step)

    def rested(self, step: Step, combatant: Combatant, rest: Rest) -> None:
        notes = (*NOTES.of(combatant), *SECRET_NOTES.of(step.secrets, combatant))
        if any(note.until for note in notes):
            duration.revise_notes(
                step, lambda bearer, note: None if note.until else note, [combatant]
            )

    def fight_ended(self, step: Step) -> None:
        tell_of_secret_notes(step)

    def annotate(self, fight: Fight, rows: Rows) -> None:
        for combatant, row in rows:
            for note in NOTES.of(combatant):
                row.notes.append(note_text(fight, combatant, note))

    def notices(self, fight: Fight) -> list[str]:
        ended = ENDED.of(fight)
        return [tr("⌛ Ended: {notes}", notes="; ".join(ended))] if ended else []

    def for_gm(self, fight: Fight, combatant: Combatant) -> list[str]:
        return [note_text(fight, combatant, note) for note in NOTES.of(combatant)]

    def secrets_of(self, fight: Fight, secrets: Secrets, combatant: Combatant) -> list[str]:
        return [note_text(fight, combatant, note) for note in SECRET_NOTES.of(secrets, combatant)]

    def exported(self, secrets: Secrets, combatant: Combatant) -> dict[str, object]:
        return {
            "notes": [note.text for note in NOTES.of(combatant)],
            "secret_notes": [note.text for note in SECRET_NOTES.of(secrets, combatant)],
        }
