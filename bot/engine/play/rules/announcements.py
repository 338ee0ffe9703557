"""What a table is told as it takes up a game: which of its own rules came along, and which not."""

from collections.abc import Mapping
from typing import NamedTuple

from msgspec.structs import replace

from bot.engine.base.words import tr
from bot.engine.contract.preset import Preset
from bot.engine.contract.step import Step
from bot.engine.model.party import Party
from bot.engine.play.party.rules import changes_in, rules_to_come
from bot.engine.play.rules.recipes import Recipe, spelt_out


class FirstPlay(NamedTuple):
    """The result of a step in which a party first names a game.

    Its GM is then offered the rules and monsters that they have under the name of the game's
    system: those of `classic`, for D&D.
    """

    preset: Preset
    rules: Mapping[str, str]


def announce(step: Step, recipe: Recipe) -> None:
    """Say which of the party's changes come with a name, or which a typed line takes away.

    Call this before the recipe is written to the party, whose earlier rules it reads.
    """
    party, preset = step.party, recipe.preset
    if recipe.changes:
        if party.is_run_by(step.actor) and (dropped := dropped_rules(party, recipe)):
            step.report.for_actor.append(dropped)
    elif changed := changes_in(preset, rules_to_come(party, preset)):
        step.tell(
            tr(
                "With this table's changes: {rules}. /init rules resets them.",
                rules=spelt_out(changed),
            )
        )


def dropped_rules(party: Party, recipe: Recipe) -> str:
    """A sentence, if a line that starts with a game takes away changes that the party had made."""
    preset = recipe.preset
    earlier = changes_in(preset, rules_to_come(party, preset))
    dropped = {name: value for name, value in earlier.items() if name not in recipe.changes}
    if not (dropped and recipe.changes and preset.is_named_game):
        return ""
    return tr(
        "That line replaces this table's earlier changes to {game}: {rules}.",
        game=tr(preset.title),
        rules=spelt_out(dropped),
    )


def note_first_play(step: Step, recipe: Recipe) -> None:
    """Record in the party that its GM has named this game, and give a `FirstPlay` if it is new."""
    party, preset = step.party, recipe.preset
    name = f"{preset.name}/{preset.game_key}"
    is_by_name = preset.is_named_game and not recipe.changes
    if is_by_name and step.actor.id in party.gms and name not in party.games_named:
        step.party = replace(party, games_named=(*party.games_named, name))
        step.report.result = FirstPlay(preset, rules_to_come(party, preset))
