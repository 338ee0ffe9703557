"""A note as the board words it, with when it will end."""

import re
from functools import lru_cache
from gettext import NullTranslations

from bot.engine.base.words import current_catalogue, tr, tr_count, tr_later
from bot.engine.features.notes.stored import Edge, Note
from bot.engine.model.fight import Combatant, Fight, Status

# Keyed by how many turns are still to begin (2 for more), and the edge at which the note ends.
_OWN_TURN = {
    (0, Edge.START): tr_later("{note} (until this turn starts)"),
    (0, Edge.END): tr_later("{note} (until this turn ends)"),
    (1, Edge.START): tr_later("{note} (until next turn starts)"),
    (1, Edge.END): tr_later("{note} (until next turn ends)"),
    (2, Edge.START): tr_later("{note} (until turn in round {round} starts)"),
    (2, Edge.END): tr_later("{note} (until turn in round {round} ends)"),
}
_ANOTHERS_TURN = {
    (0, Edge.START): tr_later("{note} (until {name}'s turn starts)"),
    (0, Edge.END): tr_later("{note} (until {name}'s turn ends)"),
    (1, Edge.START): tr_later("{note} (until {name}'s next turn starts)"),
    (1, Edge.END): tr_later("{note} (until {name}'s next turn ends)"),
    (2, Edge.START): tr_later("{note} (until {name}'s turn in round {round} starts)"),
    (2, Edge.END): tr_later("{note} (until {name}'s turn in round {round} ends)"),
}


def note_text(fight: Fight, bearer: Combatant, note: Note) -> str:
    if note.until is None:
        text = note.text
    elif note.edge is None:
        text = _with_rounds(current_catalogue(), note.text, note.until - fight.round)
    else:
        text = _with_turns(fight, bearer, note, note.edge, note.until - 1)
    if note.caster is None:
        return text
    return " 🧠 ".join([text, *(c.name for c in fight.individuals if c.id == note.caster)])


@lru_cache(maxsize=256)  # The same words are needed all round, often on many lines.
def _with_rounds(catalogue: NullTranslations, text: str, rounds: int) -> str:
    return tr_count("{note} ({count} round)", "{note} ({count} rounds)", rounds, note=text)


def _with_turns(fight: Fight, bearer: Combatant, note: Note, edge: Edge, due: int) -> str:
    of = fight.taker_of(note.of or bearer.id)
    if of is None or of.status is not Status.UP:
        return tr("{note} (until round {round} ends)", note=note.text, round=due)
    to_come = max(0, note.turn - of.turns_begun)
    if to_come > 1 and of.goes_on is not None:
        return tr_count("{note} ({count} turn)", "{note} ({count} turns)", to_come, note=note.text)
    message = (_ANOTHERS_TURN if note.of else _OWN_TURN)[min(2, to_come), edge]
    return tr(message, note=note.text, name=of.name, round=due)


def name_of_note(text: str) -> str:
    """A note's text up to the first number that it adds: Bless, of `Bless +1d4 attacks`."""
    return re.split(r"\s*[-+−–] ?\d|\s*[-+−–]d\d", text)[0]
