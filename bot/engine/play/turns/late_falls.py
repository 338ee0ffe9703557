"""Late falls: whoever is struck down in a simultaneous turn stays up until that turn is over."""

from collections.abc import Iterator
from contextlib import contextmanager

from bot.engine.contract import turns
from bot.engine.contract.step import Step
from bot.engine.model.fight import Status, individuals_of
from bot.engine.model.wording import tr_about
from bot.engine.play.roster import groups


@contextmanager
def sparing_shared_turns(step: Step, *, moves_play: bool) -> Iterator[None]:
    """Wrap an action so that those it strikes down in a simultaneous turn stay up for now.

    Inside, those already struck count as down, so damage and healing need no special case.
    """
    fight = step.fight
    if moves_play or not (sharing := step.system.simultaneous(fight)):
        yield
        return
    standing = {one.id for one in individuals_of(sharing) if one.status is Status.UP}
    already = fight.falling
    turns.lay_down_the_falling(fight)
    yield
    turns.keep_up(fight, (one for one in fight.individuals if one.id in standing))
    if struck := [one for one in fight.individuals if one.id in {*fight.falling} - {*already}]:
        step.tell(
            tr_about(
                struck,
                "{name} acts at the same instant, and falls only when it is over.",
                "{name} act at the same instant, and fall only when it is over.",
            )
        )


def fall_if_over(step: Step) -> bool:
    """Put down those who were kept up, if their simultaneous turn is over. Say if any fell."""
    fight = step.fight
    if not fight.falling:
        return False
    sharing = {one.id for one in individuals_of(step.system.simultaneous(fight))}
    return sharing.isdisjoint(fight.falling) and fall(step)


def fall(step: Step) -> bool:
    fight = step.fight
    fallen = [one for one in fight.individuals if one.id in fight.falling]
    turns.lay_down_the_falling(fight)
    if fallen:
        step.tell(tr_about(fallen, "{name} falls.", "{name} fall."))
        groups.tidy(fight)
    return bool(fallen)
