"""A way of playing in one line: a system or a game, and then the rules that differ."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cache

from bot.engine.base.refusal import Refusal
from bot.engine.base.text import fold, quote, same_word, tidy
from bot.engine.base.words import tr
from bot.engine.contract.preset import Preset
from bot.engine.contract.rules import CARRY, Rule, Topic, require_no_clash
from bot.engine.model.actions import Actor
from bot.engine.model.party import Party
from bot.engine.play.catalogue import find_rule, rules_of
from bot.engine.play.party.ownership import require_owner
from bot.engine.play.party.rules import own_defaults, rules_to_come
from bot.engine.play.rules.game_names import find_preset, is_a_name, presets_like
from bot.engine.systems import OWN, PRESETS, preset_of

_AROUND = " ,;`"  # A line that is copied from a message may bring its backticks.
_LONGEST_NAME = 100  # A name's end is looked for only this far, as each try reads all before it.


@dataclass(frozen=True)
class Recipe:
    preset: Preset
    changes: Mapping[str, str] = field(default_factory=dict)
    afresh: bool = False  # It takes none of the table's rules for taking turns.

    def rules_for(self, party: Party) -> dict[str, str]:
        rules = rules_to_come(party, self.preset)
        rules |= own_defaults(self.preset) if self.afresh else {}
        rules |= self.changes
        require_no_clash(self.preset.rules, rules)
        return rules

    def require_allowed(self, party: Party, actor: Actor) -> None:
        """A line is no way round the rules that a visiting GM may not change for the party."""
        for name in self.changes:
            require_may_set(party, actor, rules_of(self.preset)[name])


def require_may_set(party: Party, actor: Actor, rule: Rule) -> None:
    """A guest's rules are for their own fight. `carry` could not be, as it concerns the next."""
    if rule.name == CARRY.name:
        require_owner(party, actor, tr("Only the party's GM can set {rule}.", rule=rule.name))


def read_recipe(typed: str) -> Recipe:
    if typed in PRESETS:
        return Recipe(PRESETS[typed])
    name, pieces = _split(typed)
    if pieces and not name:
        raise Refusal(tr("Put a system or a game first, as in: classic die=d10"))
    _refuse_half_a_rule(name)
    preset = find_preset(name)
    changes: dict[str, str] = {}
    for key, text in pieces:
        rule = find_rule(preset, key)
        if rule.topic is Topic.TABLE:
            raise Refusal(tr("{rule} is no part of a recipe. /init rules sets it.", rule=rule.name))
        if changes.setdefault(rule.name, value := rule.parse(text)) != value:
            raise Refusal(tr("{rule} is given twice. Leave one out.", rule=rule.name))
    if preset.game is not None:
        return Recipe(preset, changes, afresh=bool(changes) or not preset.game.released)
    return (
        Recipe(preset_of(preset.name, OWN.key), changes, afresh=True) if changes else Recipe(preset)
    )


def recipe_line(preset: Preset, values: Mapping[str, str]) -> str:
    """What `read_recipe` reads back as these rules."""
    rules = (rule for rule in rules_of(preset).values() if rule.topic is not Topic.TABLE)
    changed = (f"{r.name}={values[r.name]}" for r in rules if values[r.name] != r.default)
    return " ".join([preset.name, *changed])


def with_name(typed: str, name: str) -> str:
    """The same changes, to the one that was meant of several that a name fitted."""
    return " ".join([name, *(f"{key}={value}" for key, value in _split(typed)[1])])


def _refuse_half_a_rule(name: str) -> None:
    """Such as `classic d10` or `classic blocks`, which would be taken for an unknown system."""
    if is_a_name(name):
        return
    words, most = name.split(), len(name[:_LONGEST_NAME].split())
    ends = (end for end in range(most, 0, -1) if is_a_name(" ".join(words[:end])))
    if (end := next(ends, len(words))) == len(words):
        return
    first, *rest = words[end:]
    preset = presets_like(" ".join(words[:end]))[0]
    for rule in preset.rules:
        if same_word(rule.name, first):
            value = rest[0] if rest and rest[0] in rule.suggestions else rule.suggestions[-1]
        elif fold(first) in rule.suggestions:
            value = fold(first)
        else:
            continue
        raise Refusal(
            tr(
                "{typed} is not a rule with its value. Write it like {example}.",
                typed=quote(" ".join(words[end:])),
                example=f"{rule.name}={value}",
            )
        )


def _split(typed: str) -> tuple[str, list[tuple[str, str]]]:
    text = tidy(typed).strip(_AROUND)
    keys = list(_key_pattern().finditer(text))
    while keys and not _opens_the_rules(text, keys[0]):
        del keys[0]
    if not keys:
        return text, []
    ends = [*(key.start() for key in keys[1:]), len(text)]
    values = (text[key.end() : end].strip(_AROUND) for key, end in zip(keys, ends, strict=True))
    pieces = [(key["name"], value) for key, value in zip(keys, values, strict=True)]
    return text[: keys[0].start()].strip(_AROUND).rstrip(":"), pieces


def _opens_the_rules(text: str, key: re.Match[str]) -> bool:
    """A colon may be part of a name, as in `Vampire: the Masquerade`."""
    before = text[: key.start()]
    if key["sign"] == "=" or (key["known"] and before):
        return True
    is_after_a_name = len(before) <= _LONGEST_NAME and is_a_name(before)
    return is_after_a_name and not is_a_name(fold(before + key["name"]))


@cache
def _key_pattern() -> re.Pattern[str]:
    names = {name for preset in PRESETS.values() for name in rules_of(preset)}
    known = "|".join(sorted(name.replace("_", "[-_ ]?") for name in names))
    return re.compile(
        rf"(?<![^ ,;:])(?P<name>(?P<known>{known})|[\w-]+) ?(?P<sign>[=:])", re.IGNORECASE
    )
