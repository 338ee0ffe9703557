"""Opening and ending a fight."""

from bot.engine.base.names import listing
from bot.engine.base.refusal import Refusal
from bot.engine.base.text import parse_name
from bot.engine.base.words import sentences, tr, tr_later
from bot.engine.contract import turns
from bot.engine.contract.step import Step
from bot.engine.model.actions import Actor, Start
from bot.engine.model.fight import Fight
from bot.engine.model.party import Party, PartyLink
from bot.engine.play.encounter import Encounter
from bot.engine.play.party.arrival import bring_concealed, send_party_home
from bot.engine.play.party.gms import claim_gm
from bot.engine.play.party.rules import has_a_game, system_of
from bot.engine.play.rules import announcements
from bot.engine.play.rules.changes import change_system
from bot.engine.play.rules.recipes import Recipe, read_recipe
from bot.engine.play.turns import late_falls


def _recipe(party: Party, action: Start) -> Recipe:
    return Recipe(system_of(party)) if action.system is None else read_recipe(action.system)


def announce_rules(step: Step, action: Start) -> None:
    """Say which of the party's changes came with the game, before the party is written."""
    announcements.announce(step, recipe := _recipe(step.party, action))
    if action.as_gm:
        announcements.note_first_play(step, recipe)


def new_encounter(last: Encounter | None, party: Party, action: Start, actor: Actor) -> Encounter:
    """The channel's next fight, with nobody in it yet."""
    recipe = _recipe(party, action)
    recipe.require_allowed(party, actor)
    preset = recipe.preset
    fight = Fight(
        id=max(action.fight, last.fight.id + 1) if last else action.fight,
        name=None if action.name is None else parse_name(action.name, tr("A fight's name")),
        preset=preset.name,
        game=preset.game_key,
        phase=preset.system.opens_in,
        rules=recipe.rules_for(party),
    )
    link = PartyLink(
        party.id,
        without_party=not action.party,
        is_first_fight=not has_a_game(party),
        party_is_a_guess=last is None,
        system_was_typed=action.system is not None,
        rules_were_typed=bool(recipe.changes),
    )
    return Encounter(fight, preset.system(), link=link)


def already_on(fight: Fight) -> Refusal:
    gms = listing(fight.gms.values()) or tr("nobody yet")
    return Refusal(
        sentences(
            tr("A fight is already on, run by {names}.", names=gms),
            tr("/init show brings it down, and the GM's /init end closes it."),
        )
    )


def require_may_start_by_button(last: Encounter, party: Party, actor: Actor) -> None:
    """Refuse a button that opens the next fight to all but a GM, as it ends the last one's undo."""
    if last.is_on:
        raise already_on(last.fight)
    if last.is_over and not (last.fight.is_gm(actor) or party.is_run_by(actor)):
        raise Refusal(tr("The next fight is the GM's to open. To run one yourself: /init start"))


def take_over(encounter: Encounter, step: Step, action: Start) -> None:
    """Make the actor the GM of a fight that players opened, keeping everyone who is in it."""
    fight = step.fight
    if fight.gms or not action.as_gm:
        raise already_on(fight)
    claim_gm(encounter, step)
    if action.name is not None:
        fight.name = parse_name(action.name, tr("A fight's name"))
    if not action.party:
        send_party_home(encounter, step)
        encounter.relink(without_party=True)
    if action.system is not None:
        recipe = read_recipe(action.system)
        recipe.require_allowed(step.party, step.actor)
        if recipe.changes or recipe.preset is not encounter.preset:
            change_system(encounter, step, recipe.preset, recipe.rules_for(step.party))
        announce_rules(step, action)
    bring_concealed(encounter, step.party)
    step.tell_by_name(lambda name: tr("{name} took over the fight.", name=name))


def end(encounter: Encounter, step: Step) -> None:
    """End the fight. The party's GM may end a guest's fight too, but learns none of its secrets."""
    if step.actor.id not in step.party.gms:
        step.require_gm(tr("Only the GM can end the fight."))
    late_falls.fall(step)
    turns.end_fight(step)
    step.tell(tr("The fight ended."))
    for listener in step.listeners:
        listener.fight_ended(step)
    for seen, message in (
        (False, tr_later("Never revealed: {names}.")),
        (True, tr_later("Still hidden: {names}.")),
    ):
        if names := [e.combatant.name for e in encounter.hidden if bool(e.seen_as) is seen]:
            step.report.for_gms.append(tr(message, names=listing(names, most=25)))
