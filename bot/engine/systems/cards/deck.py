"""Everyone has cards in one deck, and the shuffle is the order."""

from collections import Counter

from msgspec.structs import replace

from bot.engine.base.refusal import Refusal
from bot.engine.base.text import MAX_TURNS
from bot.engine.base.words import tr, tr_count, tr_later
from bot.engine.contract import turns
from bot.engine.contract.offers import GO, Offer, Tone, Verb
from bot.engine.contract.rows import Mark, Prompt, Row, Section, describe, titled, turn_prompt
from bot.engine.contract.rules import Rule, number_from, rerolls_each_round
from bot.engine.contract.step import Step
from bot.engine.contract.system import RollRequest, System
from bot.engine.contract.traits import Trait, number
from bot.engine.mechanics.dealing import DEALT, dealer_offer, require_deal
from bot.engine.mechanics.holding import (
    HOLD,
    call_holder,
    first_holder,
    not_holding,
    offers_with_hold,
    turns_due,
)
from bot.engine.model.fight import Combatant, Fight, Phase
from bot.engine.model.wording import tr_about

DEAL_ALL = Verb("deal-all", tr_later("Deal all"), Tone.MAIN, stale=DEALT, begins=False)
DEAL_ONE = Verb("deal-one", tr_later("Deal one"), Tone.MAIN, stale=DEALT, begins=False)

CARDS: Trait[int | None] = Trait(
    "cards",
    tr_later("Cards in the deck, whatever the bonus"),
    None,
    number(1, MAX_TURNS),
    gm_sets=True,
)

PER_CARD = Rule(
    "per_card",
    tr_later("Bonus that earns one more card"),
    "4",
    other=number_from(1, 99, "per_card"),
    examples=("2", "3", "4", "5"),
)
EXTRA_CARDS = Rule(
    "extra_cards",
    tr_later("What more cards give"),
    "earlier",
    ("earlier", "turns"),
    help={"turns": tr_later("Every card is a turn, so a high bonus acts more often.")},
)
CARDS_FOR = Rule(
    "cards_for",
    tr_later("Whom a card names"),
    "combatants",
    ("combatants", "sides"),
    waits=True,
    help={
        "combatants": tr_later(
            "**Join** puts your card in. Each +{per_card} of bonus adds one; you act on the first."
        ),
        "sides": tr_later(
            "**Join** puts a card in for your side. When one turns up, the side picks anyone yet "
            "to act."
        ),
    },
)


def hand_size(fight: Fight, combatant: Combatant) -> int:
    """How many cards this combatant has in the deck each round."""
    if CARDS_FOR.of(fight) == "sides" and EXTRA_CARDS.of(fight) == "earlier":
        return combatant.turns  # A card that names nobody can bring nobody forward.
    by_bonus = 1 + combatant.modifier // PER_CARD.number(fight)
    return min(MAX_TURNS, max(CARDS.of(combatant) or by_bonus, combatant.turns))


def _cards(count: int) -> str:
    return tr_count("{count} card", "{count} cards", count)


