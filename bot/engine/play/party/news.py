"""Taking up: before a step, a fight copies what has changed in the party since its last step."""

from collections.abc import Iterable
from enum import Enum, auto
from typing import Any

from msgspec.structs import replace

from bot.engine.base.text import fold
from bot.engine.base.words import tr
from bot.engine.contract.rules import CARRY
from bot.engine.contract.state import with_value
from bot.engine.contract.step import Step
from bot.engine.contract.traits import AnyTrait
from bot.engine.features import FEATURES
from bot.engine.model.events import Event
from bot.engine.model.fight import Combatant, Fight
from bot.engine.model.party import Character, Party, PartyChange
from bot.engine.model.wording import status_word
from bot.engine.play.catalogue import every_trait, tags_in
from bot.engine.play.encounter import Encounter
from bot.engine.play.party.characters import (
    Seat,
    Translator,
    could_be_a_character,
    hidden_seats,
    public_seats,
)
from bot.engine.play.party.party_changes import write
from bot.engine.play.party.values import DOWN, HARM, changes_between, differences, trait_key
from bot.engine.systems import PRESETS

# Once a character is in a fight, changes to these in the party are not copied.
_SET_ON_ARRIVAL = ("side", "retainer", "absent")


def take_up_in_secret(encounter: Encounter, party: Party) -> None:
    """Bring the hidden characters up to date. Nothing public depends on them."""
    if encounter.link.revision == party.revision or not (seats := hidden_seats(encounter)):
        return
    truths = {one.id: one for one in party.characters}
    truths |= {c.id: c for c in party.concealed if encounter.fight.gms.keys() & c.known_to}
    translator = Translator(encounter)
    for who in seats.keys() & truths.keys():
        _take(encounter, translator, seats[who], truths[who])


class Extent(Enum):
    """How much of what has changed in the party a step takes up. The rest waits for the next."""

    ALL = auto()
    ALL_BUT_NAMES = auto()
    NOTHING = auto()


def take_up(encounter: Encounter, step: Step, extent: Extent = Extent.ALL) -> list[Event]:
    """Bring the characters in sight up to date, and return the line that says so, if any."""
    fight, party = encounter.fight, step.party
    if encounter.link.revision == party.revision or extent is Extent.NOTHING:
        return []
    truths, translator, news = {one.id: one for one in party.characters}, Translator(encounter), []
    for who, seat in public_seats(encounter).items():
        one, was = seat.one, seat.one.copy()
        if who in truths:
            truth = truths[who] if extent is Extent.ALL else replace(truths[who], name=one.name)
            _take(encounter, translator, seat, truth)
        elif not seat.has_left and could_be_a_character(one):
            # Their joining was undone in another channel, but they play on here.
            step.party = write(step.party, PartyChange(((None, translator.character(seat)),))).party
        if not seat.has_left and (told := _news_of(fight, was, one)):
            news.append(told)
            if one.bonus != was.bonus and one in fight.placed.roster and encounter.is_on:
                step.system.rescored(step, one, was)
    told = tr("Changed elsewhere: {details}.", details="; ".join(news))
    return [Event(fight.round, told)] if news else []


def _take(encounter: Encounter, translator: Translator, seat: Seat, truth: Character) -> None:
    one, fresh = seat.one, translator.combatant(truth, seat.one.id, seat)
    changes = changes_between(translator.character(seat), translator.as_carried(truth))
    for key in changes.keys() - {*_SET_ON_ARRIVAL, *encounter.link.own_values.get(truth.id, ())}:
        if key == HARM and CARRY.of(encounter.fight) == "none":
            continue
        if key == HARM:
            _take_harm(one, fresh, differences(*changes[key]))
        elif key == "name":
            _take_name(encounter, seat, truth.name)
        elif trait := every_trait().get(trait_key(key)):
            if trait.personal or one is seat.taker:
                _take_trait(one, fresh, trait, changes[key])
        elif one is seat.taker and one.player is not None:  # A group's members share the rest.
            setattr(one, key, getattr(fresh, key))
    if fresh.elsewhere and (fresh.elsewhere.scores or "bonus" in changes):
        one.elsewhere = fresh.elsewhere


def _take_harm(one: Combatant, fresh: Combatant, parts: Iterable[str]) -> None:
    for part in parts:
        if part == DOWN:
            one.status, one.fell_in = fresh.status, fresh.fell_in
        else:
            _copy_trait(one, part, fresh.traits.get(part))


def _take_name(encounter: Encounter, seat: Seat, name: str) -> None:
    """Rename a combatant, unless someone else in this fight has the new name."""
    if all(fold(c.name) != fold(name) for c in encounter.fight.individuals if c is not seat.one):
        seat.one.name = name
        if seat.hidden is not None:
            seat.hidden.kind = name


def _take_trait(one: Combatant, fresh: Combatant, trait: AnyTrait, change: tuple[Any, Any]) -> None:
    value = fresh.traits.get(trait.key)
    if name_of := trait.carrying.item_name:
        name = name_of(change[0] or change[1])
        items = {name_of(item): item for item in trait.of(one)}
        items[name] = next((item for item in value or () if name_of(item) == name), None)
        value = tuple(filter(None, items.values())) or None
    _copy_trait(one, trait.key, value)


def _copy_trait(one: Combatant, key: str, value: object) -> None:
    """Set a trait without its `on_change` hook, as the traits it would change are copied too."""
    one.traits = with_value(one.traits, key, value, None)


def _news_of(fight: Fight, was: Combatant, now: Combatant) -> str:
    """A combatant's name with what has visibly changed about them, or "" if nothing has."""
    if all(
        getattr(was, f) == getattr(now, f) for f in ("name", "bonus", "status", "traits", "player")
    ):
        return ""

    def facts(one: Combatant) -> list[str]:
        tags = tags_in(PRESETS[fight.preset])
        return [
            tr("now called {name}", name=one.name),
            status_word(one),
            tr("bonus {bonus}", bonus=one.bonus or "+0"),
            *(tags[key](value) for key, value in one.traits.items() if key in tags),
            *(fact for feature in FEATURES for fact in feature.for_gm(fight, one)),
        ]

    before = facts(was)
    new = ", ".join(fact for fact in facts(now) if fact not in before)
    return f"{was.name} ({new})" if new else was.name


def has_other_fallen(stored: Encounter, taken_up: Encounter) -> bool:
    """Whether copying the party's changes has put anyone down, or brought anyone back up."""
    pairs = zip(stored.fight.individuals, taken_up.fight.individuals, strict=True)
    return any(was.status is not now.status for was, now in pairs)
