"""How a round goes under a table's own house rules."""

from collections.abc import Mapping

from bot.engine.base.words import tr
from bot.engine.contract.preset import Preset
from bot.engine.contract.rules import Rule
from bot.engine.play.catalogue import default_rules, rules_of


def how_to_play(preset: Preset, values: Mapping[str, str]) -> list[str]:
    """The system's own steps, one for each rule that the table has added, and the game's advice."""
    rules, defaults = rules_of(preset), default_rules(preset)
    listed = {step.name for step in preset.how_to_play if isinstance(step, Rule)}
    added = [
        rule
        for name, rule in rules.items()
        if name not in listed and (values[name] != rule.default or not rule.applies(defaults))
    ]
    advice = preset.game.advice if preset.game else ""
    steps = (
        told(step, values) if isinstance(step, Rule) else _filled(step, values)
        for step in (*preset.how_to_play, *added, advice)
        if isinstance(step, str) or rules[step.name].applies(values)
    )
    return [step for step in steps if step]


def told(rule: Rule, values: Mapping[str, str]) -> str:
    """What the rule's value means, if it has a line for that."""
    line = rule.help.get(values[rule.name], rule.help.get("", ""))
    return rule.special_help(values) or _filled(line, values)


def _filled(step: str, values: Mapping[str, str]) -> str:
    return tr(step, **{name: value.replace(",", ", ") for name, value in values.items()})
