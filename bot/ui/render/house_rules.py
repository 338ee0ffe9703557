"""`/init rules`: all of them by topic, one with its values, and the choice of another system."""

from collections.abc import Iterator, Mapping

import discord
from msgspec.structs import replace

from bot.engine.base.words import tr, tr_count
from bot.engine.contract.preset import Preset
from bot.engine.contract.rules import Rule
from bot.engine.model.actions import Scope, SetRule
from bot.engine.play.party.rules import SYSTEM
from bot.engine.play.rules.game_names import key_of
from bot.engine.play.rules.recipes import spelt_out
from bot.engine.play.rules.rules_buttons import BringRules, CallOffChange, ResetRules, RulesButton
from bot.engine.views.help import told
from bot.engine.views.rules import HouseRules
from bot.ui.render.controls import BY_SYSTEM, RULES, SET_RULE, Control, unknown_control
from bot.ui.render.parts import Layout, Part, button, divider, headed, menus, option, rows
from bot.ui.render.systems import chooser
from bot.ui.render.text import fit

# The action of each button that changes more than one rule, by what its control `fills`.
_RESET, _BRING, _CALL_OFF = "reset", "bring", "calloff"
_BUTTONS: dict[str, type[RulesButton]] = {
    _RESET: ResetRules,
    _BRING: BringRules,
    _CALL_OFF: CallOffChange,
}


def draw_rules(rules: HouseRules, notice: str = "") -> Layout:
    title = "### " + tr("House rules · {system}", system=tr(rules.preset.title))
    parts: list[Part | str] = [f"{title}\n{fit(notice, 600)}".strip()]
    for number, (topic, some) in enumerate(rules.groups.items()):
        # A phone would otherwise end a line between a rule and its value.
        values = " · ".join(f"`{rule.name}`\N{NBSP}**{_shown(rules, rule)}**" for rule in some)
        options = [option(f"{r.name}: {_shown(rules, r)}", r.name, tr(r.about)) for r in some]
        prompt = tr("Change one…") if rules.may_set else tr("Read about one…")
        control = Control(RULES, Scope(number, rules.named))
        parts.append(f"**{tr(topic.value)}**\n{values}")
        if len(some) > 1:
            parts += menus(prompt, control, options)
        else:  # A menu of one is a press too many.
            only = replace(control, scope=Scope(number, f"{rules.named}.{some[0].name}"))
            parts += rows([button(options[0].label, only)])
    if rules.may_set:
        parts += rows(_change_and_reset(rules))
    for sentence, label, fills in _pending(rules):
        parts.append(sentence)
        parts += rows([_gm_button(rules, label, fills)]) if rules.may_set else []
    notes = [tr("This line gives the same rules after `/init start system:`, in any server.")]
    if rules.waiting and not rules.this_round:
        notes.insert(0, tr("From the next round: {names}.", names=", ".join(rules.waiting)))
    footer = "\n".join([*(f"-# {note}" for note in notes), f"`{rules.line}`"])
    return Layout(*parts, divider(), footer)


def _change_and_reset(rules: HouseRules) -> list[Part]:
    change = [] if rules.named else [button(tr("Change system"), Control(RULES, fills=BY_SYSTEM))]
    return change + ([_gm_button(rules, tr("Reset"), _RESET)] if rules.changes else [])


def _pending(rules: HouseRules) -> Iterator[tuple[str, str, str]]:
    """What the GM may still act on: a sentence, and the label and `fills` of a button under it."""
    if rules.to_bring:
        yield _rules_left_behind(rules.preset, rules.to_bring), tr("Bring them along"), _BRING
    if rules.this_round:
        waits = tr("The system is {system} from the next round.", system=tr(rules.preset.title))
        yield waits, tr("Call off the change"), _CALL_OFF


def _gm_button(rules: HouseRules, label: str, fills: str) -> Part:
    return button(label, _for_all_rules(rules.preset, fills, is_named=bool(rules.named)))


