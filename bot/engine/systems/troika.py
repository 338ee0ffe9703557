"""Troika: each token drawn from a bag is a turn, until End of Round comes out.

A character's tokens are their turns. Everyone else draws on their side's pool, and has as many
turns left as it has tokens.
"""

from collections import Counter

from msgspec import field

from bot.engine.base.refusal import Refusal
from bot.engine.base.words import tr, tr_count, tr_later
from bot.engine.contract import turns
from bot.engine.contract.offers import DONE, GO, Offer, Tone, Verb, finish_offer
from bot.engine.contract.preset import OrderedBy, Preset, Scene
from bot.engine.contract.rows import Mark, Prompt, Row, Section, describe, titled, turn_prompt
from bot.engine.contract.rules import Rule
from bot.engine.contract.step import BOT, Step
from bot.engine.contract.system import RollRequest, System
from bot.engine.contract.traits import Trait, number
from bot.engine.lists import Word
from bot.engine.mechanics.choosing import tell_of_claim
from bot.engine.mechanics.dealing import Shuffler, dealer_offer
from bot.engine.mechanics.player_sides import players_sides
from bot.engine.model.fight import Combatant, Fight, Phase, Status
from bot.engine.model.wording import side_title, tr_about

_CHARACTER_TOKENS, _HENCHMAN_TOKENS = 2, 1

TOKENS: Trait[int] = Trait(
    "tokens",
    tr_later("An enemy's Initiative: the tokens it puts in"),
    2,
    number(1, 20, 1, 2, 3, 4, 5, 6, 8),
    gm_sets=True,
    tag=lambda tokens: tr("Initiative {tokens}", tokens=tokens),
)
ENEMY_CAP = Rule(
    "enemy_cap", tr_later("Limit enemy tokens to twice the characters'"), "off", ("off", "on")
)
DRAW = Verb(
    "draw", tr_later("Draw"), Tone.MAIN, stale=tr_later("The first token is already drawn.")
)


