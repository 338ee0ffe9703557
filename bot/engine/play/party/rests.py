"""A rest. What it restores is for each feature to say."""

from msgspec.structs import replace

from bot.engine.base.refusal import Refusal
from bot.engine.base.words import sentences, tr, tr_later
from bot.engine.contract.step import Rest, Step
from bot.engine.contract.traits import one_of
from bot.engine.model.actions import Actor, TakeRest
from bot.engine.model.fight import Status, individuals_of
from bot.engine.model.party import Party
from bot.engine.model.wording import names_of, tr_about

_TOLD = {
    Rest.SHORT: tr_later("A short rest for {names}."),
    Rest.LONG: tr_later("A long rest for {names}."),
}


def may_rest(party: Party, actor: Actor) -> bool:
    """Whether the actor may call a rest: a GM of the party or, if it has none, a player."""
    return actor.id in party.gms or (not party.gms and party.includes(actor.id))


def rest(step: Step, action: TakeRest) -> None:
    if step.fight.gms or not may_rest(step.party, step.actor):
        step.require_gm(tr("Only the GM can call a rest."))
    if action.after not in (None, step.party.rests):
        raise Refusal(tr("That rest is already taken."))
    kind = Rest(one_of(*Rest).read(action.kind, "kind"))
    characters = [one for one in individuals_of(step.visible) if one.player is not None]
    meant = characters if action.who is None else step.find.several(action.who, sides=True)
    fallen = [one for one in meant if one.status is Status.DOWN]
    stable = [one for one in meant if any(ear.is_stable(step.fight, one) for ear in step.listeners)]
    dying = [one for one in meant if one not in fallen + stable and step.is_beaten(one)]
    passed_over = sentences(
        tr_about(
            fallen,
            "{name} is down, and a rest does not raise them.",
            "{name} are down, and a rest does not raise them.",
        )
        if fallen
        else "",
        tr_about(
            dying,
            "{name} is at 0 hit points, and needs healing before a rest.",
            "{name} are at 0 hit points, and need healing before a rest.",
        )
        if dying
        else "",
    )
    if not (resting := [one for one in meant if one not in fallen + dying]):
        raise Refusal(passed_over or tr("There is nobody to rest."))
    step.tell_apart(resting, lambda some: tr(_TOLD[kind], names=names_of(some)))
    step.report.for_receipt.append(passed_over)
    for combatant in resting:
        for listener in step.listeners:
            listener.rested(step, combatant, kind)
    step.party = replace(step.party, rests=step.party.rests + 1)
