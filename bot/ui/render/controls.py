"""The ids of buttons, menus and forms. Each holds all its press needs, and so outlives a restart.

Posted messages keep their ids for ever, so this format only grows.
"""

import re
import secrets
from collections import Counter
from collections.abc import Iterable
from typing import Self

from msgspec import Struct

from bot.engine.base.refusal import Refusal
from bot.engine.base.words import tr
from bot.engine.contract.language import LANGUAGE
from bot.engine.contract.offers import ADD_MONSTERS, END, GM, JOIN, MORE, ROLL, SHARED_VERBS, UNDO
from bot.engine.contract.preset import Preset
from bot.engine.features import FEATURES
from bot.engine.model import actions
from bot.engine.model.actions import Action, Scope
from bot.engine.play.catalogue import COMMANDS

AGAIN = "again"  # A value of `Control.fills`, for a button that reopens a refused form.

_ID = re.compile(
    r"rk:([a-z][a-z0-9-]*):([0-9]{1,20}):([\w.-]*):(-?[0-9]{1,12})?:([\w-]*):([0-9]{1,4})"
    r"(?::([a-z]*):([0-9]{1,4})?)?(?:~[0-9a-f]+)?",
    re.ASCII,
)
# The verbs of the bot's own private messages.
ANSWER = "answer"  # Answers a question whose action is waiting in the store.
CHOOSE = "choose"  # The same, for a button that holds the answer to a `Choice` as its moment.
OPEN, FORGET, LOG, SYSTEM, SPEAK = "open", "forget", "log", "system", "speak"
RULES, SET_RULE = "rules", "set-rule"
START, NEXT_FIGHT, HELP = "start-fight", "next-fight", "help"
BESTIARY, MONSTER = "bestiary", "monster"  # A bestiary's list, and one monster's block.
BY_SYSTEM, BY_GAME = "systems", "games"  # Which menus a button of the chooser brings up.
PARTY_VERBS = "party-pick", "party-rest", "party-start", "party-delete"
PARTY_PICK, PARTY_REST, PARTY_START, PARTY_DELETE = PARTY_VERBS
_PRESSES: dict[str, type[actions.Press]] = {
    JOIN.key: actions.Join,
    ROLL.key: actions.Roll,
    "act": actions.Act,
    **{command.button.key: command.action for command in COMMANDS if command.button},
    **{verb: command.action for command in COMMANDS for verb in command.post_verbs},
}
_PLAIN: dict[str, type[Action]] = {
    UNDO.key: actions.Undo,
    END.key: actions.End,
    ADD_MONSTERS.key: actions.Add,
}
_OWN = (
    *(GM.key, MORE.key, ANSWER, CHOOSE, OPEN, FORGET, LOG, SYSTEM, SPEAK),
    *(RULES, SET_RULE, BESTIARY, MONSTER, HELP),
)


def require_distinct_keys(preset: Preset, of_cogs: Iterable[str] = ()) -> None:
    """Raise if two buttons share a key, which is what routes a press."""
    own = {*_PRESSES, *_PLAIN, *_OWN} - {ROLL.key}
    verbs = {*SHARED_VERBS, *preset.system.verbs, *(v for f in FEATURES for v in f.verbs)}
    keys = Counter([*own, *of_cogs, *(verb.key for verb in verbs)])
    if taken := [key for key, count in keys.items() if count > 1]:
        raise ValueError(f"{preset.name}: the key {taken[0]!r} is taken")


class Control(Struct, frozen=True):
    verb: str
    scope: Scope = Scope(0)
    who: int | None = None
    waiting: str = ""  # The key of an action that is too long for an id, and waits on this control.
    page: int = 0
    fills: str = ""  # The name of the `Choice` that it answers, unless that is `who`.
    panel: int | None = None  # The page of the GM's panel to come back to.

    @property
    def id(self) -> str:
        who = "" if self.who is None else self.who
        scope = self.scope
        text = f"rk:{self.verb}:{scope.fight}:{scope.moment}:{who}:{self.waiting}:{self.page}"
        if self.panel is not None:
            return f"{text}:{self.fills}:{self.panel}"
        return f"{text}:{self.fills}:" if self.fills else text

    @property
    def fresh_id(self) -> str:
        """The id with a random ending, as an iPhone shows the form it first saw under an id."""
        return f"{self.id}~{secrets.token_hex(4)}"

    @classmethod
    def parse(cls, custom_id: str) -> Self:
        match = _ID.fullmatch(custom_id)
        if match is None:
            raise unknown_control()
        verb, fight, moment, who, waiting, page, fills, panel = match.groups()
        scope = Scope(int(fight), moment)
        return cls(verb, scope, _number(who), waiting, int(page), fills or "", _number(panel))

    @property
    def action(self) -> Action:
        """The action that this control stands for, before anything is picked or typed."""
        if self.verb in _PLAIN:
            return _PLAIN[self.verb](scope=self.scope)
        if self.verb == SPEAK:
            return actions.SetRule(rule=LANGUAGE.name, value=self.scope.moment)
        kind = _PRESSES.get(self.verb, actions.Move)
        return kind(verb=self.verb, scope=self.scope, who=self.who)


def _number(digits: str | None) -> int | None:
    return None if digits is None else int(digits)


def unknown_control() -> Refusal:
    return Refusal(tr("I do not know that button. /init show brings up a fresh board."))


def picked_id(value: str) -> int:
    """The combatant that a menu's value stands for."""
    if not re.fullmatch("-?[0-9]{1,12}", value):
        raise unknown_control()
    return int(value)
