"""Who runs a fight: the party's GMs together, or guests who run only that fight."""

from msgspec.structs import replace

from bot.engine.base.refusal import Refusal
from bot.engine.base.words import tr, tr_later
from bot.engine.contract.step import Step
from bot.engine.model.actions import Actor, ToggleGm
from bot.engine.model.events import naming
from bot.engine.model.party import Party
from bot.engine.model.wording import name_of
from bot.engine.play.encounter import Encounter

MAX_GMS = 10


def take_charge(encounter: Encounter, party: Party, gm: Actor) -> Party:
    """Give a fight with no GM to this person. A party with no GM goes to them too."""
    if not party.gms:
        party = replace(party, gms={gm.id: name_of(gm)})
    encounter.relink(run_by_party=gm.id in party.gms)
    encounter.fight.gms = dict(party.gms) if gm.id in party.gms else {gm.id: name_of(gm)}
    return party


def claim_gm(encounter: Encounter, step: Step) -> None:
    if not step.fight.gms:
        step.party = take_charge(encounter, step.party, step.actor)


def toggle_gm(encounter: Encounter, step: Step, action: ToggleGm) -> None:
    """Add or drop a GM: one of the party's or, for a guest, one of this fight's.

    No undo takes it back, as a rescuer must be able to undo without losing the table.
    """
    fight, actor, user = step.fight, step.actor, action.user
    is_for_party = encounter.link.run_by_party or (
        actor.id in step.party.gms and not fight.is_gm(actor)
    )
    if not (actor.manages_server or actor.id in step.party.gms):
        step.require_gm(tr("Only the GM can name a GM (so can anyone with Manage Server)."))
    gms = dict(step.party.gms if is_for_party else fight.gms)
    if user.id not in gms:
        if len(gms) >= MAX_GMS:
            raise Refusal(tr("A fight has up to {most} GMs. Drop one first.", most=MAX_GMS))
        gms[user.id] = name_of(user)
        name, message = gms[user.id], tr_later("{name} is now a GM.")
    elif len(gms) == 1:
        raise Refusal(tr("{name} is the only GM. Name another first.", name=gms[user.id]))
    else:
        name, message = gms.pop(user.id), tr_later("{name} is no longer a GM.")
    if is_for_party:
        step.party = _with_gms(step.party, gms)
        fight.gms = dict(gms) if encounter.link.run_by_party else fight.gms
    elif fight.gms:
        fight.gms = gms
    else:
        step.party = take_charge(encounter, step.party, user)
    fight.last = naming(fight.round, user.id, name, lambda name: tr(message, name=name))


def _with_gms(party: Party, gms: dict[int, str]) -> Party:
    """The party with these GMs, who replace the old ones in knowing its concealed characters."""
    concealed = tuple(
        replace(one, known_to=tuple(gms)) if party.gms.keys() & one.known_to else one
        for one in party.concealed
    )
    return replace(party, gms=gms, concealed=concealed)
