"""Which combatants are characters of the party: giving newcomers an id, and keeping names apart."""

from collections.abc import Collection, Iterable
from hashlib import blake2b

from bot.engine.base.names import listing
from bot.engine.base.refusal import Refusal
from bot.engine.base.text import fold
from bot.engine.base.words import tr
from bot.engine.contract.step import Step
from bot.engine.model.actions import Actor
from bot.engine.model.fight import Combatant, Fight
from bot.engine.model.party import Character, Party
from bot.engine.play.encounter import Encounter
from bot.engine.play.party.characters import Translator, could_be_a_character

MAX_OWN_CHARACTERS = 25  # For one player in one party.
MAX_CHARACTERS = 400  # Past this, a newcomer plays for one fight only.
CHARACTER_IDS = 2**39  # Every id is below this, so that it fits in the id of a button.


def enrol(before: Encounter, encounter: Encounter, step: Step) -> None:
    """Give an id to each player's combatant that this step has brought in or handed to a player."""
    party, fight = step.party, encounter.fight
    everyone = [*fight.individuals, *encounter.hidden_combatants]
    if not (players := [one for one in everyone if one.player is not None]):
        return
    earlier = {c.id: c for c in (*before.fight.individuals, *before.hidden_combatants)}
    here = {one.character for one in everyone}
    count = len(party.characters)
    for one in players:
        was = earlier.get(one.id)
        name = _name_of(encounter, one)
        if one.character is not None:
            if was is not None and fold(_name_of(before, was)) != fold(name):
                _require_unused(party, here, name)
        elif could_be_a_character(one) and not (
            was and could_be_a_character(was) and was.player == one.player
        ):
            away = (c for c in party.characters if c.id not in here and c.player == one.player)
            if was is None and (
                known := next((c for c in away if fold(c.name) == fold(name)), None)
            ):
                bring_back(encounter, one, known)
            elif count < MAX_CHARACTERS and step.actor.id in (one.player, *party.gms):
                _require_unused(party, here, name)
                _require_room(party, step.actor, one)
                one.character, count = _new_id(party, fight, one), count + 1
            elif was is None or not was.hidden:
                step.report.for_actor.append(for_this_fight_only([name]))


def for_this_fight_only(names: Iterable[str]) -> str:
    return tr(
        "{names}: that is for this fight only. The party's GM or the player can make it last.",
        names=listing(names),
    )


def _name_of(encounter: Encounter, one: Combatant) -> str:
    """A combatant's name, without the provisional number that a hidden one has."""
    return (
        next((e.kind for e in encounter.hidden if e.combatant is one), one.name)
        if one.hidden
        else one.name
    )


def bring_back(encounter: Encounter, one: Combatant, character: Character) -> None:
    """Link a combatant whom the GM added by name to its character, and fill in what it lacks."""
    known = Translator(encounter).combatant(character, one.id)
    one.character, one.elsewhere = character.id, known.elsewhere
    one.bonus, one.traits = one.bonus or known.bonus, {**known.traits, **one.traits}
    one.status, one.fell_in = known.status, known.fell_in


def _require_unused(party: Party, here: Collection[int | None], name: str) -> None:
    if any(c.id not in here and fold(c.name) == fold(name) for c in party.characters):
        raise Refusal(
            tr(
                "The party has a character called {name}, who is not here. Choose another name.",
                name=name,
            )
        )


def _require_room(party: Party, actor: Actor, newcomer: Combatant) -> None:
    own = [c for c in party.characters if c.player == actor.id]
    if newcomer.player == actor.id and len(own) >= MAX_OWN_CHARACTERS:
        raise Refusal(
            tr(
                "You have {most} characters in this party, the most there can be: {names}. "
                "Between fights, /init remove takes one out, and a second time forgets it.",
                most=MAX_OWN_CHARACTERS,
                names=listing(c.name for c in sorted(own, key=lambda c: not c.absent)),
            )
        )


def _new_id(party: Party, fight: Fight, newcomer: Combatant) -> int:
    """A new character id. It is a hash, as a count would show a gap for a hidden character."""
    moment = repr((party.id, party.revision, fight.id, newcomer.id)).encode()
    return 1 + int.from_bytes(blake2b(moment, digest_size=8).digest()) % (CHARACTER_IDS - 1)
