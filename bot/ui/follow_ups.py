"""The private messages that follow a step's receipt and board: asides, and offers to the GM."""

from bot.engine.contract.scopes import fight_scope
from bot.engine.model.actions import Action, End, Start
from bot.engine.model.party import Party
from bot.engine.play.outcome import Outcome
from bot.engine.play.party.language import language_of
from bot.engine.play.party.rules import rules_to_bring
from bot.engine.play.rules.announcements import FirstPlay
from bot.service import Service
from bot.timers.after_step import Played
from bot.ui.delivery.reply import Reply
from bot.ui.render.house_rules import draw_offer_to_bring
from bot.ui.render.language import draw_language_offer
from bot.ui.render.parts import Layout
from bot.ui.render.party import draw_party_that_came
from bot.ui.render.prompts import draw_gm_notice, draw_welcome
from bot.ui.render.summary import draw_last_chances


async def send_aside(reply: Reply, outcome: Outcome, untold: str, *, has_panel: bool) -> None:
    """Tell the person what the receipt left out, with any buttons that go with it."""
    fight = outcome.encounter.fight
    if outcome.buttons_for_gms and fight.is_gm(reply.actor) and not has_panel:
        notice = draw_gm_notice(untold or outcome.for_gm, outcome.buttons_for_gms, fight.id)
        await _send(reply, notice)
    elif welcome := draw_welcome(fight, outcome.newcomer, untold):
        await _send(reply, welcome)
    elif untold:
        await reply.finish()
        await reply.say(untold)


async def send_offers(
    service: Service, reply: Reply, action: Action, played: Played, *, has_panel: bool
) -> None:
    """Offer what a GM may want as a fight opens or ends, or as they take up a game or a table."""
    outcome = played.outcome
    fight = outcome.encounter.fight
    if fight.is_gm(reply.actor) and not has_panel:
        if isinstance(action, End) and (parts := draw_last_chances(fight)):
            await _send(reply, Layout(*parts))
        if isinstance(action, Start) and action.party_id is None:
            await _offer_another_party(service, reply, outcome)
    if isinstance(outcome.result, FirstPlay):
        await _offer_to_bring(service, reply, outcome.party, outcome.result)
    if played.by_first_gm and (own := reply.own_language) not in (None, language_of(outcome.party)):
        await _send(reply, draw_language_offer(own))


async def _offer_another_party(service: Service, reply: Reply, outcome: Outcome) -> None:
    """Say which party came to a new thread's fight, if it was a guess among several."""
    encounter, party = outcome.encounter, outcome.party
    if not encounter.link.party_is_a_guess:
        return
    around = await service.parties.around(reply.place, reply.actor.id)
    has_come = encounter.link.arrivals or party.name
    if not has_come and all(other.id == party.id for other in around):
        return
    theirs = await service.parties.run_by(reply.place.guild_id, reply.actor.id) + around
    others = {other.id: other for other in theirs if other.id != party.id}
    played, scope = await service.store.last_played(others), fight_scope(encounter.fight)
    await _send(reply, draw_party_that_came(party, [*others.values()], played, scope))


async def _offer_to_bring(service: Service, reply: Reply, party: Party, first: FirstPlay) -> None:
    """Offer a new game the rules and monsters that its GM has under its bare system."""
    preset, rules = first.preset, rules_to_bring(party, first.preset, first.rules)
    monsters = await service.store.bestiary.missing_from(
        reply.place.guild_id, reply.actor.id, preset.game_key, preset.name
    )
    if rules or monsters:
        await _send(reply, draw_offer_to_bring(preset, rules, len(monsters)))


async def _send(reply: Reply, layout: Layout) -> None:
    await reply.finish()  # Or the layout would fill in a command's "thinking…".
    await reply.show_apart(layout)
