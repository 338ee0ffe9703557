"""The house rules that someone asks about: a fight's own, or those that one would open with."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field, replace

from bot.engine.contract.preset import Preset
from bot.engine.contract.rules import Rule, Topic
from bot.engine.model.actions import Actor
from bot.engine.model.party import Party
from bot.engine.play.catalogue import rules_of
from bot.engine.play.encounter import Encounter
from bot.engine.play.party.rules import changes_in, rules_to_bring, rules_to_come, system_of
from bot.engine.play.rules.changes import to_come
from bot.engine.play.rules.game_names import key_of
from bot.engine.play.rules.recipes import read_recipe, recipe_line


@dataclass(frozen=True)
class HouseRules:
    """What a screen of `/init rules` or `/init help` shows."""

    preset: Preset
    values: Mapping[str, str]
    may_set: bool = False
    named: str = ""  # The key of the system or game that was asked about, if not this channel's.
    waiting: Collection[str] = ()  # The names of the rules that count from the next round.
    this_round: "HouseRules | None" = None  # The rules in force, if these are a waiting system's.
    to_bring: Mapping[str, str] = field(default_factory=dict)  # From the game's bare system.

    @property
    def changes(self) -> dict[str, str]:
        """What Reset would take back."""
        return changes_in(self.preset, self.values)

    @property
    def groups(self) -> dict[Topic, list[Rule]]:
        """The rules by topic. One that makes no difference is left out, unless it has been set."""
        values = self.values
        rules = rules_of(self.preset).values()
        shown = [
            rule for rule in rules if rule.applies(values) or values[rule.name] != rule.default
        ]
        groups = {topic: [rule for rule in shown if rule.topic is topic] for topic in Topic}
        return {topic: some for topic, some in groups.items() if some}

    @property
    def line(self) -> str:
        return recipe_line(self.preset, self.values)


def house_rules(encounter: Encounter, party: Party, actor: Actor, typed: str | None) -> HouseRules:
    """The rules of the system or game that was typed or, with none, this channel's."""
    rules = _rules_meant(encounter, party, actor, typed)
    if rules.changes or not rules.may_set:
        return rules
    return replace(rules, to_bring=rules_to_bring(party, rules.preset, rules.values))


def _rules_meant(encounter: Encounter, party: Party, actor: Actor, typed: str | None) -> HouseRules:
    fight, is_on = encounter.fight, encounter.is_on
    here = encounter.preset if is_on else system_of(party)
    may_set = fight.is_gm(actor) if is_on else party.is_run_by(actor) or actor.manages_server
    recipe = None if typed is None else read_recipe(typed)
    if recipe is not None and (recipe.changes or recipe.preset is not here):
        preset, may_set = recipe.preset, may_set and not (is_on or recipe.changes)
        return HouseRules(preset, recipe.rules_for(party), may_set, key_of(preset))
    if not is_on:
        return HouseRules(here, rules_to_come(party, here), may_set)
    now = HouseRules(here, fight.rules, may_set, waiting=fight.outgoing_rules.keys())
    return HouseRules(*to_come(encounter), may_set, this_round=now) if fight.next_system else now
