"""A player joins: with a new character, a remembered one, or one that is in already."""

from msgspec.structs import replace

from bot.engine.base.names import numbered
from bot.engine.base.refusal import Refusal
from bot.engine.base.text import fold, parse_name
from bot.engine.base.words import tr
from bot.engine.contract.lookup import side_named
from bot.engine.contract.step import Step
from bot.engine.dice.formula import Bonus
from bot.engine.features import FEATURES
from bot.engine.model.actions import Edit, Join
from bot.engine.model.fight import PLAYERS, Combatant, Role, Status
from bot.engine.model.wording import name_of, names_of, tr_about
from bot.engine.play.encounter import Encounter
from bot.engine.play.party.characters import Translator, public_seats
from bot.engine.play.roster import corrections
from bot.engine.play.roster.departures import come_back, forget_departure, take_spent_turn
from bot.engine.play.roster.hiding import merge_double
from bot.engine.play.roster.limits import require_free_name
from bot.engine.play.turns.followers import leader_in


def join(encounter: Encounter, step: Step, action: Join) -> None:
    mine = [c for c in step.fight.individuals if c.player == step.actor.id]
    if action.who is not None:
        mine = [c for c in mine if c.id == action.who]
    elif action.name is not None:
        mine = [c for c in mine if fold(c.name) == fold(action.name)]
    if mine:
        _join_again(encounter, step, mine, action)
    elif leader_in(encounter, newcomer := enter(encounter, step, action)) is None:
        encounter.system.joined(step, newcomer)


def _join_again(encounter: Encounter, step: Step, mine: list[Combatant], action: Join) -> None:
    """Treat a join by a player who is already in as a change to their character."""
    if action.side is not None and any(c.side != side_named(action.side, [c]) for c in mine):
        raise Refusal(
            tr(
                "You are already in, as {names}, and only the GM can change your side.",
                names=names_of(mine),
            )
        )
    if away := [c for c in mine if c.status is Status.AWAY]:
        for combatant in away:
            combatant.status = Status.UP
        step.tell(tr_about(away, "{name} came back.", "{name} came back."))
    options = replace(action, scope=None, who=None, name=None, side=None, party_id=None)
    if replace(options, answers=None) != type(action)():
        combatant = step.one_of(mine, tr("For which character?"))
        if action.bonus is not None:
            corrections.edit(encounter, step, Edit(who=combatant.id, bonus=action.bonus))
        if action.summon or action.retainer:
            leader = _follow(step, combatant, action)
            step.tell(tr("{name} follows {other}.", name=combatant.name, other=leader.name))
        for feature in FEATURES:
            feature.joined(step, combatant, action)
    elif not away:
        raise Refusal(
            tr(
                "You are already in, as {names}. /character changes your name and stats, and "
                "/init join with another name adds a character.",
                names=names_of(mine),
            )
        )


def enter(encounter: Encounter, step: Step, action: Join) -> Combatant:
    """Add the actor's character: the one named, the remembered one, or their display name."""
    fight, actor = step.fight, step.actor
    name = None if action.name is None else parse_name(action.name)
    if name is not None:
        require_free_name(name, fight.individuals)
    combatant = come_back(fight, actor.id, name) or _from_party(encounter, step, name)
    taken = [c.name for c in fight.individuals]
    if combatant.character is None:  # A newcomer must not take the name of someone absent.
        taken += [character.name for character in step.party.characters]
        step.report.newcomer = combatant.id if action.scope else None
    if name is None and fold(combatant.name) in map(fold, taken):
        [name] = numbered([combatant.name], taken)
    combatant.name = name or combatant.name
    merge_double(encounter, combatant)
    combatant.side = side_named(action.side or combatant.side, fight.roster)
    if action.bonus is not None:
        combatant.bonus = Bonus.parse(action.bonus, decimals=step.system.takes_decimals)
    if action.summon or action.retainer:
        _follow(step, combatant, action)
    leader = fight.leader_of(combatant)
    fight.roster.insert(fight.roster.index(leader) + 1 if leader else len(fight.roster), combatant)
    step.tell(tr_about(combatant, "{name} joined.", "{name} joined."))
    for feature in FEATURES:
        feature.joined(step, combatant, action)
    return combatant


def _follow(step: Step, follower: Combatant, action: Join) -> Combatant:
    """Make them a summon or a retainer, and return their leader."""
    if action.summon and action.retainer:
        raise Refusal(tr("Give summon or retainer, not both."))
    follower.role = Role.SUMMON if action.summon else Role.RETAINER
    own = (c for c in step.fight.roster if c.player == follower.player and c.role is None)
    if (leader := next(own, None)) is None:
        raise Refusal(tr("Join with your own character first, and give this one another name."))
    return leader


def _from_party(encounter: Encounter, step: Step, name: str | None) -> Combatant:
    actor, fight = step.actor, encounter.fight
    here = {one.character for one in fight.individuals}
    theirs = [c for c in step.party.characters if c.player == actor.id and c.id not in here]
    if name is not None:
        theirs = [character for character in theirs if fold(character.name) == fold(name)]
    if known := min(reversed(theirs), key=lambda c: (c.retainer, c.absent, c.down), default=None):
        # They may have been in this fight before, under another name.
        left_as = public_seats(encounter).get(known.id)
        forget_departure(fight, left_as.one.id if left_as else None)
        # With the same id, their turns and their place in the order are still theirs.
        combatant = Translator(encounter).combatant(
            known, left_as.one.id if left_as else fight.new_id()
        )
        if left_as is not None:
            combatant.take_round_of(left_as.taker)
    else:
        combatant = Combatant(fight.new_id(), name_of(actor), PLAYERS, actor.id)
    take_spent_turn(fight, combatant)
    return combatant
