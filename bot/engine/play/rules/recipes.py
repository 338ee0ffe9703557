"""A way of playing in one line: a system or a game, and then the rules that differ."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cache

from bot.engine.base.refusal import Refusal
from bot.engine.base.text import fold, quote, same_word, tidy
from bot.engine.base.words import tr
from bot.engine.contract.preset import OWN_LINE, Preset
from bot.engine.contract.rules import CARRY, Rule, Topic, require_no_clash
from bot.engine.model.actions import Actor
from bot.engine.model.party import Party
from bot.engine.play.catalogue import default_rules, find_rule, rules_of
from bot.engine.play.party.ownership import require_owner
from bot.engine.play.party.rules import own_defaults, rules_to_come
from bot.engine.play.rules.game_names import find_preset, is_a_name, presets_like, typed_as
from bot.engine.systems import PRESETS, preset_of

_AROUND = " ,;`"  # A line that is copied from a message may bring its backticks.
_LONGEST_NAME = 100  # A name's end is looked for only this far, as each try reads all before it.


@dataclass(frozen=True)
class Recipe:
    """A system or a game, and any rules that were typed after its name."""

    preset: Preset
    changes: Mapping[str, str] = field(default_factory=dict)

    def rules_for(self, party: Party) -> dict[str, str]:
        """A name alone comes with the party's changes to it, and a line has just its own."""
        rules = rules_to_come(party, self.preset)
        rules |= own_defaults(self.preset) if self.changes else {}
        rules |= self.changes
        require_no_clash(self.preset.rules, rules)
        return rules

    def require_allowed(self, party: Party, actor: Actor) -> None:
        """A line is no way round the rules that a visiting GM may not change for the party."""
        for name in self.changes:
            require_may_set(party, actor, rules_of(self.preset)[name])


def require_may_set(party: Party, actor: Actor, rule: Rule) -> None:
    """Refuse `carry` to a guest GM, whose rules are for one fight, as it concerns the next."""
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
    if changes and not preset.is_named_game:
        preset = preset_of(preset.name, OWN_LINE)
    return Recipe(preset, changes)


def recipe_line(preset: Preset, values: Mapping[str, str]) -> str:
    """The line that `read_recipe` reads back as these rules."""
    start = PRESETS[preset.name]
    if rules_of(preset).keys() != rules_of(start).keys():  # The game has a rule of its own.
        start = preset
    defaults = default_rules(start) | own_defaults(start)
    names = (name for name, rule in rules_of(start).items() if rule.topic is not Topic.TABLE)
    changed = {name: values[name] for name in names if values[name] != defaults[name]}
    return f"{typed_as(start)} {spelt_out(changed)}".rstrip()


def spelt_out(rules: Mapping[str, str]) -> str:
    """Rules as they are typed after a name: `die=d10 order=low`."""
    return " ".join(f"{name}={value}" for name, value in rules.items())


def with_name(typed: str, name: str) -> str:
    """The typed line with this name in place of its own, once the GM has said which was meant."""
    return " ".join([name, *(f"{key}={value}" for key, value in _split(typed)[1])])


def _refuse_half_a_rule(name: str) -> None:
    """Explain `classic d10` or `classic blocks`, which would be taken for an unknown system."""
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
    """Whether this is a rule's name, and no part of a game's, as in `Vampire: the Masquerade`."""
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
