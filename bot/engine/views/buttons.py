"""Which buttons the board has, and which of them wait behind More."""

from msgspec import Struct

from bot.engine.base.words import tr
from bot.engine.contract.offers import (
    ADD_MONSTERS,
    CHANGE_GAME,
    END,
    GM,
    JOIN,
    MORE,
    ROLL,
    UNDO,
    Aim,
    Offer,
    Tone,
    Verb,
)
from bot.engine.contract.questions import MAX_OPTIONS
from bot.engine.contract.scopes import fight_scope, round_scope, scope_of, undo_scope
from bot.engine.contract.step import at_work
from bot.engine.features import FEATURES
from bot.engine.model.actions import Scope
from bot.engine.model.fight import Fight, Phase
from bot.engine.play.catalogue import COMMANDS, FEATURE_VERBS
from bot.engine.play.encounter import Encounter
from bot.engine.views.summary import is_decided

MAX_BUTTONS = 8
_OF_FEATURES = FEATURE_VERBS | {command.button.key for command in COMMANDS if command.button}
_COMPANY = [command.button for command in COMMANDS if command.joins_other_buttons]


class Button(Struct, frozen=True):
    verb: Verb
    scope: Scope
    label: str
    who: int | None = None  # Whom the label names.
    name: str = ""
    # If it is drawn as a menu of targets: its question, and their names by id.
    question: str = ""
    targets: dict[int, str] = {}
    seldom: bool | None = None  # True is always behind More, and False never. None is if need be.

    @property
    def is_menu(self) -> bool:
        """Whether it is drawn as a menu. With too many targets, it is a button that asks."""
        return 0 < len(self.targets) <= MAX_OPTIONS


class Buttons(Struct, frozen=True):
    moves: list[Button]  # The system's and the features' offers.
    table: list[Button]
    more: list[Button]


def buttons_of(encounter: Encounter) -> Buttons:
    fight = encounter.fight

    def plain(verb: Verb, scope: Scope | None = None) -> Button:
        return Button(verb, scope or fight_scope(fight), tr(verb.label), seldom=verb.seldom or None)

    offers = [offer for offer in encounter.offers() if offer.is_open]
    moves = [button_for(fight, offer) for offer in offers]
    if encounter.system.invites_rolls(fight):
        moves.append(plain(ROLL, round_scope(fight)))
    if is_decided(fight):
        moves.append(plain(END))
    tools, join = [plain(verb) for verb in _tools(fight)], plain(JOIN)
    undo = [plain(UNDO, undo_scope(fight))] if fight.steps else []
    setup = [plain(verb) for verb in _setup(encounter)]
    table = [*tools, join, *undo, plain(GM), *setup]

    more = [one for one in moves + tools if one.seldom]
    if any(offer.clears_board for offer in offers):
        more += [one for one in moves + tools if one.verb.key in _OF_FEATURES and not one.seldom]
    if not more and len(moves) + len(table) <= MAX_BUTTONS:
        return Buttons(moves, table, [])
    plain_moves = [m for m in reversed(moves) if m.verb.tone is Tone.PLAIN and m not in more]
    lesser = [tool for tool in tools[1:] if tool.verb in _COMPANY]
    # Buttons move behind More in this order. Those for setting up and Join go first once there is
    # an order. The system's moves go before a feature's, which is there only as the table uses it.
    spare = [
        *lesser,
        *sorted(plain_moves, key=lambda move: move.verb not in encounter.system.verbs),
        *(tool for tool in reversed(tools) if tool not in lesser),
    ]
    spare = [one for one in spare if one not in more and one.seldom is None]
    has_order = fight.begun or fight.phase not in (Phase.GATHERING, Phase.ROLLING)
    spare = [*setup[::-1], join, *spare] if has_order else [*spare, *setup[::-1], join]
    count = len(table) + sum(not one.is_menu for one in moves)
    while spare and count - len(more) + bool(more) > MAX_BUTTONS:
        more.append(spare.pop(0))
    if not more:
        return Buttons(moves, table, [])
    more = [one for one in moves + table if one in more]
    table = [one for one in table if one not in more] + [plain(MORE)]
    return Buttons([one for one in moves if one not in more], table, more)


def _setup(encounter: Encounter) -> list[Verb]:
    """The GM's buttons for a fight that is still being set up."""
    fight = encounter.fight
    verbs = [ADD_MONSTERS] if fight.awaits_monsters else []
    if encounter.link.is_first_fight and not fight.has_had_a_turn:
        verbs.append(CHANGE_GAME)
    return verbs


def _tools(fight: Fight) -> list[Verb]:
    features = at_work(FEATURES, fight)
    if not (in_use := [c for one in features for c in one.commands if c.in_use(fight)]):
        return []
    shown = (c.button for c in COMMANDS if c in in_use or c.joins_other_buttons)
    return [verb for verb in shown if verb is not None]


def button_for(fight: Fight, offer: Offer) -> Button:
    named, aim = offer.named, offer.perform
    as_menu = aim if isinstance(aim, Aim) and aim.on_board and len(aim.among) > 1 else None
    return Button(
        offer.verb,
        scope_of(fight, offer.moment),
        offer.label or tr(offer.verb.label),
        named.id if named else None,
        named.name if named and not offer.label else "",
        as_menu.question if as_menu else "",
        {c.id: c.name for c in as_menu.among} if as_menu else {},
        (offer.verb.seldom or None) if offer.seldom is None else offer.seldom,
    )
