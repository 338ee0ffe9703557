"""The buttons under a roll: Again, and Damage or Heal to use its total."""

import re
from base64 import urlsafe_b64decode, urlsafe_b64encode
from collections.abc import Mapping

import msgspec
from msgspec.structs import asdict, replace

from bot.engine.base.refusal import Refusal
from bot.engine.base.words import tr
from bot.engine.features.hit_points import DAMAGE, ChangeHp, are_kept
from bot.engine.features.rolls import Purpose, RollDice, Throw, kind_of_damage
from bot.engine.model.actions import Scope
from bot.engine.play.encounter import Encounter
from bot.ui.delivery.reply import Reply
from bot.ui.render.controls import Control, unknown_control
from bot.ui.render.parts import Part, button
from bot.ui.responder import Responder

AGAIN, USE = "dice", "dice-use"
_HEAL = "heal"
_LONGEST_ID = 100


class _Packed(msgspec.Struct, array_like=True, omit_defaults=True):
    """A roll as it is encoded in a posted button's id. Add fields only at the end."""

    dice: str
    who: str | int | None = None
    secret: bool = False
    difficulty: int | None = None
    specialty: bool = False
    willpower: bool = False


async def again(action: RollDice, reply: Reply, responder: Responder) -> Part:
    """The Again button. A roll too long for its id is stored for a day, for its roller alone."""
    packed = msgspec.msgpack.encode(msgspec.convert(action, _Packed, from_attributes=True))
    control = Control(AGAIN, Scope(0, urlsafe_b64encode(packed).decode().rstrip("=")))
    if len(control.id) > _LONGEST_ID:
        key = await responder.asker.waiting.keep(
            reply.place, reply.actor.id, action, is_question=False
        )
        control = Control(AGAIN, waiting=key)
    return button(tr("Again"), control)


async def roll_of(control: Control, reply: Reply, responder: Responder) -> RollDice:
    if control.waiting:
        kept = await responder.asker.waiting.peek(reply.place, reply.actor.id, control.waiting)
        if not isinstance(kept, RollDice):
            raise Refusal(tr("Only its roller can repeat so long a roll, and only for a while."))
        return replace(kept, again=True)
    try:
        packed = msgspec.msgpack.decode(
            urlsafe_b64decode(f"{control.scope.moment}=="), type=_Packed
        )
    except (ValueError, msgspec.DecodeError):
        raise unknown_control() from None
    return RollDice(**asdict(packed), again=True)


def uses(table: Encounter, thrown: Throw) -> list[Part]:
    """The Heal or Damage button, if the total could be either.
    Its id has `damage.TOTAL[.KIND]`, and an amount and a kind for each further kind of damage.
    """
    total, fight = thrown.results[0].number, table.fight
    # A system with a health track keeps it from the start, though nobody is hurt yet.
    is_wound = thrown.purpose is Purpose.DAMAGE and bool(table.system.pool_game)
    if table.is_over or len(thrown.results) > 1 or total < 1 or not (is_wound or are_kept(fight)):
        return []
    if thrown.purpose is Purpose.HEALING and not thrown.is_check:
        label, kind = tr("Heal"), _HEAL
    elif thrown.may_be_damage:
        label, kind = tr(DAMAGE.label), kind_of_damage(thrown.label)
    else:
        return []

    def control(amounts: Mapping[str, int]) -> Control:
        moment = ".".join(f"{amount}.{kind}" for kind, amount in amounts.items()).rstrip(".")
        return Control(USE, Scope(fight.id, f"{DAMAGE.key}.{moment}"))

    use = control(thrown.results[0].by_kind or {kind: total})
    return [button(label, use if len(use.id) <= _LONGEST_ID else control({"": total}))]


def use_of(control: Control, message_id: int) -> ChangeHp:
    if not re.fullmatch(rf"{DAMAGE.key}(\.\d+\.?[a-z]*)+", control.scope.moment):
        raise unknown_control()
    amounts = re.findall(r"(\d+)\.?([a-z]*)", control.scope.moment)
    change = " + ".join(f"+{n}" if kind == _HEAL else f"{n} {kind}".strip() for n, kind in amounts)
    return ChangeHp(verb=USE, scope=Scope(control.scope.fight), change=change, roll=message_id)
