"""Between fights, an action is played on a fight made of the party, which is then thrown away."""

from bot.engine.base.refusal import Refusal
from bot.engine.base.text import fold
from bot.engine.base.words import tr
from bot.engine.contract.carrying import Returns
from bot.engine.contract.rules import CARRY
from bot.engine.model.actions import Action, Actor, Edit, Remove, ToggleGm
from bot.engine.model.events import Event
from bot.engine.model.fight import Fight, Phase, Status
from bot.engine.model.party import NO_PARTY, Party, PartyChange, PartyLink, PartyStep
from bot.engine.play.catalogue import every_trait
from bot.engine.play.encounter import Encounter
from bot.engine.play.party.arrival import bring_concealed
from bot.engine.play.party.characters import Translator, seat_characters
from bot.engine.play.party.membership import CHARACTER_IDS
from bot.engine.play.party.rules import rules_to_come, system_of
from bot.engine.play.party.values import may_change_anything
from bot.engine.play.roster.hiding import update_hidden

_ONLY_IN_A_FIGHT = ("acted", "turns", "stand_in", "no_stand_in", "group", "after", "before")


def no_fight_yet() -> Encounter:
    """What a channel holds before its first fight."""
    return _empty(NO_PARTY, Phase.ENDED)


def _empty(party: Party, phase: Phase) -> Encounter:
    preset = system_of(party)
    rules = rules_to_come(party, preset)
    fight = Fight(
        id=party.id, name=None, preset=preset.name, game=preset.game_key, rules=rules, phase=phase
    )
    return Encounter(fight, preset.system())


def gathered(party: Party) -> Encounter:
    """A stand-in fight made of the party.

    It has the party's id, and combatants their characters'.
    """
    encounter = _empty(party, Phase.BETWEEN_FIGHTS)
    encounter.link = PartyLink(party.id, party.revision, run_by_party=True)
    encounter.fight.gms, encounter.fight.serial = dict(party.gms), CHARACTER_IDS
    seat_characters(encounter, party.present, lambda character: character.id)
    bring_concealed(encounter, party)
    update_hidden(encounter)
    return encounter


def is_for_party(action: Action, party: Party) -> bool:
    """Whether an action that finds no fight can be played on the party."""
    if not action.between_fights or (action.scope and action.scope.fight != party.id):
        return False
    if isinstance(action, ToggleGm):
        return bool(party.gms or party.present)
    return bool(party.present) or action.founds_party


def forgetting(party: Party, action: Action, actor: Actor) -> PartyStep | None:
    """The step for `/init remove` of an absent character, which deletes them from the party."""
    if not (isinstance(action, Remove) and isinstance(action.who, str)):
        return None
    named = [one for one in party.characters if fold(one.name) == fold(action.who)]
    own = [one for one in named if may_change_anything(party, actor, one)]
    is_hidden = any(
        fold(c.name) == fold(action.who) and actor.id in c.known_to for c in party.concealed
    )
    if is_hidden or not own or not all(one.absent for one in named):
        return None
    told = tr("The party has forgotten {name}. /init undo brings them back.", name=own[0].name)
    return PartyStep(PartyChange(((own[0], None),)), Event(1, told), actor.id, gm_only=False)


def require_lasting(action: Action) -> None:
    """Refuse an option that means nothing without a fight, rather than drop it."""
    if not isinstance(action, Edit):
        return
    given = [option for option in _ONLY_IN_A_FIGHT if getattr(action, option) is not None]
    if given or action.hidden or action.status == Status.AWAY:
        raise _only_in_a_fight()


def require_all_kept(after: Encounter) -> None:
    """Refuse a step that has set something which the party does not keep."""
    passing = {k for k, trait in every_trait().items() if trait.carrying.returns is Returns.NEVER}
    everyone = after.fight.roster + after.hidden_combatants
    if any(after.secrets.values()) or not all(passing.isdisjoint(c.traits) for c in everyone):
        raise _only_in_a_fight()
    if any(one.character is None for one in everyone):
        raise Refusal(tr("The party is full. /init remove forgets a character who is absent."))


def _only_in_a_fight() -> Refusal:
    return Refusal(tr("That lasts for one fight, and none is on. /init start opens one."))


def will_not_carry(party: Party, change: PartyChange) -> str:
    """A warning if `carry: none` will reset all that this change did, or else ""."""
    if CARRY.of((next_fight := _empty(party, Phase.GATHERING)).fight) != "none":
        return ""
    carried = Translator(next_fight).as_carried
    arrivals = [
        (carried(was), carried(now))
        for was, now in change.characters
        if was and now and (was.traits, was.down) != (now.traits, now.down)
    ]
    if not arrivals or any(was.traits != now.traits for was, now in arrivals):
        return ""
    return tr("The rule carry is none, so everyone starts the next fight afresh.")
