"""What traits and features say of a combatant in public."""

from bot.engine.base.words import tr
from bot.engine.contract.rows import Mark, Row, Rows
from bot.engine.features import FEATURES
from bot.engine.model.fight import Combatant, Fight
from bot.engine.play.catalogue import tags_in
from bot.engine.systems import PRESETS


def annotate(fight: Fight, rows: Rows) -> None:
    """Add the tags and notes of traits and features to rows. Features not in use are skipped."""
    in_use: set[str] = set()
    for combatant, row in rows:
        in_use.update(combatant.traits)
        if combatant.id in fight.falling:
            row.tags.append(tr("falling"))
    if not in_use:
        return
    if not in_use.isdisjoint(tags_in(PRESETS[fight.preset])):
        for combatant, row in rows:
            row.tags += trait_tags(fight, combatant)
    for feature in FEATURES:
        if any(trait.key in in_use for trait in feature.traits):
            feature.annotate(fight, rows)


def described(fight: Fight, combatant: Combatant) -> Row:
    """A combatant's row with the board's tags and notes, but nothing from the system."""
    row = Row(combatant.id, combatant.name, Mark.READY, combatant.player is not None, [])
    annotate(fight, [(combatant, row)])
    return row


def trait_tags(fight: Fight, combatant: Combatant) -> list[str]:
    """The tags of a combatant's traits, leaving out those that belong to other systems."""
    tags = tags_in(PRESETS[fight.preset])
    return [tags[key](value) for key, value in combatant.traits.items() if key in tags]


def news_for(fight: Fight, combatant: Combatant) -> list[str]:
    """What has happened to a combatant since their last turn, in sentences."""
    return [news for feature in FEATURES for news in feature.news_for(fight, combatant)]
