"""The Year Zero games: cards from 1 to 10, lowest first, which can be swapped."""

from dataclasses import replace
from functools import partial
from operator import itemgetter

from msgspec import field

from bot.engine.base.names import listing
from bot.engine.base.refusal import Refusal
from bot.engine.base.text import within
from bot.engine.base.words import tr, tr_later
from bot.engine.contract import turns
from bot.engine.contract.offers import Aim, Offer, Verb, finish_offer, why_spent
from bot.engine.contract.preset import Preset, Scene
from bot.engine.contract.rows import (
    Mark,
    Prompt,
    Row,
    Section,
    describe,
    out_section,
    titled,
    turn_prompt,
)
from bot.engine.contract.rules import REROLL, rerolls_each_round
from bot.engine.contract.step import Step
from bot.engine.contract.system import RollRequest, System
from bot.engine.contract.traits import Trait, number
from bot.engine.lists import Word
from bot.engine.mechanics.arrivals import Arrivals
from bot.engine.mechanics.dealing import DEAL, Shuffler, dealer_offer, require_deal, shuffled
from bot.engine.model.fight import Combatant, Fight, Phase, Status
from bot.engine.model.wording import tr_about

_DECK = 10

DRAW: Trait[int] = Trait(
    "draw",
    tr_later("Cards drawn, of which the lowest is kept"),
    1,
    number(1, 5),
    tag=lambda count: tr("draws {count}", count=count),
)
SWAP = Verb("swap", tr_later("Swap"))


