"""What the GM alone may see of a combatant."""

from bot.engine.base.words import tr
from bot.engine.features import FEATURES
from bot.engine.model.fight import Combatant, Fight, Status
from bot.engine.model.wording import side_title, status_word
from bot.engine.play.encounter import Encounter
from bot.engine.views.tags import trait_tags

SECRET = "🔒"


def standing(fight: Fight, combatant: Combatant, taker: Combatant) -> str:
    """A combatant's side, state and tags in a line. `taker` is its group, or else itself."""
    state = status_word(combatant)
    if combatant.status is Status.UP:
        state = tr("to act") if taker.turns_left else tr("no turn left")
    hidden = [tr("hidden")] if combatant.hidden else []
    return " · ".join([*hidden, side_title(taker.side), state, *trait_tags(fight, combatant)])


def facts(encounter: Encounter, combatant: Combatant) -> list[str]:
    """What the features tell the GM of a combatant, such as hit points and notes."""
    return [fact for feature in FEATURES for fact in feature.for_gm(encounter.fight, combatant)]


def secret_facts(encounter: Encounter, combatant: Combatant) -> list[str]:
    fight, secrets = encounter.fight, encounter.secrets
    return [
        f"{SECRET} {told}" for f in FEATURES for told in f.secrets_of(fight, secrets, combatant)
    ]


def reference_of(encounter: Encounter, combatant: Combatant) -> str:
    """The key of a long text about this combatant, such as its stat block, or ""."""
    if combatant.id not in encounter.secrets:
        return ""
    return next(filter(None, (f.reference_for(encounter.secrets, combatant) for f in FEATURES)), "")
