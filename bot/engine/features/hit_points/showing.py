"""What may be said of hit points. The GM's numbers are secret, and only this file tells them."""

from dataclasses import replace

from bot.engine.base.words import tr, tr_later
from bot.engine.contract.rules import Topic, channel_rule
from bot.engine.features.hit_points.points import LOST, MOST, TEMP, is_spent, left
from bot.engine.model.fight import Combatant, Fight, Status

HP_SHOWN = replace(
    channel_rule(
        "hp_shown",
        tr_later("What players see of the GM's hit points"),
        "rough",
        "exact",
        "hidden",
        topic=Topic.TRACKING,
    ),
    guards_secrets=True,
)


def exact(combatant: Combatant) -> str:
    most, lost, temp = MOST.of(combatant), LOST.of(combatant), TEMP.of(combatant)
    parts = ["🩸"] if is_spent(combatant) else []
    if most is not None:
        parts.append(tr("{left}/{most} hp", left=left(combatant), most=most))
    elif lost:
        parts.append(tr("{lost} damage taken", lost=lost))
    if temp:
        parts.append(tr("+{temp} temp", temp=temp))
    return " ".join(parts)


def is_open(fight: Fight, combatant: Combatant) -> bool:
    return combatant.player is not None or HP_SHOWN.of(fight) == "exact"


def shown(fight: Fight, combatant: Combatant) -> str:
    """All that the table may know."""
    if combatant.player is not None:
        return exact(combatant)
    if combatant.status is Status.DOWN or combatant.id in fight.falling:
        return ""
    if (rule := HP_SHOWN.of(fight)) != "rough":
        return exact(combatant) if rule == "exact" else ""
    most, lost = MOST.of(combatant), LOST.of(combatant) or 0
    if most is None:
        return tr("hurt") if lost else ""
    if 4 * lost >= 3 * most:
        return tr("near death")
    if 2 * lost >= most:
        return tr("bloodied")
    return tr("hurt") if lost else tr("unhurt")
