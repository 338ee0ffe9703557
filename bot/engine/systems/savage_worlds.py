"""Savage Worlds: a playing card each, every round. The deck is shuffled after a joker."""

from msgspec import field

from bot.engine.base.refusal import Refusal
from bot.engine.base.words import tr, tr_later
from bot.engine.contract import turns
from bot.engine.contract.offers import GO, Offer, PressCounter, Verb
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
from bot.engine.contract.step import Step
from bot.engine.contract.system import RollRequest
from bot.engine.contract.traits import Trait, any_of
from bot.engine.lists import Word
from bot.engine.mechanics.dealing import DEAL, Shuffler, dealer_offer, require_deal, shuffled
from bot.engine.mechanics.holding import HOLD, not_holding, offers_with_hold, turns_due
from bot.engine.mechanics.totals.order import Order
from bot.engine.model.fight import Combatant, Fight, Phase
from bot.engine.model.wording import tr_about

# A card is its place in the pack, from the two of clubs up to the jokers.
PACK = [f"{rank}{suit}" for rank in (*range(2, 11), *"JQKA") for suit in "♣♦♥♠"] + ["Joker"] * 2
_JOKER, _LOWEST_SIX = PACK.index(tr_later("Joker")), PACK.index("6♣")
# Drawn as an emoji, a black suit is lost on a dark theme. This asks for the colour of the text.
_AS_TEXT = "\ufe0e"
_DRAWS = {"level-headed": 2, "improved-level-headed": 3, "hesitant": 2}

_EDGES = ("level-headed", "improved-level-headed", "quick", "hesitant")
EDGES: Trait[tuple[str, ...]] = Trait(
    "edges",
    tr_later("Edges and Hindrances that change the draw"),
    (),
    any_of(*_EDGES),
    terms=tuple(Word(edge.replace("-", "[- ]?"), "edges", means=edge) for edge in _EDGES),
    shape=tuple[str, ...],
    tag=", ".join,
)
REDRAW = Verb(
    "redraw",
    tr_later("Redraw"),
    stale=tr_later("That redraw is already counted, or the round is under way."),
    question=tr_later("Who spends a Benny?"),
    begins=False,
)


def _shown(card: int) -> str:
    return PACK[card] + _AS_TEXT if card < _JOKER else tr("Joker")


