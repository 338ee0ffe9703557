"""`/init rules` with a value: in a fight, or between fights for the next."""

from collections.abc import Mapping

from msgspec.structs import replace

from bot.engine.base.refusal import Refusal
from bot.engine.base.text import same_word
from bot.engine.base.words import sentences, tr, tr_later
from bot.engine.contract.preset import OWN_LINE, Preset
from bot.engine.contract.questions import Field, Form, answers_to
from bot.engine.contract.rules import Rule, Topic, require_no_clash
from bot.engine.contract.step import Step
from bot.engine.model.actions import Actor, SetRule
from bot.engine.model.party import Party
from bot.engine.play.catalogue import channel_wide, find_rule
from bot.engine.play.encounter import Encounter
from bot.engine.play.party.ownership import require_owner
from bot.engine.play.party.rules import SYSTEM, as_kept, rules_to_come, switching_to, system_of
from bot.engine.play.rules import announcements, changes, rules_buttons
from bot.engine.play.rules.recipes import read_recipe, recipe_line, require_may_set
from bot.engine.systems import PRESETS

_ONLY_THE_GM = tr_later("Only the GM can set the house rules.")
_FROM_NEXT_ROUND = tr_later("The system is {system} from the next round.")
# `/init rules` sets the system as it does a rule, though the value is a whole recipe.
SYSTEM_RULE = Rule(
    SYSTEM, tr_later("A system or a game, and any changes"), "", examples=("classic die=d10",)
)


def names_the_system(rule: str) -> bool:
    return same_word(SYSTEM, rule)


def in_a_fight(encounter: Encounter, step: Step, action: SetRule) -> None:
    step.require_gm(tr(_ONLY_THE_GM))
    if isinstance(action, rules_buttons.RulesButton):
        rules_buttons.in_a_fight(encounter, step, action)
        return
    preset, _ = changes.to_come(encounter)
    if action.system is not None and not _is_named(preset, read_recipe(action.system).preset):
        raise Refusal(tr("Another system's rules can be set between fights. Leave out system."))
    if names_the_system(action.rule):
        _change_way(encounter, step, _typed_value(action, SYSTEM_RULE))
        return
    try:
        rule = find_rule(preset, action.rule)
    except Refusal as refusal:
        waits = tr(_FROM_NEXT_ROUND, system=tr(preset.title)) if step.fight.next_system else ""
        raise Refusal(sentences(waits, str(refusal))) from None
    require_may_set(step.party, step.actor, rule)
    value = rule.parse(_typed_value(action, rule))
    if changes.change(encounter, step, {rule.name: value}):
        message = tr_later("House rule: {rule} is {value}, from the next round.")
    else:
        message = tr_later("House rule: {rule} is {value}.")
    told = tr(message, rule=rule.name, value=value)
    step.tell(sentences(told, _remark(rule, changes.to_come(encounter)[1])))


def _is_named(played: Preset, named: Preset) -> bool:
    """Whether `named` is what is played. A table's own line goes by its system's name."""
    return named is played or (played.game_key == OWN_LINE and named is PRESETS[played.name])


def _remark(rule: Rule, values: Mapping[str, str]) -> str:
    """What the receipt for setting a rule adds, such as that it makes no difference yet."""
    if rule.applies(values) or values[rule.name] == rule.default:
        return rule.remark(values)
    return tr("As the other rules stand, {rule} makes no difference.", rule=rule.name)


def _change_way(encounter: Encounter, step: Step, typed: str) -> None:
    recipe, fight = read_recipe(typed), step.fight
    recipe.require_allowed(step.party, step.actor)
    rules = recipe.rules_for(step.party) | channel_wide(fight.rules) | dict(recipe.changes)
    if changes.change_way(encounter, step, recipe.preset, rules):
        message = _FROM_NEXT_ROUND
    else:
        message = tr_later("The system is now {system}.")
    step.tell(tr(message, system=tr(recipe.preset.title)))
    announcements.announce(step, recipe)
    announcements.note_first_play(step, recipe)


def between_fights(party: Party, action: SetRule, actor: Actor) -> tuple[Party, str]:
    """The party with the rule set, and the receipt. The last fight stays as it was played."""
    require_owner(party, actor, tr(_ONLY_THE_GM))
    if isinstance(action, rules_buttons.RulesButton):
        return rules_buttons.between_fights(party, action)
    if names_the_system(action.rule):
        recipe = read_recipe(_typed_value(action, SYSTEM_RULE))
        was, now = switching_to(party, recipe.preset, recipe.rules_for(party))
        kept = {key: value for key, value in now.items() if was.get(key) != value}
        told = tr("The next fight here is in {system}.", system=tr(recipe.preset.title))
        dropped = announcements.dropped_rules(party, recipe)
        return replace(party, rules=party.rules | kept), sentences(told, dropped)
    preset = _whose_rules(party, action)
    rule = find_rule(preset, action.rule)
    value = rule.parse(_typed_value(action, rule))
    values = rules_to_come(party, preset) | {rule.name: value}
    require_no_clash(preset.rules, values)
    party = replace(party, rules=party.rules | as_kept(preset, {rule.name: value}))
    if rule.topic is Topic.TABLE:
        message = tr_later("House rule: {rule} is {value}.")
    elif rule.channel_wide or preset.game_key == OWN_LINE:
        message = tr_later("House rule: {rule} is {value}, from the next fight here.")
    else:
        message = tr_later("House rule: {rule} is {value}, from the next fight of {system}.")
    system = tr(preset.title) if preset.is_named_game else preset.name
    told = tr(message, rule=rule.name, value=value, system=system)
    return party, sentences(told, _remark(rule, values))


def _whose_rules(party: Party, action: SetRule) -> Preset:
    if action.system is None:
        return system_of(party)
    recipe = read_recipe(action.system)
    if recipe.changes:
        raise Refusal(
            tr(
                "That starts from its own rules each time, so put changes after it: "
                "/init start system:{line}",
                line=recipe_line(recipe.preset, recipe.rules_for(party)),
            )
        )
    return recipe.preset


def _typed_value(action: SetRule, rule: Rule) -> str:
    if action.value is not None:
        return action.value
    example = rule.examples[-1] if rule.examples else None
    form = Form(tr("House rules"), [Field("value", rule.name, tr(rule.about), example=example)])
    form.action = action
    return answers_to(form, action.answers).get("value", "")
