"""Bringing the party's characters into a fight, and taking them out again."""

from bot.engine.base.names import listing
from bot.engine.base.text import MAX_COMBATANTS
from bot.engine.base.words import tr
from bot.engine.contract import turns
from bot.engine.contract.step import Step
from bot.engine.model.party import Party, PartyChange
from bot.engine.play.encounter import Encounter
from bot.engine.play.party.characters import Translator, hidden_seats, public_seats, seat_characters
from bot.engine.play.party.party_changes import out_of_hiding, write
from bot.engine.play.party.rules import switching_to, system_of
from bot.engine.play.party.step_changes import lasting_rules
from bot.engine.play.roster import hiding


def bring_party(encounter: Encounter, step: Step) -> PartyChange:
    """Put `step.party` in the fight. Return what that changed in it, such as its system."""
    fight, party = encounter.fight, out_of_hiding(step.party)
    here = public_seats(encounter)
    present = [] if encounter.link.without_party else [c for c in party.present if c.id not in here]
    room = MAX_COMBATANTS - len(fight.individuals)
    if present[room:]:
        names = listing(character.name for character in present[room:])
        step.report.for_actor.append(tr("There was no room in the fight for {names}.", names=names))
    arrivals = seat_characters(encounter, present[:room], lambda _: fight.new_id())
    encounter.relink(arrivals=tuple(combatant.id for combatant in arrivals))
    # Under `carry: none`, writing these pairs is what restores the characters.
    translator = Translator(encounter)
    pairs = tuple((one, translator.as_carried(one)) for one in present[:room])
    rules = switching_to(party, encounter.preset, fight.rules)
    if not party.is_run_by(step.actor):  # Recording the party's own system is not a guest's change.
        rules = (rules[0] | switching_to(party, system_of(party), {})[1], rules[1])
    step.party, change, _ = write(party, PartyChange(pairs, lasting_rules(encounter, step, rules)))
    bring_concealed(encounter, step.party)
    return change


def bring_concealed(encounter: Encounter, party: Party) -> None:
    """Add the party's concealed characters as hidden, if a GM of this fight knows of them."""
    if encounter.link.without_party:
        return
    here, translator = {*public_seats(encounter), *hidden_seats(encounter)}, Translator(encounter)
    for character in party.concealed:
        if encounter.fight.gms.keys() & character.known_to and character.id not in here:
            hiding.conceal(encounter, translator.combatant(character, 0))


def send_party_home(encounter: Encounter, step: Step) -> None:
    """Remove those who came with the party, leaving no record that would mark them absent."""
    fight, came = step.fight, encounter.link.arrivals
    turns.withdraw(step, from_followers_too=True)
    fight.roster = [combatant for combatant in fight.roster if combatant.id not in came]
    fight.departed = [combatant for combatant in fight.departed if combatant.id not in came]
    encounter.hidden = [entry for entry in encounter.hidden if entry.combatant.player is None]
