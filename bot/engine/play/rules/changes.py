"""Changing house rules or the system in a fight, and when the change comes to count."""

from collections.abc import Mapping

from bot.engine.base.words import tr
from bot.engine.contract import turns
from bot.engine.contract.preset import Preset
from bot.engine.contract.rules import require_no_clash
from bot.engine.contract.step import Step
from bot.engine.model.fight import Phase, WayOfPlaying
from bot.engine.play.catalogue import CHANNEL_RULES, channel_wide, rules_of
from bot.engine.play.encounter import Encounter
from bot.engine.play.party import bonuses
from bot.engine.systems import preset_of


def to_come(encounter: Encounter) -> tuple[Preset, dict[str, str]]:
    """The system and the rules of the next round, which are those that the GM reads and sets."""
    fight = encounter.fight
    if (way := fight.next_system) is None:
        return encounter.preset, fight.rules
    return preset_of(way.system, way.game), way.rules | channel_wide(fight.rules)


def change(encounter: Encounter, step: Step, values: Mapping[str, str]) -> bool:
    """Say whether any of it has to wait for the next round."""
    fight, rules = step.fight, rules_of(encounter.preset)
    preset, coming = to_come(encounter)
    require_no_clash(preset.rules, coming | dict(values))
    if fight.next_system and not any(rule.name in values for rule in CHANNEL_RULES):
        fight.next_system = WayOfPlaying(preset.name, preset.game_key, coming | dict(values))
        return True
    in_force = {name: rules[name].of(fight) for name in values if rules[name].waits}
    fight.rules |= values
    outgoing = fight.outgoing_rules | in_force
    fight.outgoing_rules = {name: was for name, was in outgoing.items() if was != fight.rules[name]}
    if fight.outgoing_rules.keys().isdisjoint(values):
        return False
    if _round_is_under_way(step):
        return True
    turns.count_anew(fight)
    turns.call_afresh(step)
    _bring_into_force(step)
    return False


def change_way(encounter: Encounter, step: Step, preset: Preset, rules: dict[str, str]) -> bool:
    """As `change`, for a whole recipe. The same system under other rules keeps its order."""
    fight = step.fight
    fight.next_system = None
    if preset.name == fight.preset:
        fight.game = preset.game_key
        return change(encounter, step, rules)
    if _round_is_under_way(step):
        fight.next_system = WayOfPlaying(preset.name, preset.game_key, rules)
        fight.rules |= channel_wide(rules)
        return True
    change_system(encounter, step, preset, rules)
    return False


def change_system(encounter: Encounter, step: Step, preset: Preset, rules: dict[str, str]) -> None:
    """At once. The order is made anew, and everyone stays as they are."""
    fight = step.fight
    for combatant in (*fight.roster, *fight.departed, *encounter.hidden_combatants):
        combatant.elsewhere = bonuses.given_as(combatant.elsewhere, encounter.system.bonus_is)
        now = bonuses.converted(combatant, preset.system.bonus_is)
        combatant.bonus, combatant.traits = now.bonus, now.traits
        combatant.elsewhere = now.elsewhere
    fight.preset, fight.game, fight.rules = preset.name, preset.game_key, rules
    fight.outgoing_rules, fight.next_system = {}, None
    encounter.system = preset.system()
    step.system = encounter.system
    turns.start_over(step, preset.system.opens_in)


def open_round(encounter: Encounter, step: Step) -> bool:
    """What has waited for this round counts. Say whether that is another system."""
    if step.fight.next_system is None:
        _bring_into_force(step)
        return False
    preset, rules = to_come(encounter)
    change_system(encounter, step, preset, rules)
    step.tell(tr("The system is now {system}.", system=tr(preset.title)))
    return True


def _round_is_under_way(step: Step) -> bool:
    """Until a die is rolled or a turn is open to be played, there is nothing to be unfair to."""
    fight = step.fight
    if fight.begun and (fight.floor or fight.played or fight.phase is not Phase.ROLLING):
        return True
    return any(c.mid_turn or c.extra < 0 for c in fight.roster) or step.system.has_rolled(fight)


def _bring_into_force(step: Step) -> None:
    fight = step.fight
    if changed := fight.outgoing_rules:
        fight.outgoing_rules = {}
        step.system.rules_changed(step, changed.keys())