class Cards(System):
    verbs = (DEAL_ALL, DEAL_ONE, GO, HOLD)
    traits = (CARDS,)
    bonus_is = "modifier"
    opens_in = Phase.ROLLING

    # A card is a combatant's id. The deck is shuffled before the deal, so that undoing a deal
    # and dealing again turns the same cards.
    turned: list[int] = []
    deck: list[int] = []
    face_up: bool = False  # The whole deck is laid out for everyone to see.
    one_by_one: bool = False  # The GM's last deal was with Deal one.

    def open_round(self, step: Step) -> None:
        fight = step.fight
        cards, self.turned, self.deck = self.turned + self.deck, [], []
        if rerolls_each_round(fight):
            self.face_up = False
            turns.await_order(fight)
            return
        # The order is kept, less any extra card that someone got when the GM gave a turn back.
        hands = Counter({c.id: hand_size(fight, c) for c in fight.known})
        for card in cards:
            if hands[card]:
                hands[card] -= 1
                self.deck.append(card)

    def share_place(self, fight: Fight, group: Combatant, leaver: Combatant) -> None:
        self.turned = turns.with_shadow(self.turned, group.id, leaver.id)
        self.deck = turns.with_shadow(self.deck, group.id, leaver.id)

    def move(self, step: Step, combatant: Combatant, other: Combatant, *, after: bool) -> None:
        fight = step.fight
        if not self.face_up:
            raise Refusal(tr("The cards are face down, so there is no order to move anyone in."))
        just_turned = len(fight.placed.floor) == 1 and self.turned[-1:] == [
            fight.placed.floor[0].who
        ]
        if just_turned and (fight.placed.acting is combatant or not fight.played):
            self.deck.insert(0, self.turned.pop())
            turns.withdraw(step)
        piles = [pile for pile in (self.turned, self.deck) if combatant.id in pile]
        targets = [pile for pile in (self.turned, self.deck) if other.id in pile]
        if not piles or not targets:
            cardless = other if piles else combatant
            raise Refusal(tr_about(cardless, "{name} has no card.", "{name} have no card."))
        piles[-1 if combatant.turns_left else 0].remove(combatant.id)
        pile = targets[-1 if other.id in turns_due(fight) else 0]
        if pile is self.turned and combatant.id in turns_due(fight):
            self.deck.insert(0, combatant.id)  # That place has passed, so they go next.
        else:
            pile.insert(pile.index(other.id) + after, combatant.id)

    def allot_turns(self, fight: Fight) -> None:
        every_card = EXTRA_CARDS.of(fight) == "turns"
        for combatant in fight.placed.roster:
            combatant.extra = hand_size(fight, combatant) - combatant.turns if every_card else 0

    def settle(self, step: Step) -> None:
        fight = step.fight
        if may_reshuffle := self.may_reshuffle(fight):
            self.turned, self.deck = [], self.turned + self.deck
        self._fit_deck(step)
        if fight.phase is Phase.ACTING and (may_reshuffle or not fight.placed.floor):
            self.turn_next(step)

    def may_reshuffle(self, fight: Fight) -> bool:
        """Whether a newcomer can still go first: before any turn, unless dealing one by one."""
        return not fight.begun and (self.face_up or fight.phase is Phase.ROLLING)

    def turns_in_deck(self, fight: Fight) -> dict[int, int]:
        return turns_due(fight)

    def name_on_card(self, fight: Fight, owner: Combatant) -> str:
        return owner.name

    def _fit_deck(self, step: Step) -> None:
        """Shuffle cards in, or draw them out at random, until everyone holds what they should."""
        fight = step.fight
        turned, due, wanted = Counter(self.turned), self.turns_in_deck(fight), Counter[int]()
        for c in fight.placed.up:
            if cards := max(hand_size(fight, c) - turned.get(c.id, 0), due.get(c.id, 0)):
                wanted[c.id] = cards
        in_deck = Counter(self.deck)
        if not rerolls_each_round(fight) and fight.begun:
            # Whoever is out keeps their place in a kept order, for when they are back.
            wanted += Counter({c.id: in_deck[c.id] for c in fight.not_playing})
        if wanted.items() == in_deck.items():
            return
        for card in (in_deck - wanted).elements():
            places = [place for place, other in enumerate(self.deck) if other == card]
            del self.deck[places[step.dice.randint(0, len(places) - 1)]]
        for card in (wanted - in_deck).elements():
            self.deck.insert(step.dice.randint(0, len(self.deck)), card)
            # In a deck that is laid out, where the card fell can be seen.
            step.report.showed_chance |= self.face_up

    def turn_next(self, step: Step) -> None:
        """Turn cards until one's owner has a turn, and call them. With none left, call a holder."""
        fight = step.fight
        due = {c.id: c for c in not_holding(fight)}
        place = next((place for place, card in enumerate(self.deck) if card in due), None)
        if place is None:
            turns.call(step, None)
            call_holder(step)
            return
        drawn = due[self.deck[place]]
        self.turned += self.deck[: place + 1]
        del self.deck[: place + 1]
        self.play_card(step, drawn)

    def play_card(self, step: Step, owner: Combatant) -> None:
        if not self.face_up and owner is not step.fight.placed.acting:
            step.draw(tr("Next card: {name}.", name=owner.name))
        turns.call(step, owner)

    def roll(self, step: Step, request: RollRequest) -> None:
        fight = step.fight
        if request.bonus is not None and request.result is None and request.combatants:
            combatant = step.one_of(request.combatants, tr("Whose bonus is that?"))
            combatant.bonus = request.bonus
            cards = _cards(hand_size(fight, combatant))
            step.tell(
                tr_about(combatant, "{name} holds {cards}.", "{name} hold {cards}.", cards=cards)
            )
            return
        require_deal(step, request)
        (self._deal_one if self.one_by_one else self._deal_all)(step)

    def _deal_all(self, step: Step) -> None:
        fight = step.fight
        if fight.phase is Phase.ROLLING:
            self.one_by_one = False
        self.face_up = True
        turns.open_play(fight)
        names = (self.name_on_card(fight, c) for c in self.to_come(fight))
        step.draw(tr("Dealt: {details}.", details=", ".join(names)))

    def _deal_one(self, step: Step) -> None:
        self.one_by_one = True
        turns.open_play(step.fight)
        step.show(tr("The cards are dealt one by one."))

    def to_come(self, fight: Fight) -> list[Combatant]:
        """The owner of each turn left in the deck, in order. Secret unless the deck is face up."""
        owners = {c.id: c for c in fight.placed.roster}
        due, order = self.turns_in_deck(fight), []
        for card in self.deck:
            if due.get(card):
                due[card] -= 1
                order.append(owners[card])
        return order

    def offers(self, fight: Fight) -> list[Offer]:
        offers = offers_with_hold(fight)
        if not self.face_up and turns_due(fight):
            offers.append(dealer_offer(fight, DEAL_ALL, self._deal_all))
            if fight.phase is Phase.ROLLING:
                offers.append(dealer_offer(fight, DEAL_ONE, self._deal_one))
        return offers

    def prompt(self, fight: Fight) -> Prompt:
        if fight.phase is Phase.ROLLING and fight.placed.ready and not fight.placed.floor:
            return Prompt(
                tr("Waiting for the GM to deal"), tr("All at once, or one by one for suspense.")
            )
        in_sight = len(fight.placed.floor) == 1 and (self.face_up or not turns_due(fight))
        if in_sight and (following := next(iter(self.to_come(fight)), first_holder(fight))):
            return turn_prompt(fight, tr("Next: {name}.", name=following.name))
        return turn_prompt(fight)

    def sections(self, fight: Fight) -> list[Section]:
        due, up = turns_due(fight), {c.id: c for c in fight.placed.up}
        turned = [self._played(fight, up[who]) for who in fight.played if who in up]
        turned += [describe(fight, up[turn.who]) for turn in fight.placed.floor]
        holding = [
            self._card_row(Mark.HOLDING, fight, up[who]) for who in dict.fromkeys(fight.held)
        ]
        if self.face_up:
            rest = titled(tr("Laid out"), [self._waiting(fight, c) for c in self.to_come(fight)])
        else:
            cards = _cards(sum(card in up for card in self.deck))
            rows = [self._waiting(fight, c) for c in fight.placed.roster if c.id in due]
            rest = titled(tr("Still to come · {cards} face down", cards=cards), rows, ranked=False)
        listed = {*due, *(row.who for row in (*turned, *holding))}
        out = [describe(fight, c) for c in fight.placed.roster if c.id not in listed]
        return [
            *titled(tr("Turned"), turned),
            *rest,
            *titled(tr("Holding"), holding),
            *titled(tr("No card"), out, ranked=False),
        ]

    def _card_row(self, mark: Mark, fight: Fight, combatant: Combatant) -> Row:
        """The board's row for one card, marked regardless of its owner's other cards."""
        return replace(describe(fight, combatant), mark=mark)

    def _played(self, fight: Fight, combatant: Combatant) -> Row:
        return replace(describe(fight, combatant), mark=Mark.SPENT, tags=[])

    def _waiting(self, fight: Fight, combatant: Combatant) -> Row:
        row = self._card_row(Mark.READY, fight, combatant)
        if (hand := hand_size(fight, combatant)) > 1:
            row.tags.append(_cards(hand))
        return row
