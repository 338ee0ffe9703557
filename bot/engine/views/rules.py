"""The house rules that someone asks about: a fight's own, or those that one would open with."""

from collections.abc import Collection
from dataclasses import dataclass

from bot.engine.contract.preset import Preset
from bot.engine.contract.rules import Rule, Topic
from bot.engine.model.actions import Actor
from bot.engine.model.party import Party
from bot.engine.play.catalogue import rules_of
from bot.engine.play.encounter import Encounter
from bot.engine.play.party.rules import rules_to_come, system_of
from bot.engine.play.rules.changes import to_come
from bot.engine.play.rules.recipes import read_recipe, recipe_line


@dataclass(frozen=True)
class HouseRules:
    preset: Preset
    values: dict[str, str]
    may_set: bool = False
    named: str = ""  # The key of the system or game, unless they are this channel's.
    waiting: Collection[str] = ()  # Those that count from the next round.
    this_round: "HouseRules | None" = None  # Where another system has yet to take over.

    @property
    def groups(self) -> dict[Topic, list[Rule]]:
        """A rule that makes no difference is left out, unless it has been set."""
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
    fight, is_on = encounter.fight, encounter.is_on
    here = encounter.preset if is_on else system_of(party)
    may_set = fight.is_gm(actor) if is_on else party.is_run_by(actor) or actor.manages_server
    recipe = None if typed is None else read_recipe(typed)
    if recipe is not None and (recipe.changes or recipe.preset is not here):
        preset, may_set = recipe.preset, may_set and not (is_on or recipe.afresh)
        return HouseRules(preset, recipe.rules_for(party), may_set, preset.game_key or preset.name)
    if not is_on:
        return HouseRules(here, rules_to_come(party, here), may_set)
    now = HouseRules(here, fight.rules, may_set, waiting=fight.outgoing_rules.keys())
    return HouseRules(*to_come(encounter), may_set, this_round=now) if fight.next_system else now
