"""Scopes: the moment a button is for. A press from another moment is stale, and changes nothing."""

from collections.abc import Callable

from bot.engine.model.actions import Actor, Scope
from bot.engine.model.fight import Fight

_ANY = "any"


def scope_of(fight: Fight, moment: object) -> Scope:
    return Scope(fight.id, f"{fight.undos}.{moment}")


def fight_scope(fight: Fight) -> Scope:
    return Scope(fight.id)


def round_scope(fight: Fight) -> Scope:
    return scope_of(fight, fight.round)


def undo_scope(fight: Fight) -> Scope:
    return scope_of(fight, fight.steps)


def while_asked(scope: Scope) -> Scope:
    """The scope for a menu or form that a press opened. Unlike a button's, it survives an undo."""
    return Scope(scope.fight, f"{_ANY}.{scope.moment.partition('.')[2]}")


def predates_undo(scope: Scope, fight: Fight) -> bool:
    return scope.moment.partition(".")[0] not in (_ANY, str(fight.undos))


def stands(
    scope: Scope | None,
    fight: Fight,
    moment: object,
    actor: Actor,
    accepts_earlier: Callable[[str, Actor], bool] | None = None,
) -> bool:
    if scope is None:
        return True
    if predates_undo(scope, fight):
        return False
    then = scope.moment.partition(".")[2]
    return then == str(moment) or (accepts_earlier is not None and accepts_earlier(then, actor))