class YearZero(System):
    verbs = (DEAL, SWAP)
    traits = (DRAW,)
    opens_in = Phase.ROLLING
    takes_totals = True

    arrivals: Arrivals = field(default_factory=Arrivals)
    shuffler: Shuffler = field(default_factory=Shuffler)
    # By combatant, a card for each turn: those that are used, and then the rest from the lowest.
    hands: dict[int, list[int]] = {}
    reached: int = 0  # The highest card called this round.
    swapped: list[int] = []  # The ids of those who have pressed Swap this round.
    forced: int | None = None  # The card last given away by Swap. It cannot be swapped again.

    def open_round(self, step: Step) -> None:
        fight = step.fight
        self.reached, self.swapped, self.forced = 0, [], None
        if rerolls_each_round(fight):
            self.hands = {}
            turns.await_order(fight)
            return
        # The cards of fallen monsters go back. A player cannot get a new one by stepping out.
        players = (c for c in fight.not_playing if c.player is not None)
        keepers = {c.id for c in (*fight.placed.up, *players)}
        self.hands = {who: sorted(hand) for who, hand in self.hands.items() if who in keepers}

    def share_place(self, fight: Fight, group: Combatant, leaver: Combatant) -> None:
        if group.id in self.hands:
            self.hands[leaver.id] = [*self.hands[group.id]]
        if group.id in self.swapped:
            self.swapped.append(leaver.id)
        self.arrivals.share_place(fight, group, leaver)

    def settle(self, step: Step) -> None:
        fight = step.fight
        self.shuffler.seed_once(step.dice)
        if fight.phase is Phase.ROLLING:
            return
        if not fight.begun:
            self.reached = 0
        self.hands = fight.of_the_known(self.hands)
        self._fill_hands(step)
        self._place_arrivals(fight, self.arrivals.since_last_step(fight))
        if turns.may_call(step):
            first = min(fight.placed.ready, key=self._card, default=None)
            self.reached = max(self.reached, self._card(first) if first else 0)
            turns.call(step, first)

    def _card(self, combatant: Combatant) -> int:
        """The card for this combatant's open or next turn or, with none left, their last."""
        return self.hands[combatant.id][self._index(combatant)]

    def _index(self, combatant: Combatant) -> int:
        return min(combatant.used, len(self.hands[combatant.id]) - 1)

    def _place_arrivals(self, fight: Fight, arrivals: list[Combatant]) -> None:
        """Spend newcomers' cards whose numbers have passed. With none left, mark them as late."""
        for c in (c for c in arrivals if not fight.turn_of(c)):
            unused = self.hands[c.id][c.used :]
            missed = sum(card < self.reached for card in unused)
            c.late = 0 < missed == len(unused)
            c.used += 0 if c.late else missed

    def _free_cards(self, fight: Fight) -> list[int]:
        """The cards that nobody holds. The deck goes past 10 if there are more turns than that."""
        held = {card for hand in self.hands.values() for card in hand}
        needed = len(held) + sum(max(0, self._cards_lacking(c)) for c in fight.placed.up)
        return [card for card in range(1, max(_DECK, needed) + 1) if card not in held]

    def _cards_lacking(self, combatant: Combatant) -> int:
        """How many more cards this combatant needs, or below 0 if they hold too many."""
        return combatant.turns - len(self.hands.get(combatant.id, ()))

    def _fill_hands(self, step: Step) -> None:
        fight = step.fight
        for combatant in fight.placed.up:
            if self._cards_lacking(combatant) < 0:
                del self.hands[combatant.id][combatant.turns :]
        if not (waiting := [c for c in fight.placed.up if self._cards_lacking(c)]):
            return
        deck, told = shuffled(self._free_cards(fight), self.shuffler), {}
        # Those with a choice draw first, while there are cards to choose from.
        for combatant in sorted(waiting, key=DRAW.of, reverse=True):
            lacks = self._cards_lacking(combatant)
            drawn = lacks + DRAW.of(combatant) - 1
            cards, deck = sorted(deck[:drawn]), deck[drawn:]
            self._take(combatant, *cards[:lacks])
            told[combatant] = tr(
                "{cards} to {name}",
                cards=listing(map(str, cards[:lacks]), most=_DECK),
                name=combatant.name,
            )
            if back := cards[lacks:]:
                deck = shuffled(deck + back, self.shuffler)
                told[combatant] = tr(
                    "{dealt} (put back {cards})",
                    dealt=told[combatant],
                    cards=" ".join(map(str, back)),
                )
        step.draw(tr("Dealt: {details}.", details=", ".join(told[c] for c in waiting)))

    def _take(self, combatant: Combatant, *cards: int) -> None:
        hand, used = self.hands.setdefault(combatant.id, []), combatant.used
        hand[used:] = sorted([*hand[used:], *cards])

    def _exchange(self, combatant: Combatant, card: int) -> None:
        """Replace the card for this combatant's next turn with `card`."""
        del self.hands[combatant.id][self._index(combatant)]
        self._take(combatant, card)

    def roll(self, step: Step, request: RollRequest) -> None:
        if request.tiebreak is not None:
            raise Refusal(tr("No two cards are alike, so a tiebreak does nothing."))
        if request.result is None or request.bonus is not None:
            require_deal(step, replace(request, result=None))
            self._deal(step)
            return
        if not request.combatants:
            raise Refusal(tr("Say whose card that is."))
        self._pick(step, step.one_of(request.combatants, tr("Whose card is that?")), request.result)

    def _deal(self, step: Step) -> None:
        if not any(self._cards_lacking(c) > 0 for c in step.fight.placed.up):
            step.tell(tr("Everyone has a card."))
        self._fill_hands(step)
        turns.open_play(step.fight)

    def _pick(self, step: Step, combatant: Combatant, card: int) -> None:
        """Give a combatant the card whose number was typed as a `result`."""
        fight, replaces = step.fight, self._cards_lacking(combatant) <= 0
        if combatant.status is not Status.UP:
            raise Refusal(_why_no_card(combatant))
        if replaces and not step.by_gm:
            raise Refusal(
                tr_about(
                    combatant,
                    "{name} already has the {card}.",
                    "{name} already have the {card}.",
                    card=self._card(combatant),
                )
            )
        for holder in fight.known:
            if card in self.hands.get(holder.id, ()):
                raise Refusal(
                    tr_about(
                        holder,
                        "{name} has the {card}. Pick a free card.",
                        "{name} have the {card}. Pick a free card.",
                        card=card,
                    )
                )
        within(card, 1, max([_DECK, *self._free_cards(fight)]), tr("A card"))
        if replaces:
            step.tell(
                tr_about(
                    combatant,
                    "{name} takes the {card}, in place of {was}.",
                    "{name} take the {card}, in place of {was}.",
                    card=card,
                    was=self._card(combatant),
                )
            )
            self._exchange(combatant, card)
            self._note_new_cards(step, combatant)
        else:
            step.tell(
                tr_about(
                    combatant, "{name} takes the {card}.", "{name} take the {card}.", card=card
                )
            )
            self._take(combatant, card)

    def move(self, step: Step, combatant: Combatant, other: Combatant, *, after: bool) -> None:
        for one in (combatant, other):
            if one.id not in self.hands:
                raise Refusal(tr_about(one, "{name} has no card yet.", "{name} have no card yet."))
        if (self._card(combatant) > self._card(other)) == after:
            raise Refusal(
                tr_about(
                    combatant,
                    "{name} is already after {other}.",
                    "{name} are already after {other}.",
                    other=other.name,
                )
                if after
                else tr_about(
                    combatant,
                    "{name} is already before {other}.",
                    "{name} are already before {other}.",
                    other=other.name,
                )
            )
        self._trade(step, combatant, other)

    def _swap(self, step: Step, combatant: Combatant, other: Combatant) -> None:
        self.swapped.append(combatant.id)
        self.forced, reached = self._card(combatant), self.reached
        self._trade(step, combatant, other)
        self.reached = reached  # The same card is up, so whoever missed theirs still has.

    def _trade(self, step: Step, one: Combatant, other: Combatant) -> None:
        given, taken = self._card(one), self._card(other)
        self._exchange(one, taken)
        self._exchange(other, given)
        self._note_new_cards(step, one, other)
        step.tell(
            tr_about(
                one,
                "{name} swaps the {given} for {other}'s {taken}.",
                "{name} swap the {given} for {other}'s {taken}.",
                given=given,
                other=other.name,
                taken=taken,
            )
        )

    def _note_new_cards(self, step: Step, *moved: Combatant) -> None:
        turns.note_new_place(step, *moved)
        if not step.fight.played:
            self.reached = 0

    def _why_not_with(self, fight: Fight, acting: Combatant, other: Combatant) -> str:
        """Why the one acting cannot swap with `other`, or "" if they can."""
        if other is acting:
            return tr_about(
                acting,
                "{name} has to swap with someone else.",
                "{name} have to swap with someone else.",
            )
        if reason := why_spent(fight, other):
            return reason
        if other.id in self.swapped:
            return tr_about(
                other,
                "{name} has already swapped this round.",
                "{name} have already swapped this round.",
            )
        if self._card(other) <= self._card(acting):
            return tr_about(other, "{name} is not later.", "{name} are not later.")
        return ""

    def offers(self, fight: Fight) -> list[Offer]:
        offers, acting = finish_offer(fight), fight.placed.acting
        if fight.phase is Phase.ROLLING:
            return [*offers, dealer_offer(fight, DEAL, self._deal)]
        if acting is None or not fight.placed.floor[-1].in_order:
            return offers
        why_not = partial(self._why_not_with, fight, acting)
        if later := sorted((c for c in fight.placed.ready if not why_not(c)), key=self._card):
            question = tr("Swap the {card} with whom?", card=self._card(acting))
            aim = Aim(
                question,
                later,
                self._swap,
                why_not,
                about=lambda c: tr("Card {card}", card=self._card(c)),
            )
            only, label = later[0], ""
            if len(later) == 1:
                label = tr("Swap with {name} ({card})", name=only.name, card=self._card(only))
            turn = fight.placed.floor[-1].id
            offers.append(Offer(SWAP, turn, [acting], aim, label=label, objection=self._why_stuck))
        return offers

    def _why_stuck(self, combatant: Combatant) -> str | None:
        if combatant.turns_left and self._card(combatant) == self.forced:
            return tr_about(
                combatant,
                "{name} was handed this card, and has to act on it.",
                "{name} were handed this card, and have to act on it.",
            )
        return None

    def _cards_to_come(self, fight: Fight) -> list[tuple[int, Combatant]]:
        cards = (
            (card, c)
            for c in fight.placed.ready
            for card in self.hands.get(c.id, [])[c.used + bool(fight.turn_of(c)) :]
        )
        return sorted(cards, key=itemgetter(0))

    def prompt(self, fight: Fight) -> Prompt:
        if fight.phase is Phase.ROLLING and fight.placed.ready and not fight.placed.floor:
            return Prompt(tr("Waiting for the GM to deal"))
        to_come = self._cards_to_come(fight) if len(fight.placed.floor) == 1 else []
        return turn_prompt(fight, tr("Next: {name}.", name=to_come[0][1].name) if to_come else "")

    def _row(self, fight: Fight, combatant: Combatant, index: int) -> Row:
        """The board's row for one card, marked regardless of its owner's other cards."""
        row = describe(fight, combatant, counts_turns=False)
        row.score = self.hands[combatant.id][index]
        if combatant.turns_left and index != combatant.used:
            row.mark = Mark.SPENT if index < combatant.used else Mark.READY
        if combatant.id in self.swapped and row.mark is Mark.READY:
            row.tags.append(tr("swapped"))
        return row

    def sections(self, fight: Fight) -> list[Section]:
        cards = [
            (card, self._row(fight, c, index))
            for c in fight.placed.up
            for index, card in enumerate(self.hands.get(c.id, ()))
        ]
        waiting = [describe(fight, c) for c in fight.placed.up if c.id not in self.hands]
        return [
            *titled(tr("Lowest first"), [row for _, row in sorted(cards, key=itemgetter(0))]),
            *titled(tr("To be dealt"), waiting, ranked=False),
            *out_section(fight),
        ]

    def exported_for(self, fight: Fight, combatant: Combatant) -> dict[str, object]:
        return {"initiative": min(self.hands.get(combatant.id, ()), default=None)}


