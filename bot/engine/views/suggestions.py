"""What autocomplete offers. Only a GM is offered what is hidden."""

from collections import Counter
from collections.abc import Sequence

from bot.engine.base.names import split_number
from bot.engine.base.words import tr
from bot.engine.model.actions import Actor
from bot.engine.model.wording import side_title
from bot.engine.play.encounter import Encounter


def names(encounter: Encounter, actor: Actor, *, sides: bool) -> list[str]:
    """The names to suggest: the asker's own combatants first, then those with a turn left."""
    fight, visible = encounter.fight, encounter.visible_to(actor)
    likely = sorted(
        visible, key=lambda c: (not fight.owns(actor, c), not c.hidden, not c.turns_left)
    )
    side_names = [side_title(c.side) for c in visible] if sides else []
    named = [one.name for c in likely for one in (c, *c.members)]
    return list(dict.fromkeys(side_names + named))


def kinds(among: Sequence[str]) -> list[str]:
    """`all Goblin`, for each kind that there are several of."""
    numbered = Counter(kind for kind, number in map(split_number, among) if number)
    return [tr("all {kind}", kind=kind) for kind, count in numbered.items() if count > 1]