class SavageWorlds(Order):
    verbs = (DEAL, GO, HOLD, REDRAW)
    traits = (EDGES,)
    holds_outlast_rounds = True
    bonus_is = ""
    takes_totals = False

    deck: list[int] = []
    shuffler: Shuffler = field(default_factory=Shuffler)
    hands: dict[int, list[int]] = {}  # By combatant: the card kept, and then the discards.
    redraws: PressCounter = field(default_factory=PressCounter)
    played_before_deal: int = 0  # Turns that holders took this round before the deal.

    def order(self, fight: Fight) -> list[int]:
        return sorted(self.hands, key=lambda who: self.hands[who][0], reverse=True)

    def open_round(self, step: Step) -> None:
        super().open_round(step)
        if self._joker_is_out():
            self.deck = []
            step.tell(tr("A joker was drawn, so the deck is shuffled."))
        self.hands, self.reorderings, self.redraws = {}, [], PressCounter(step.fight.new_id())
        turns.await_order(step.fight)

    def share_place(self, fight: Fight, group: Combatant, leaver: Combatant) -> None:
        super().share_place(fight, group, leaver)
        if group.id in self.hands:
            self.hands[leaver.id] = self.hands[group.id][:1]

    def _joker_is_out(self) -> bool:
        return any(card >= _JOKER for hand in self.hands.values() for card in hand)

    def settle(self, step: Step) -> None:
        fight = step.fight
        self.shuffler.seed_once(step.dice)
        if fight.phase is Phase.ROLLING:
            self.deck = self.deck or shuffled(range(len(PACK)), self.shuffler)
            return
        if not fight.begun:
            self.rewind()
        self._deal_to_the_empty_handed(step)
        self.note_arrivals(fight)
        if self.may_call(step):
            self.call_next(step, not_holding(fight))

    def round_is_over(self, fight: Fight) -> bool:
        # With everyone holding, a new round would deal nothing and end at once.
        return not not_holding(fight) and any(c.id not in fight.held for c in fight.placed.up)

    def roll(self, step: Step, request: RollRequest) -> None:
        require_deal(step, request)
        self._deal(step)

    def _deal(self, step: Step) -> None:
        self._deal_to_the_empty_handed(step)
        self.played_before_deal = len(step.fight.played)
        turns.open_play(step.fight)

    def _empty_handed(self, fight: Fight) -> list[Combatant]:
        due = turns_due(fight)
        return [c for c in fight.placed.roster if c.id in due and c.id not in self.hands]

    def _deal_to_the_empty_handed(self, step: Step) -> None:
        waiting = self._empty_handed(step.fight)
        if (hands := len({hand[0] for hand in self.hands.values()}) + len(waiting)) > len(PACK):
            raise Refusal(
                tr(
                    "The deck has {count} cards, and {hands} would need one. Like monsters "
                    "share a card when they are added as a group.",
                    count=len(PACK),
                    hands=hands,
                )
            )
        for combatant in waiting:
            self.hands[combatant.id] = self._draw_hand(EDGES.of(combatant))
        if waiting:
            details = ", ".join(f"{c.name} {_shown(self.hands[c.id][0])}" for c in waiting)
            step.draw(tr("Dealt: {details}.", details=details))

    def _draw_hand(self, edges: tuple[str, ...]) -> list[int]:
        """Draw as many cards as these Edges allow, with the one that is kept first."""
        hand: list[int] = []
        for _ in range(max((_DRAWS.get(edge, 1) for edge in edges), default=1)):
            self._draw(hand)
        hesitates = "hesitant" in edges and not any("level-headed" in edge for edge in edges)
        hand.sort(reverse=not hesitates or max(hand) >= _JOKER)
        while "quick" in edges and hand[0] < _LOWEST_SIX and self._draw(hand):
            hand.insert(0, hand.pop())
        return hand

    def _draw(self, hand: list[int]) -> bool:
        """Add a card to the hand, unless every card is in someone's."""
        if not self.deck:
            in_hand = {*hand, *(cards[0] for cards in self.hands.values())}
            self.deck = shuffled(set(range(len(PACK))) - in_hand, self.shuffler)
        if not self.deck:
            return False
        hand.append(self.deck.pop(0))
        return True

    def _redraw(self, step: Step, combatant: Combatant) -> None:
        hand = self.hands[combatant.id]
        if not self._draw(hand):
            raise Refusal(tr("Every card is in someone's hand, so there is none to draw."))
        drawn = hand[-1]
        if drawn > hand[0]:
            hand.insert(0, hand.pop())
        self.redraws.counted.append(step.actor.id)
        turns.call_afresh(step)
        step.draw(
            tr_about(
                combatant,
                "{name} redraws {drawn} and keeps {kept}.",
                "{name} redraw {drawn} and keep {kept}.",
                drawn=_shown(drawn),
                kept=_shown(hand[0]),
            )
        )

    def offers(self, fight: Fight) -> list[Offer]:
        offers = offers_with_hold(fight, outlasts_round=True)
        if fight.phase is Phase.ROLLING:
            deal = [dealer_offer(fight, DEAL, self._deal)] if self._empty_handed(fight) else []
            return offers + deal if fight.placed.floor else deal + offers
        if self.hands.keys().isdisjoint(fight.played[self.played_before_deal :]):
            dealt = [c for c in not_holding(fight) if c.id in self.hands]
            moment, earlier = self.redraws.moment, self.redraws.accepts_earlier
            offers.append(
                Offer(REDRAW, moment, dealt, self._redraw, accepts_earlier=earlier, costly=True)
            )
        return offers

    def prompt(self, fight: Fight) -> Prompt:
        if fight.placed.floor or not fight.placed.ready:
            return turn_prompt(fight, self.who_is_next(fight))
        if not not_holding(fight):
            return Prompt(tr("Everyone is holding"), tr("Step in with I'll go."))
        return Prompt(tr("Waiting for the GM to deal"))

    def row(self, fight: Fight, combatant: Combatant, ready: Mark = Mark.READY) -> Row:
        row = describe(fight, combatant, ready)
        kept, *discards = self.hands[combatant.id]
        row.score = _shown(kept)
        if discards:
            row.dice = tr("discarded {details}", details=" ".join(map(_shown, discards)))
        if kept >= _JOKER:
            row.tags.append("+2")
        return row

    def sections(self, fight: Fight) -> list[Section]:
        title = tr("To be dealt") if fight.phase is Phase.ROLLING else tr("No card")
        rest = [c for c in fight.placed.up if c.id not in self.hands]
        holders = [describe(fight, c) for c in rest if fight.has_open_turn(c)]
        others = [describe(fight, c) for c in rest if c.id not in {row.who for row in holders}]
        return [
            *titled(tr("On hold"), holders),
            *titled(tr("Highest first"), self.rows(fight)),
            *titled(title, others, ranked=False),
            *out_section(fight),
        ]

    def exported_for(self, fight: Fight, combatant: Combatant) -> dict[str, object]:
        return {"card": PACK[hand[0]] if (hand := self.hands.get(combatant.id)) else None}


PRESET = Preset(
    name="savage-worlds",
    title=tr_later("Savage Worlds"),
    summary=tr_later("A playing card each round, ace down to two; jokers first"),
    system=SavageWorlds,
    defaults={"groups": "on"},
    how_to_play=(
        tr_later("The GM presses **Deal**. Ace is high, and a joker is first, at +2."),
        tr_later("Ties go to spades, then hearts, diamonds and clubs."),
        tr_later(
            "Until the first turn is over, **Redraw** spends a Benny and keeps the better card."
        ),
        tr_later("Take your turn, then press **Done**."),
        tr_later(
            "**Hold** lasts across rounds, with no new card. Step in any time with **I'll go**."
        ),
        tr_later("Set Level Headed, Quick or Hesitant with `/init set trait:edges`."),
    ),
    demo=Scene(tr_later("Showdown at noon"), tr_later("Bandit x3, Gunslinger")),
)
