"""What may be said of hit points. The GM's numbers are secret, and only this file tells them."""

from collections.abc import Callable

from bot.engine.base.words import tr, tr_later
from bot.engine.contract.rules import Topic, channel_rule
from bot.engine.features.hit_points.points import LOST, MOST, TEMP, is_spent, left
from bot.engine.model.fight import Combatant, Fight, Status

HP_SHOWN = channel_rule(
    "hp_shown",
    tr_later("What players see of the GM's hit points"),
    "rough",
    "exact",
    "hidden",
    topic=Topic.TRACKING,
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


def shown_in(fight: Fight) -> Callable[[Combatant], str]:
    """A function that words someone's hit points as the table may see them, such as "bloodied"."""
    rule, down = HP_SHOWN.of(fight), Status.DOWN
    unhurt, hurt, bloodied, near_death = tr("unhurt"), tr("hurt"), tr("bloodied"), tr("near death")

    def shown(combatant: Combatant) -> str:
        if combatant.player is not None:
            return exact(combatant)
        if combatant.status is down or combatant.id in fight.falling:
            return ""
        if rule != "rough":
            return exact(combatant) if rule == "exact" else ""
        most, lost = MOST.of(combatant), LOST.of(combatant) or 0
        if most is None:
            return hurt if lost else ""
        if 2 * lost >= most:
            return near_death if 4 * lost >= 3 * most else bloodied
        return hurt if lost else unhurt

    return shown


def hides_defences(fight: Fight, combatant: Combatant) -> bool:
    """Whether the table is told of damage to them as if they had no resistances."""
    return combatant.player is None and HP_SHOWN.of(fight) == "hidden"
