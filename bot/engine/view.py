"""What everyone may see. A view is built from the fight and its system, never from the secrets."""

from msgspec import Struct

from bot.engine.actions import Scope
from bot.engine.encounter import Encounter
from bot.engine.fight import Phase
from bot.engine.offers import GM, JOIN, ROLL, UNDO, Verb
from bot.engine.rows import Prompt, Section
from bot.engine.scopes import fight_scope, round_scope, scope_of, undo_scope


class Button(Struct, frozen=True):
    verb: Verb
    scope: Scope
    detail: str = ""


class View(Struct, frozen=True):
    name: str | None
    system: str
    gms: list[str]
    round: int
    phase: Phase
    players_called: bool  # Rather than the GM.
    prompt: Prompt
    sections: list[Section]
    expired: list[str]
    last: str
    moves: list[Button]
    table_buttons: list[Button]


class Call(Struct, frozen=True, array_like=True):
    """A turn, or a declaration, that the table is waiting for."""

    round: int
    phase: Phase
    combatant: int
    used: int
    player: int | None  # None: the GM's.


def view_of(encounter: Encounter) -> View:
    fight, system = encounter.fight, encounter.system
    moves = [
        Button(offer.verb, scope_of(fight, offer.moment), offer.detail)
        for offer in system.offers(fight)
        if offer.is_open
    ]
    # Until the first turn a newcomer can still come in by rolling.
    if ROLL in system.verbs and fight.phase is Phase.ROLLING:
        moves.append(Button(ROLL, round_scope(fight)))
    table_buttons = [Button(JOIN, fight_scope(fight))]
    if fight.steps:
        table_buttons.append(Button(UNDO, undo_scope(fight)))
    table_buttons.append(Button(GM, fight_scope(fight)))
    return View(
        name=fight.name,
        system=encounter.preset.title,
        gms=list(fight.gms.values()),
        round=fight.round,
        phase=phase_of(encounter),
        players_called=any(c.player is not None for c in system.called(fight)),
        prompt=system.prompt(fight),
        sections=system.sections(fight),
        expired=fight.expired,
        last=fight.last,
        moves=moves,
        table_buttons=table_buttons,
    )


def phase_of(encounter: Encounter) -> Phase:
    """A turn that the GM gave out of order is played in whatever phase the round is in."""
    return Phase.ACTING if encounter.fight.floor else encounter.fight.phase


def calls_of(encounter: Encounter) -> set[Call]:
    if encounter.is_over:
        return set()
    fight, phase = encounter.fight, phase_of(encounter)
    return {
        Call(fight.round, phase, c.id, c.used, c.player if fight.is_played(c) else None)
        for c in encounter.system.called(fight)
    }
