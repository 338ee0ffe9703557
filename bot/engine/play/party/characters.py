"""Turning a combatant into a character of the party, and a character into a combatant."""

from collections.abc import Callable, Mapping, Sequence
from functools import cached_property
from typing import Any, NamedTuple

from msgspec.structs import replace

from bot.engine.base.names import numbered
from bot.engine.contract.carrying import Returns
from bot.engine.contract.rules import CARRY
from bot.engine.model.fight import FELL_ELSEWHERE, MONSTERS, PLAYERS, Combatant, Phase, Role, Status
from bot.engine.model.party import Character
from bot.engine.play.catalogue import every_trait
from bot.engine.play.encounter import Encounter, Hidden
from bot.engine.play.party import bonuses

_RETURNING = {
    "none": {Returns.ALWAYS, Returns.WITH_BONUS},
    "hp": {Returns.ALWAYS, Returns.WITH_BONUS, Returns.WITH_HP},
    "all": {Returns.ALWAYS, Returns.WITH_BONUS, Returns.WITH_HP, Returns.WITH_ALL},
}
NO_PLAYER = 0  # The `player` of a character whom the GM has taken over.


class Seat(NamedTuple):
    """Where one of the party's characters is in a fight."""

    one: Combatant
    taker: Combatant  # Who takes their turns: themselves, or their group.
    has_left: bool = False
    hidden: Hidden | None = None


def could_be_a_character(combatant: Combatant) -> bool:
    return combatant.player is not None and combatant.role is not Role.SUMMON


def public_seats(encounter: Encounter) -> dict[int, Seat]:
    """The seats of characters who are in the fight or have left it, by character id."""
    fight = encounter.fight
    return {
        one.character: Seat(one, taker, takers is fight.departed)
        for takers in (fight.departed, fight.roster)
        for taker in takers
        for one in taker.members or (taker,)
        if one.character is not None
    }


def hidden_seats(encounter: Encounter) -> dict[int, Seat]:
    """The seats of characters whom the GM has hidden, by character id."""
    return {
        one.character: Seat(one, one, hidden=entry)
        for entry in encounter.hidden
        if (one := entry.combatant).character is not None
    }


class Translator:
    """Converts between characters and combatants, by a fight's round, system and rule `carry`."""

    def __init__(self, encounter: Encounter) -> None:
        self._encounter, self._fight = encounter, encounter.fight

    @cached_property
    def _bonus_is(self) -> str:
        return self._encounter.bonus_is

    @cached_property
    def _carry(self) -> str:
        # What is done between fights stands until the next one starts, whatever the rule.
        carry = CARRY.of(self._fight)
        return "hp" if carry == "none" and self._fight.phase is Phase.BETWEEN_FIGHTS else carry

    @cached_property
    def _combatant_ids(self) -> dict[int, int]:
        return {who: seat.one.id for who, seat in public_seats(self._encounter).items()}

    @cached_property
    def _character_ids(self) -> dict[int, int]:
        return {combatant: who for who, combatant in self._combatant_ids.items()}

    @cached_property
    def fallen_stay_down(self) -> bool:
        """Whether being down is saved.

        Not if the table tracks no harm, and so could not heal it.
        """
        if self._fight.phase is Phase.BETWEEN_FIGHTS:
            return True
        harms = {key for key, trait in every_trait().items() if trait.carrying.is_harm}
        characters = (one for one in self._fight.individuals if one.player is not None)
        return self._carry != "none" and any(not harms.isdisjoint(c.traits) for c in characters)

    def _round_of(self, seat: Seat | None) -> int:
        """The round that a character's traits count from: this one, or the one they left in."""
        return (seat.taker.left_in or 1) if seat and seat.has_left else self._fight.round

    def character(self, seat: Seat) -> Character:
        """The party's record of a combatant: all of them that outlasts the fight."""
        one = seat.one
        assert one.character is not None
        traits = self._carried({**seat.taker.traits, **one.traits}, 1 - self._round_of(seat))
        return Character(
            one.character,
            one.player or NO_PLAYER,
            seat.hidden.kind if seat.hidden else one.name,
            PLAYERS if one.side == MONSTERS else one.side,  # Turning on the party lasts one fight.
            one.bonus,
            _relinked(traits, lambda who: self._character_ids.get(who)),
            bonuses.given_as(one.elsewhere, self._bonus_is),
            down=one.status is Status.DOWN and self.fallen_stay_down,
            absent=seat.has_left or not could_be_a_character(one),
            retainer=one.role is Role.RETAINER,
            known_to=tuple(self._fight.gms) if seat.hidden else (),
        )

    def combatant(
        self, character: Character, combatant_id: int, seat: Seat | None = None
    ) -> Combatant:
        """A combatant made from a character, as they would arrive now or should be in `seat`."""
        character = bonuses.converted(character, self._bonus_is)
        traits = self._carried(character.traits, self._round_of(seat) - 1)
        is_down = character.down and self._carry != "none"
        return Combatant(
            combatant_id,
            character.name,
            character.side,
            character.player,
            character.bonus,
            character.elsewhere,
            status=Status.DOWN if is_down else Status.UP,
            traits=_relinked(traits, lambda who: self._combatant_ids.get(who)),
            character=character.id,
            fell_in=FELL_ELSEWHERE if is_down else None,
            role=Role.RETAINER if character.retainer else None,
        )

    def as_carried(self, character: Character) -> Character:
        """The party's character, less whatever this fight would not carry."""
        arrival = self.combatant(character, 0)
        return replace(self.character(Seat(arrival, arrival)), absent=character.absent)

    def _carried(self, values: Mapping[str, Any], rounds: int) -> dict[str, Any]:
        """The traits that go from fight to fight, with `rounds` added to their round numbers."""
        traits, carried = every_trait(), {}
        for key, value in values.items():
            if (trait := traits.get(key)) is None:
                continue
            how = trait.carrying
            if how.returns not in _RETURNING[self._carry]:
                value = (
                    how.kept_part(value)
                    if how.kept_part and self._carry != "none"
                    else trait.default
                )
            elif self._carry == "none" and how.restored:
                value = how.restored(value)
            if value != trait.default:
                carried[key] = (
                    how.with_rounds_added(value, rounds) if how.with_rounds_added else value
                )
        return carried


def _relinked(values: dict[str, Any], new_id: Callable[[int], int | None]) -> dict[str, Any]:
    traits = every_trait()
    return {
        key: relink(value, new_id) if (relink := traits[key].carrying.relinked) else value
        for key, value in values.items()
    }


def seat_characters(
    encounter: Encounter, characters: Sequence[Character], new_id: Callable[[Character], int]
) -> list[Combatant]:
    """Put characters at the head of the roster, under names that nobody there has."""
    fight = encounter.fight
    names = numbered([c.name for c in characters], [c.name for c in fight.individuals])
    # All get ids first, as one's note may name another as its caster.
    ids = [new_id(character) for character in characters]
    fight.roster[:0] = [
        Combatant(n, "", "", character=c.id) for n, c in zip(ids, characters, strict=True)
    ]
    translator = Translator(encounter)
    arrivals = [
        replace(translator.combatant(character, number), name=name)
        for character, number, name in zip(characters, ids, names, strict=True)
    ]
    fight.roster[: len(arrivals)] = arrivals
    return arrivals
