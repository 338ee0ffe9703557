"""The rule `cards_for`: a card that names only a side, which picks who goes.

Cards still belong to combatants. Whoever takes the turn trades theirs for the card that is up.
"""

from collections.abc import Collection

from bot.engine.base.names import first_few, listing
from bot.engine.base.refusal import Refusal
from bot.engine.base.words import sentences, tr, tr_later
from bot.engine.contract import turns
from bot.engine.contract.offers import Offer, PressCounter
from bot.engine.contract.preset import Preset, Scene
from bot.engine.contract.rows import Prompt, Section, by_side, turn_prompt
from bot.engine.contract.rules import REROLL
from bot.engine.contract.step import Step
from bot.engine.mechanics.choosing import claim_offers, done_offer, merge_go_offers
from bot.engine.mechanics.holding import HOLD_HELP, not_holding, turns_due
from bot.engine.mechanics.modifier_words import MODIFIER_WORDS
from bot.engine.mechanics.side_turns import side_to_act
from bot.engine.model.fight import Combatant, Fight, Phase
from bot.engine.model.wording import side_title
from bot.engine.systems.cards.deck import CARDS_FOR, EXTRA_CARDS, PER_CARD, Cards

_SHOWN_AHEAD = 12


class CardsForSides(Cards):
    side_up: str | None = None  # The side whose card is turned, until one of it takes the turn.
    card_id: int = 0  # New for each such card, so that older buttons go stale.

    def open_round(self, step: Step) -> None:
        super().open_round(step)
        self.side_up = None

    def rules_changed(self, step: Step, names: Collection[str]) -> None:
        self.side_up = None

    def rename_side(self, old: str, new: str) -> None:
        self.side_up = new if self.side_up == old else self.side_up

    def _takers(self, fight: Fight) -> list[Combatant]:
        if self.side_up is None:
            return []
        due = turns_due(fight)
        return [c for c in fight.placed.roster if c.side == self.side_up and c.id in due]

    def turns_in_deck(self, fight: Fight) -> dict[int, int]:
        due = super().turns_in_deck(fight)
        if self.side_up is not None and self.turned:
            due[self.turned[-1]] -= 1
        return due

    def name_on_card(self, fight: Fight, owner: Combatant) -> str:
        return side_title(owner.side) if _names_sides(fight) else super().name_on_card(fight, owner)

    def settle(self, step: Step) -> None:
        if not (takers := self._takers(step.fight)):
            self.side_up = None
        elif all(c.id != self.turned[-1] for c in takers):
            self.turned[-1] = takers[0].id  # The card's owner is gone, so an ally takes it over.
        super().settle(step)

    def turn_next(self, step: Step) -> None:
        if self.side_up is None or self.may_reshuffle(step.fight):
            super().turn_next(step)

    def play_card(self, step: Step, owner: Combatant) -> None:
        fight = step.fight
        if not _names_sides(fight):
            super().play_card(step, owner)
            return
        # While a laid-out deck may be reshuffled, its first card is turned again after every step.
        if owner.side != (fight.placed.acting.side if fight.placed.acting else self.side_up):
            self.card_id = fight.new_id()
            if not self.face_up:
                step.draw(tr("Next card: {name}.", name=side_title(owner.side)))
        if any(c.side == owner.side and c is not owner for c in not_holding(fight)):
            self.side_up, self.card_id = owner.side, self.card_id or fight.new_id()
            turns.withdraw(step)
        else:
            self.side_up = None
            turns.call(step, owner)

    def give_floor(self, step: Step, combatant: Combatant) -> None:
        takes_card = not step.fight.placed.floor and combatant in self._takers(step.fight)
        if takes_card:
            owner, self.turned[-1], self.side_up = self.turned[-1], combatant.id, None
            if owner != combatant.id and combatant.id in self.deck:
                self.deck[self.deck.index(combatant.id)] = owner
        turns.begin(step, combatant, in_order=takes_card)

    def _finish(self, step: Step, combatant: Combatant) -> None:
        self.give_floor(step, combatant)
        turns.finish(step, combatant)

    def move(self, step: Step, combatant: Combatant, other: Combatant, *, after: bool) -> None:
        if _names_sides(step.fight):
            raise Refusal(tr("These cards name only sides. /init act gives anyone the floor."))
        super().move(step, combatant, other, after=after)

    def offers(self, fight: Fight) -> list[Offer]:
        if fight.placed.floor or not (takers := self._takers(fight)):
            return super().offers(fight)
        done = done_offer(fight, takers, PressCounter(self.card_id), self._finish)
        claims = claim_offers(fight, takers, self.card_id, self.give_floor)
        return merge_go_offers([done, *claims, *super().offers(fight)])

    def called(self, fight: Fight) -> list[Combatant]:
        return super().called(fight) or self._takers(fight)

    def exported(self, fight: Fight) -> dict[str, object]:
        acting = fight.placed.acting if _names_sides(fight) else None
        return {"side_up": acting.side if acting else self.side_up}

    def prompt(self, fight: Fight) -> Prompt:
        if not _names_sides(fight) or fight.phase is Phase.ROLLING:
            return super().prompt(fight)
        ahead = [side_title(c.side) for c in self.to_come(fight)] if self.face_up else []
        sides = ", ".join(first_few(ahead, _SHOWN_AHEAD))
        later = tr("Cards to come: {sides}.", sides=sides) if ahead else ""
        if fight.placed.floor or self.side_up is None:
            return turn_prompt(fight, later)
        names = listing((c.name for c in self._takers(fight)), "or")
        detail = sentences(tr("One turn: {names}.", names=names), later)
        return Prompt(side_to_act(self.side_up), detail)

    def sections(self, fight: Fight) -> list[Section]:
        if not _names_sides(fight):
            return super().sections(fight)
        return by_side(fight, () if fight.placed.floor else self._takers(fight))


def _names_sides(fight: Fight) -> bool:
    return CARDS_FOR.of(fight) == "sides"


PRESET = Preset(
    name="cards",
    title=tr_later("Cards"),
    summary=tr_later("A shuffled deck: nothing to add up"),
    system=CardsForSides,
    rules=(CARDS_FOR, PER_CARD, EXTRA_CARDS, REROLL.defaulting_to("round")),
    terms=MODIFIER_WORDS,
    how_to_play=(
        CARDS_FOR,
        EXTRA_CARDS,
        tr_later("The GM presses **Deal all** to lay out the order, or **Deal one** for suspense."),
        tr_later("Take your turn, then press **Done**."),
        HOLD_HELP,
    ),
    demo=Scene(tr_later("The bridge toll"), tr_later("Bandit x3, Captain +8")),
)