class Troika(System):
    verbs = (DRAW, GO)
    traits = (TOKENS,)
    opens_in = Phase.ROLLING

    shuffler: Shuffler = field(default_factory=Shuffler)
    rotation: list[int] = []  # The ids of those who have used a pool's token, the latest last.
    draw_id: int = 0  # New for each pool's token drawn, so that older buttons go stale.

    # This round only.
    pools: dict[str, int] = {}  # By side: the tokens that nobody has taken up.
    put_in: dict[int, int] = {}  # By id: the tokens that each has put into their side's pool.
    taken: dict[int, int] = {}  # By id: the tokens that each has used from that pool.
    enemy_tokens: int = 0  # How many the enemies have put in, for the rule `enemy_cap`.
    side_up: str | None = None  # A token of this pool is out of the bag, and not yet taken up.
    first_draw: bool = True
    ended: bool = False  # End of Round has been drawn.

    def open_round(self, step: Step) -> None:
        self._empty_bag()

    def _empty_bag(self) -> None:
        self.pools, self.put_in, self.taken, self.enemy_tokens = {}, {}, {}, 0
        self.side_up, self.first_draw, self.ended = None, True, False

    def round_is_over(self, fight: Fight) -> bool:
        return self.ended

    def rename_side(self, old: str, new: str) -> None:
        self.pools[new] = self.pools.pop(old, 0)
        self.side_up = new if self.side_up == old else self.side_up

    def share_place(self, fight: Fight, group: Combatant, leaver: Combatant) -> None:
        if group.id in self.put_in:
            self.put_in[leaver.id] = self._tokens_brought(leaver, players_sides(fight))
            self.put_in[group.id] -= self.put_in[leaver.id]
            self.taken[leaver.id] = leaver.used

    def settle(self, step: Step) -> None:
        fight = step.fight
        self.shuffler.seed_once(step.dice)
        if not fight.begun:
            self._empty_bag()
        self.put_in, self.taken = fight.of_the_known(self.put_in), fight.of_the_known(self.taken)
        self._top_up(fight)
        self._allot(fight)
        if self.side_up is not None and not self._members(fight, self.side_up):
            self.pools[self.side_up] -= 1
            self.side_up = None
            self._allot(fight)
        if (
            fight.phase is Phase.ACTING
            and fight.placed.up
            and not fight.placed.floor
            and self.side_up is None
        ):
            self._draw(step)

    def _tokens_brought(self, combatant: Combatant, friendly: set[str]) -> int:
        each = _HENCHMAN_TOKENS if combatant.side in friendly else TOKENS.of(combatant)
        standing = [one.status for one in combatant.individuals].count(Status.UP)
        return standing * (each + combatant.turns - 1)

    def _top_up(self, fight: Fight) -> None:
        """Add the tokens of newcomers to their pools. A fallen one's stay until the round ends."""
        friendly, henchmen, enemies = players_sides(fight), Counter[str](), Counter[str]()
        for c in fight.placed.up:
            is_plain = not (TOKENS.key in c.traits or c.members or c.turns > 1)
            if c.player is None and not (is_plain and self.put_in.get(c.id)):
                more = max(0, self._tokens_brought(c, friendly) - self.put_in.setdefault(c.id, 0))
                self.put_in[c.id] += more
                (henchmen if c.side in friendly else enemies)[c.side] += more
        characters = sum(_own_tokens(c) for c in fight.placed.up if c.player is not None)
        if ENEMY_CAP.is_on(fight) and characters:
            for _ in range(enemies.total() - max(0, 2 * characters - self.enemy_tokens)):
                enemies[max(enemies, key=enemies.__getitem__)] -= 1
        self.enemy_tokens += enemies.total()
        self.pools = dict(Counter(self.pools) + henchmen + enemies)

    def _allot(self, fight: Fight) -> None:
        """Give everyone as many turns as there are tokens that they could use."""
        busy = {turn.who for turn in fight.placed.floor}
        for c in (c for c in fight.placed.roster if c.player is None and c.id in self.taken):
            # The GM has marked them as not having acted, which puts their tokens back.
            if (back := self.taken.get(c.id, 0) - c.used - (c.id in busy)) > 0:
                self.taken[c.id] -= back
                self.pools[c.side] = self.pools.get(c.side, 0) + back
        for c in fight.placed.roster:
            share = self.pools.get(c.side, 0) + self.taken.get(c.id, 0)
            tokens = share if c.player is None else _own_tokens(c)
            c.extra = max(tokens, c.used + (c.id in busy)) - c.turns

    def _members(self, fight: Fight, side: str | None) -> list[Combatant]:
        """Those who could use a token of this pool, starting with whoever has waited longest."""
        busy = {turn.who for turn in fight.placed.floor}
        pooled = [c for c in fight.placed.roster if c.side == side and c.player is None]
        members = {c.id: c for c in pooled if c.turns_left > (c.id in busy)}
        have_gone = [members.pop(who) for who in self.rotation if who in members]
        return [*members.values(), *have_gone]

    def _bag(self, fight: Fight) -> Counter[Combatant | str]:
        """The tokens that someone could use, by character or by pool."""
        bag = Counter[Combatant | str]()
        for c in fight.placed.ready:
            if c.player is None:
                bag[c.side] = self.pools.get(c.side, 0) - (c.side == self.side_up)
            else:
                bag[c] = c.turns_left - bool(fight.turn_of(c))
        return bag

    def _draw(self, step: Step) -> None:
        fight = step.fight
        tokens = [*self._bag(fight).elements(), None]
        token = tokens[self.shuffler.randint(0, len(tokens) - 1)]
        if token is None:
            self.ended = True
            step.draw(
                tr("End of Round, at the first draw.") if self.first_draw else tr("End of Round.")
            )
        elif isinstance(token, Combatant):
            step.draw(tr("Token: {name}.", name=token.name))
            turns.call(step, token)
        else:
            step.draw(tr("Token: {name}.", name=self._pool_title(fight, token)))
            self.side_up, self.draw_id = token, fight.new_id()
            if len(members := self._members(fight, token)) == 1:
                self.give_floor(step, members[0])
        self.first_draw = False

    def give_floor(self, step: Step, combatant: Combatant) -> None:
        """Start a turn with the token that is drawn, if it is theirs, or with one from the bag."""
        fight, side, in_order = step.fight, combatant.side, False
        if combatant.player is None:
            if combatant.id not in self.put_in:  # They have been hidden until now.
                self._top_up(fight)
            in_order = side == self.side_up
            self.side_up = None if in_order else self.side_up
            self.pools[side] = max(0, self.pools.get(side, 0) - 1)
            self.taken[combatant.id] = self.taken.get(combatant.id, 0) + 1
            others = {c.id for c in fight.placed.roster if c is not combatant}
            self.rotation = [*(who for who in self.rotation if who in others), combatant.id]
        turns.begin(step, combatant, in_order=in_order)
        self._allot(fight)

    def roll(self, step: Step, request: RollRequest) -> None:
        if (request.result, request.bonus) != (None, None):
            raise Refusal(tr("The bag decides, so a result or a bonus does nothing."))
        if step.fight.phase is not Phase.ROLLING:
            raise Refusal(tr("There is nothing to roll: each finished turn draws the next token."))
        if not step.by_gm:
            raise Refusal(tr("There is nothing to roll: the GM draws the first token."))
        if step.actor is BOT and len(step.fight.placed.sides) < 2:
            return  # Rounds would go by while the table is still sitting down.
        if not step.fight.placed.up:
            raise Refusal(tr("There is nobody to draw for."))
        self._open_bag(step)

    def _open_bag(self, step: Step) -> None:
        step.fight.begun = True
        turns.open_play(step.fight)
        step.tell(tr("The bag is shaken."))

    def offers(self, fight: Fight) -> list[Offer]:
        if fight.placed.floor:
            return finish_offer(fight)
        if fight.phase is Phase.ROLLING:
            return [dealer_offer(fight, DRAW, self._open_bag)]
        if not (members := self.called(fight)):
            return []
        return [
            Offer(DONE, self.draw_id, members, self._use_token, members[0]),
            Offer(GO, self.draw_id, members, self._claim, label=tr("Choose who")),
        ]

    def _claim(self, step: Step, combatant: Combatant) -> None:
        self.give_floor(step, combatant)
        tell_of_claim(step, combatant)

    def _use_token(self, step: Step, combatant: Combatant) -> None:
        self.give_floor(step, combatant)
        turns.finish(step, combatant)

    def called(self, fight: Fight) -> list[Combatant]:
        return super().called(fight) or self._members(fight, self.side_up)

    def why_spent(self, fight: Fight, combatant: Combatant) -> str | None:
        if combatant.status is Status.UP and not combatant.turns_left:
            if combatant.player is not None or not self.pools.get(combatant.side):
                return tr("There is no token left in the bag for {name}.", name=combatant.name)
            return tr_about(
                combatant, "{name} is marked as having acted.", "{name} are marked as having acted."
            )
        return super().why_spent(fight, combatant)

    def prompt(self, fight: Fight) -> Prompt:
        if not fight.placed.up:
            return turn_prompt(fight)
        left = tr("Bag: {tokens} + End of Round.", tokens=_tokens(self._bag(fight).total()))
        if fight.placed.floor:
            return turn_prompt(fight, left)
        if fight.phase is Phase.ROLLING:
            return Prompt(tr("Waiting for the GM to draw"), left)
        if self.side_up is None:
            return turn_prompt(fight)
        return Prompt(tr("{side} to act", side=self._pool_title(fight, self.side_up)), left)

    def _pool_title(self, fight: Fight, side: str) -> str:
        return tr("Henchmen") if players_sides(fight) == {side} else side_title(side)

    def _row(self, fight: Fight, combatant: Combatant, tokens: int = 0) -> Row:
        pool_is_up = (
            not fight.placed.floor and combatant.player is None and combatant.side == self.side_up
        )
        row = describe(
            fight, combatant, Mark.CALLED if pool_is_up else Mark.READY, counts_turns=False
        )
        if tokens:
            row.tags.append(_tokens(tokens))
        return row

    def sections(self, fight: Fight) -> list[Section]:
        bag = self._bag(fight)
        characters = [
            self._row(fight, c, bag[c]) for c in fight.placed.roster if c.player is not None
        ]
        sections = titled(tr("Characters"), characters, ranked=False)
        for side in fight.placed.sides:
            rows = [
                self._row(fight, c)
                for c in fight.placed.roster
                if c.side == side and c.player is None
            ]
            title = f"{self._pool_title(fight, side)} · {_tokens(bag[side])}"
            sections += titled(title, rows, ranked=False)
        return sections

    def exported(self, fight: Fight) -> dict[str, object]:
        bag = +self._bag(fight)
        return {
            "side_up": self.side_up,
            "bag": {
                "characters": {c.name: n for c, n in bag.items() if isinstance(c, Combatant)},
                "pools": {side: n for side, n in bag.items() if isinstance(side, str)},
            },
        }


