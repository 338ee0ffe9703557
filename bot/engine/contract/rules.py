"""House rules: their names, their values, and the ones that several systems share."""

import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, replace
from enum import Enum
from typing import Self

from bot.engine.base.names import listing
from bot.engine.base.refusal import Refusal
from bot.engine.base.text import fold, parse_number, tidy, word_among
from bot.engine.base.words import sentences, tr, tr_later
from bot.engine.contract.traits import not_one_of
from bot.engine.dice.die import Die
from bot.engine.model.fight import Fight

MAX_HOURS = 720
REMINDER_REPEATS = 3


class Topic(Enum):
    """The groups of `/init rules`, in its order."""

    TURNS = tr_later("Turns")
    TRACKING = tr_later("Tracking")
    POST = tr_later("Play by post")
    TABLE = tr_later("This table")  # Rules that no recipe (a shared set of rules) holds or changes.


@dataclass(frozen=True)
class Clash:
    """Values of one rule that cannot be combined with certain values of another, and why."""

    values: tuple[str, ...]
    other: str
    others_values: tuple[str, ...]
    why: str


@dataclass(frozen=True)
class Rule:
    name: str
    about: str
    default: str
    words: tuple[str, ...] = ()
    # Reads any value that is not one of the words, and returns it as it is stored.
    other: Callable[[str], str] | None = None
    examples: tuple[str, ...] = ()
    channel_wide: bool = False  # Whether one value holds in every system, or each has its own.
    on_request: bool = False  # Whether only the systems that give it a default have it.
    keeps_capitals: bool = False  # Whether `other` gets the text as typed, or in small letters.
    topic: Topic = Topic.TURNS
    waits: bool = False  # Whether a change made during a round counts only from the next.
    # Given every rule's value, whether this one makes any difference.
    applies: Callable[[Mapping[str, str]], bool] = lambda _: True
    # A line of help for each value, and under "" for any other. It may name a rule in braces.
    help: Mapping[str, str] = field(default_factory=dict, compare=False)
    # Each is given every rule's value, and returns a translated sentence or "".
    special_help: Callable[[Mapping[str, str]], str] = lambda _: ""  # Replaces the line of `help`.
    remark: Callable[[Mapping[str, str]], str] = lambda _: ""  # Added to the receipt for a change.
    clashes: tuple[Clash, ...] = ()
    # Names to show for its values.
    labels: Mapping[str, str] = field(default_factory=dict, compare=False)

    @property
    def suggestions(self) -> tuple[str, ...]:
        return self.words + self.examples

    def of(self, fight: Fight) -> str:
        """The value that counts in this round."""
        return fight.outgoing_rules.get(self.name) or fight.rules.get(self.name, self.default)

    def is_on(self, fight: Fight) -> bool:
        return self.of(fight) != "off"

    def number(self, fight: Fight) -> int:
        """The rule's value as a number, or 0 if it is off."""
        return int(self.of(fight)) if self.is_on(fight) else 0

    @property
    def shapes_turns(self) -> bool:
        """Whether the rule is about turn order, and may differ from one game to the next."""
        return self.topic is Topic.TURNS and not self.channel_wide

    def defaulting_to(self, value: str) -> Self:
        return replace(self, default=value)

    def parse(self, text: str) -> str:
        if word := word_among(self.words, text):
            return word
        if label := word_among(self.labels.values(), text):
            return next(value for value in self.labels if self.labels[value] == label)
        if self.other is None:
            raise not_one_of(self.words, text, self.name)
        try:
            return self.other(tidy(text) if self.keeps_capitals else fold(text))
        except Refusal as refusal:
            if not self.words:
                raise
            also = tr("It can also be {names}.", names=listing(self.words, "or", most=25))
            raise Refusal(sentences(str(refusal), also)) from None


def require_no_clash(rules: Iterable[Rule], values: Mapping[str, str]) -> None:
    for rule in rules:
        for clash in rule.clashes:
            if values[rule.name] in clash.values and values.get(clash.other) in clash.others_values:
                pair = tr(
                    "{one} and {other} do not go together.",
                    one=f"{rule.name}={values[rule.name]}",
                    other=f"{clash.other}={values[clash.other]}",
                )
                raise Refusal(sentences(pair, tr(clash.why), tr("Change one of them.")))


def number_from(low: int, high: int, name: str) -> Callable[[str], str]:
    return lambda text: str(parse_number(text, low, high, name))


def _hours_rule(name: str, about: str, examples: tuple[str, ...]) -> Rule:
    def hours(text: str) -> str:
        number = re.sub(r"(?<=\d) ?(h|hrs?|hours?)$", "", text)
        return str(parse_number(number, 1, MAX_HOURS, tr("{rule}, in hours,", rule=name)))

    return Rule(name, about, "off", ("off",), hours, examples, channel_wide=True, topic=Topic.POST)


def channel_rule(name: str, about: str, *words: str, topic: Topic) -> Rule:
    """A rule with one value for every system. The first of `words` is its default."""
    return Rule(name, about, words[0], words, channel_wide=True, topic=topic)


GROUPS = Rule(
    "groups",
    tr_later("Like monsters added together act as one"),
    "off",
    ("off", "on"),
    topic=Topic.TRACKING,
)
ROLLS = channel_rule(
    "rolls", tr_later("Whether the bot rolls and deals by itself"), "ask", "auto", topic=Topic.TURNS
)
CARRY = channel_rule(
    "carry",
    tr_later("What characters bring to the next fight"),
    "hp",
    "all",
    "none",
    topic=Topic.TRACKING,
)
PINGS = channel_rule(
    "pings", tr_later("Notify players when they can act"), "on", "off", topic=Topic.POST
)
PING_GM = channel_rule(
    "ping_gm", tr_later("Ping and remind GMs too"), "off", "on", topic=Topic.POST
)
REMIND = _hours_rule("remind", tr_later("Hours before a reminder"), ("1", "12", "24", "48"))
REMIND_AGAIN = replace(
    channel_rule(
        "remind_again", tr_later("Repeat a reminder up to 3 times"), "off", "on", topic=Topic.POST
    ),
    applies=lambda rules: rules[REMIND.name] != "off",
)
SKIP = _hours_rule(
    "skip", tr_later("Hours before an idle player is skipped"), ("12", "24", "48", "72")
)
GENERAL_RULES = (ROLLS, CARRY, PINGS, PING_GM, REMIND, REMIND_AGAIN, SKIP)

# A system that has one of these lists it, with its own default.
DIE = Rule(
    "die",
    tr_later("What is rolled"),
    "d20",
    other=lambda text: str(Die.parse(text)),
    examples=("d6", "2d6", "d10", "d20"),
    waits=True,
)
MODIFIER = Rule(
    "modifier",
    tr_later("Whether Roll asks what to add this round"),
    "off",
    ("off", "ask"),
    waits=True,
    help={
        "ask": tr_later(
            "Every round, **Roll** asks for a number or dice, such as a weapon's speed. "
            "`/init roll modifier:` types it."
        )
    },
)
REROLL = Rule(
    "reroll",
    tr_later("When the order is made anew"),
    "never",
    ("round", "never"),
    applies=lambda rules: rules.get(MODIFIER.name) != "ask",
    help={
        "round": tr_later("The order is made anew each round."),
        "never": tr_later("The order stands for the whole fight."),
    },
)


def rerolls_each_round(fight: Fight) -> bool:
    """A modifier is for one round, so asking for it takes a new roll whatever `reroll` says."""
    return REROLL.of(fight) == "round" or MODIFIER.is_on(fight)
