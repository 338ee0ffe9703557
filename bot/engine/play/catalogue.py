"""Which house rules and traits there are, gathered from what each declares."""

from collections.abc import Callable, Iterable, Mapping
from functools import cache
from typing import Any

from bot.engine.base.names import listing
from bot.engine.base.refusal import Refusal
from bot.engine.base.text import quote, word_among
from bot.engine.base.words import sentences, tr, tr_count
from bot.engine.contract.language import LANGUAGE
from bot.engine.contract.preset import Preset
from bot.engine.contract.rules import GENERAL_RULES, GROUPS, Rule
from bot.engine.contract.traits import AnyTrait
from bot.engine.features import FEATURES
from bot.engine.lists import Vocabulary
from bot.engine.model.fight import PLAYERS
from bot.engine.systems import PRESETS

_GENERAL = (*(rule for feature in FEATURES for rule in feature.rules), *GENERAL_RULES, LANGUAGE)
COMMANDS = tuple(command for feature in FEATURES for command in feature.commands)
FEATURE_VERBS = frozenset(verb.key for feature in FEATURES for verb in feature.verbs)
CHANNEL_RULES = tuple(rule for rule in _GENERAL if rule.channel_wide)


@cache
def rules_of(preset: Preset) -> dict[str, Rule]:
    """The system's own house rules, and then those of every system."""
    own = {rule.name: rule for rule in preset.rules}
    requested = {*preset.defaults, *(preset.game.rules if preset.game else ())}
    return own | {
        rule.name: rule.defaulting_to(preset.defaults.get(rule.name, rule.default))
        for rule in (GROUPS, *_GENERAL)
        if rule.name not in own and (rule.name in requested or not rule.on_request)
    }


def channel_wide(values: Mapping[str, str]) -> dict[str, str]:
    """The values of the rules that hold in every system."""
    return {rule.name: values[rule.name] for rule in CHANNEL_RULES}


def default_rules(preset: Preset) -> dict[str, str]:
    return {name: rule.default for name, rule in rules_of(preset).items()}


def find_rule(preset: Preset, name: str) -> Rule:
    rules = rules_of(preset)
    if found := word_among(rules, name):
        return rules[found]
    raise Refusal(
        tr(
            "This system has no rule {typed}. Its rules are {names}.",
            typed=quote(name),
            names=listing(rules, most=25),
        )
    )


@cache
def traits_of(preset: Preset) -> dict[str, AnyTrait]:
    """The traits that people can set, and that count in this system."""
    declared = (*preset.system.traits, *(t for feature in FEATURES for t in feature.traits))
    return {trait.key: trait for trait in declared if trait.values is not None}


def every_trait() -> dict[str, AnyTrait]:
    """The traits of all systems and features by key, as characters keep them in any system."""
    return _by_key(tuple(PRESETS.values()))


@cache
def tags_in(preset: Preset) -> dict[str, Callable[[Any], str]]:
    shown = [t for t in every_trait().values() if t.everywhere or t.key in traits_of(preset)]
    return {trait.key: trait.tag for trait in shown if trait.tag is not None}


@cache
def _by_key(presets: Iterable[Preset]) -> dict[str, AnyTrait]:
    traits: dict[str, AnyTrait] = {}
    for declared in (*(p.system.traits for p in presets), *(f.traits for f in FEATURES)):
        for trait in declared:
            if traits.setdefault(trait.key, trait) is not trait:
                raise ValueError(f"Two traits have the key {trait.key!r}")
    return traits


def typed_traits() -> dict[str, AnyTrait]:
    return {key: trait for key, trait in every_trait().items() if trait.values is not None}


@cache
def vocabulary_of(preset: Preset) -> Vocabulary:
    """All the words that a list may use in this system. The system's own take precedence."""
    terms = (
        *preset.terms,
        *(term for trait in traits_of(preset).values() for term in trait.terms),
        *(term for feature in FEATURES for term in feature.terms),
    )
    traits = {key: t.values.read for key, t in every_trait().items() if t.values is not None}
    return Vocabulary(
        terms,
        traits,
        has_totals=any(trait.may_be_total for trait in every_trait().values()),
        allies=PLAYERS,
        has_decimals=preset.system.takes_decimals,
    )


def personal_traits() -> set[str]:
    return {key for key, trait in every_trait().items() if trait.personal}


def without_effect(preset: Preset, traits: Iterable[str], *, idle_bonus: bool = False) -> str:
    """A remark naming those of these settings that this system ignores, or ""."""
    idle = [key for key in dict.fromkeys(traits) if key not in traits_of(preset)]
    if idle_bonus:
        idle.append("bonus")
    if not idle:
        return ""
    return tr_count(
        "The {names} setting does not change the order in {system}.",
        "The {names} settings do not change the order in {system}.",
        len(idle),
        names=listing(idle),
        system=preset.name,
    )


def find_trait(preset: Preset, name: str) -> AnyTrait:
    traits = traits_of(preset)
    # After a paste, a client sends a suggestion's whole label, which starts with the key.
    if found := word_among(traits, name.partition(":")[0]):
        return traits[found]
    here = (
        tr("Its traits are {names}.", names=listing(traits, most=25))
        if traits
        else tr("It has none.")
    )
    raise Refusal(sentences(tr("This system has no trait {typed}.", typed=quote(name)), here))