def _own_tokens(character: Combatant) -> int:
    return _CHARACTER_TOKENS + character.turns - 1


def _tokens(count: int) -> str:
    return tr_count("{count} token", "{count} tokens", count)


PRESET = Preset(
    name="troika",
    title=tr_later("Troika"),
    summary=tr_later("Tokens from a bag: some act twice, and some not at all"),
    system=Troika,
    rules=(ENEMY_CAP,),
    terms=(Word("init(?:iative)?", TOKENS.key), Word("stamina", "hp")),
    ordered_by=OrderedBy(
        (TOKENS.key,),
        tr_later(
            "No Initiative was given for {names}, so it counts as 2. /init set tokens changes it."
        ),
    ),
    how_to_play=(
        tr_later(
            "The bag holds 2 tokens for each character, the enemies' tokens, and End of Round."
        ),
        tr_later(
            "The GM presses **Draw** once. Each token is a turn, and **Done** draws the next."
        ),
        tr_later(
            "Any enemy may use an enemy token: **Done** takes them in rotation, or **Choose who**."
        ),
        tr_later("End of Round refills the bag, so some act twice and some not at all."),
        tr_later("The GM sets an enemy's Initiative with `/init set trait:tokens`."),
    ),
    demo=Scene(tr_later("The golden barge"), tr_later("Lizard-man x3, Ogre")),
)