def _for_all_rules(preset: Preset, fills: str, *, is_named: bool = False) -> Control:
    """A button for one game's rules. Page 1 marks a screen that was asked for by that name."""
    scope = Scope(0, f"{preset.name}.{preset.game_key}")
    return Control(SET_RULE, scope, page=int(is_named), fills=fills)


def _rules_left_behind(preset: Preset, rules: Mapping[str, str]) -> str:
    return tr(
        "This table has house rules for `{system}` that {game} does not use: `{rules}`",
        system=preset.name,
        game=tr(preset.title),
        rules=spelt_out(rules),
    )


def draw_offer_to_bring(preset: Preset, rules: Mapping[str, str], monsters: int) -> Layout:
    """For a GM who first names a game, and has rules or monsters under its bare system."""
    in_bestiary = tr_count(
        "Your bestiary for `{system}` has {count} monster that {game} lacks.",
        "Your bestiary for `{system}` has {count} monsters that {game} lacks.",
        monsters,
        system=preset.name,
        game=tr(preset.title),
    )
    lines = [_rules_left_behind(preset, rules) if rules else "", in_bestiary if monsters else ""]
    bring = button(tr("Bring them along"), _for_all_rules(preset, _BRING))
    return Layout("\n".join(filter(None, lines)), *rows([bring]))


def _shown(rules: HouseRules, rule: Rule) -> str:
    return rule.labels.get(value := rules.values[rule.name], value)


def draw_rule(rules: HouseRules, rule: Rule) -> Layout:
    now = rules.values[rule.name]
    explained = [value for value in rule.suggestions if value in rule.help]
    lines = [
        f"**{value}** · {line}"
        for value in dict.fromkeys([*explained, now])
        if (line := told(rule, {**rules.values, rule.name: value}))
    ]
    buttons = []
    if rules.may_set:
        buttons = [_value_button(rules, rule, value) for value in rule.suggestions]
        if rule.other:
            buttons.append(button(tr("Other…"), _setting(rules, rule.name)))
    else:
        values = ", ".join(rule.suggestions) + ("…" if rule.other else "")
        lines.append("-# " + tr("The GM can choose from: {values}", values=values))
    heading = headed(f"`{rule.name}` **{_shown(rules, rule)}**", f"-# {tr(rule.about)}", *lines)
    return Layout(heading, *rows(buttons), *rows([_back(rules)]))


def _value_button(rules: HouseRules, rule: Rule, value: str) -> Part:
    label, control = rule.labels.get(value, value), _setting(rules, rule.name, value)
    if value == rules.values[rule.name]:
        return button(f"✓ {label}", control, discord.ButtonStyle.primary)
    return button(label, control)


def draw_change_of_system(rules: HouseRules, *, by_game: bool) -> Layout:
    heading = headed(tr("Change system"), tr("Everyone stays, with their hit points and notes."))
    control = _setting(rules, SYSTEM)
    buttons = [button(tr("Type a line"), replace(control, fills="typed")), _back(rules)]
    return Layout(heading, *chooser(control, None, by_game=by_game, buttons=buttons))


def _back(rules: HouseRules) -> Part:
    return button(tr("Back"), Control(RULES, Scope(0, rules.named)))


def _setting(rules: HouseRules, rule: str, value: str = "") -> Control:
    """The control that sets a rule, or with no value asks for one. In an id, a comma is a dot."""
    return Control(SET_RULE, Scope(0, f"{rules.named}.{rule}.{value.replace(',', '.')}"))


def setting_of(control: Control, picked: str) -> SetRule:
    """The action that a press or a pick on these screens stands for."""
    if kind := _BUTTONS.get(control.fills):
        system, _, game = control.scope.moment.partition(".")
        action = kind(drawn_for=(system, game), by_menu=True)
        return replace(action, system=key_of(action.preset)) if control.page else action
    if control.scope.moment.count(".") < 2:
        raise unknown_control()
    named, rule, value = control.scope.moment.split(".", 2)
    chosen = picked or value.replace(".", ",")
    return SetRule(rule=rule, value=chosen or None, system=named or None, by_menu=True)
