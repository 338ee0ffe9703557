"""Changing house rules or the system in a fight, and when the change comes to count."""

from collections.abc import Mapping

from bot.engine.base.words import tr
from bot.engine.contract import turns
from bot.engine.contract.preset import Preset
from bot.engine.contract.rules import require_no_clash
from bot.engine.contract.step import Step
from bot.engine.model.fight import Phase, WayOfPlaying
from bot.engine.play.catalogue import CHANNEL_RULES, channel_wide, default_rules, rules_of
from bot.engine.play.encounter import Encounter
from bot.engine.play.party import bonuses
from bot.engine.systems import preset_of


def to_come(encounter: Encounter) -> tuple[Preset, Mapping[str, str]]:
    """The system and the rules of the next round, which are those that the GM reads and sets."""
    fight = encounter.fight
    if (way := fight.next_system) is None:
        return encounter.preset, fight.rules
    preset = preset_of(way.system, way.game)
    return preset, default_rules(preset) | way.rules | channel_wide(fight.rules)


def change(encounter: Encounter, step: Step, values: Mapping[str, str]) -> bool:
    """Set these house rules, and say whether any has to wait for the next round."""
    fight, rules = step.fight, rules_of(encounter.preset)
    preset, coming = to_come(encounter)
    require_no_clash(preset.rules, {**coming, **values})
    if fight.next_system and not any(rule.name in values for rule in CHANNEL_RULES):
        fight.next_system = WayOfPlaying(preset.name, preset.game_key, {**coming, **values})
        return True
    in_force = {name: rules[name].of(fight) for name in values if rules[name].waits}
    bonus_was = encounter.bonus_is
    fight.rules = {**fight.rules, **values}
    if encounter.bonus_is != bonus_was:
        _convert_bonuses(encounter, bonus_was)
    outgoing = {**fight.outgoing_rules, **in_force}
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
    """Take up a system or a game with these rules, and say whether that waits for the next round.

    Before the fight's first turn it never waits, even if that means rolling again.
    """
    fight, was = step.fight, encounter.preset
    fight.next_system, has_started = None, fight.has_had_a_turn
    if (preset.name, preset.bonus_is) == (was.name, was.bonus_is):
        turn_rules = (rule for rule in rules_of(preset).values() if rule.shapes_turns)
        is_same_order = all(rule.of(fight) == rules[rule.name] for rule in turn_rules)
        is_another_game = preset.is_named_game and preset is not was
        if is_same_order or (has_started and not is_another_game):
            fight.game = preset.game_key
            return change(encounter, step, rules)
    if has_started and _round_is_under_way(step):
        fight.next_system = WayOfPlaying(preset.name, preset.game_key, rules)
        fight.rules = {**fight.rules, **channel_wide(rules)}
        return True
    change_system(encounter, step, preset, rules)
    return False


def change_system(
    encounter: Encounter, step: Step, preset: Preset, rules: Mapping[str, str]
) -> None:
    """Switch system at once. The order is made anew, and everyone stays as they are."""
    fight, bonus_was = step.fight, encounter.bonus_is
    fight.preset, fight.game, fight.rules = preset.name, preset.game_key, rules
    fight.outgoing_rules, fight.next_system = {}, None
    encounter.system = preset.system()
    step.system = encounter.system
    _convert_bonuses(encounter, bonus_was)
    turns.start_over(step, preset.system.opens_in)


def _convert_bonuses(encounter: Encounter, bonus_was: str) -> None:
    """Put aside each bonus that stood for `bonus_was`, and take up the one that counts now."""
    takers = [*encounter.fight.known, *encounter.hidden_combatants]
    for combatant in (*takers, *(member for group in takers for member in group.members)):
        combatant.elsewhere = bonuses.given_as(combatant.elsewhere, bonus_was)
        now = bonuses.converted(combatant, encounter.bonus_is)
        combatant.bonus, combatant.traits = now.bonus, now.traits
        combatant.elsewhere = now.elsewhere


def open_round(encounter: Encounter, step: Step) -> bool:
    """Apply the changes that waited for this round, and say whether one was of the system."""
    if step.fight.next_system is None:
        _bring_into_force(step)
        return False
    preset, rules = to_come(encounter)
    change_system(encounter, step, preset, rules)
    step.tell(tr("The system is now {system}.", system=tr(preset.title)))
    return True


def _round_is_under_way(step: Step) -> bool:
    """Whether a die has been rolled for this round, or a turn of it is open or played."""
    fight = step.fight
    if fight.begun and (fight.floor or fight.played or fight.phase is not Phase.ROLLING):
        return True
    return any(c.mid_turn or c.extra < 0 for c in fight.roster) or step.system.has_rolled(fight)


def _bring_into_force(step: Step) -> None:
    fight = step.fight
    if changed := fight.outgoing_rules:
        fight.outgoing_rules = {}
        step.system.rules_changed(step, changed.keys())
