"""How a round goes under a table's own house rules."""

from collections.abc import Mapping

from bot.engine.base.words import tr
from bot.engine.contract.preset import Preset
from bot.engine.contract.rules import Rule
from bot.engine.play.catalogue import default_rules, rules_of
from bot.engine.play.party.rules import changes_in
from bot.engine.play.rules.game_names import typed_as
from bot.engine.play.rules.recipes import spelt_out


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
    return [step for step in (*steps, _full_rules(preset, values)) if step]


def _full_rules(preset: Preset, values: Mapping[str, str]) -> str:
    """The offer of a line with the rules that a game's book adds, if the table has none of them."""
    if preset.game is None or not preset.game.full_rules:
        return ""
    changed = changes_in(preset, values)
    if any(f"{name}=" in preset.game.full_rules for name in changed):
        return ""
    line = " ".join(filter(None, [typed_as(preset), spelt_out(changed), preset.game.full_rules]))
    return tr("For the book's full sequence of play: `/init start system:{line}`", line=line)


def told(rule: Rule, values: Mapping[str, str]) -> str:
    """The line of help for a rule's present value, or nothing if it has none."""
    line = rule.help.get(values[rule.name], rule.help.get("", ""))
    return rule.special_help(values) or _filled(line, values)


def _filled(step: str, values: Mapping[str, str]) -> str:
    return tr(step, **{name: value.replace(",", ", ") for name, value in values.items()})