def _why_no_card(combatant: Combatant) -> str:
    if combatant.status is Status.DOWN:
        return tr_about(
            combatant, "{name} is down, and takes no card.", "{name} are down, and take no card."
        )
    return tr_about(
        combatant, "{name} is away, and takes no card.", "{name} are away, and take no card."
    )


PRESET = Preset(
    name="year-zero",
    title=tr_later("Year Zero"),
    summary=tr_later("Cards from 1 to 10, lowest first; swap yours to wait"),
    defaults={"groups": "on"},
    system=YearZero,
    rules=(REROLL.defaulting_to("round"),),
    terms=(
        Word("ferocity", "turns"),
        # Alien's Speed is a number of turns. Any higher is a distance.
        Word("speed", "turns", implies=lambda speed: speed if speed in ("2", "3", "4") else None),
    ),
    how_to_play=(
        tr_later(
            "The GM presses **Deal**. Everyone gets a card from 1 to 10, and the lowest goes first."
        ),
        tr_later("Take your turn, then press **Done**."),
        tr_later("To wait, **Swap** cards with anyone later who has not swapped. They act now."),
        tr_later("In an ambush, `/init roll result:1` picks your card before the deal."),
        tr_later("For Ferocity or Speed, the GM sets `turns`: each is a card of its own."),
    ),
    demo=Scene(tr_later("The barrow"), tr_later("Skeleton x2, Wight")),
)
