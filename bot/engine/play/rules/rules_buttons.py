"""The buttons of `/init rules` that change several rules at once, or call off a change."""

from collections.abc import Mapping

from msgspec.structs import replace

from bot.engine.base.refusal import Refusal
from bot.engine.base.words import sentences, tr, tr_later
from bot.engine.contract.preset import Preset
from bot.engine.contract.step import Step
from bot.engine.model.actions import SetRule
from bot.engine.model.party import Party
from bot.engine.play.encounter import Encounter
from bot.engine.play.party.rules import (
    as_kept,
    changes_in,
    own_defaults,
    rules_to_bring,
    rules_to_come,
)
from bot.engine.play.rules import changes
from bot.engine.play.rules.recipes import spelt_out
from bot.engine.systems import PRESETS, preset_of


class RulesButton(SetRule, frozen=True, kw_only=True):
    rule: str = ""
    value: str | None = None
    drawn_for: tuple[str, str]  # The name of a system, and the stored key of a game in it.

    @property
    def preset(self) -> Preset:
        if self.drawn_for[0] not in PRESETS:
            raise _out_of_date()
        return preset_of(*self.drawn_for)


class ResetRules(RulesButton, frozen=True, kw_only=True):
    """Take back the table's changes to a game or a system."""


class BringRules(RulesButton, frozen=True, kw_only=True):
    """Give a game the changes that the party has made to its bare system."""


class CallOffChange(RulesButton, frozen=True, kw_only=True):
    """Cancel a change of system that is waiting for the next round."""


def in_a_fight(encounter: Encounter, step: Step, action: RulesButton) -> None:
    preset, values = changes.to_come(encounter)
    if preset is not action.preset:
        raise _out_of_date()
    if isinstance(action, CallOffChange):
        if step.fight.next_system is None:
            raise _out_of_date()
        step.fight.next_system = None
        step.tell(tr("The system stays {system}.", system=tr(encounter.preset.title)))
        return
    changed, told = _changes(step.party, action, values)
    waits = changes.change_way(encounter, step, preset, {**values, **changed})
    step.tell(sentences(told, tr("That counts from the next round.") if waits else ""))


def between_fights(party: Party, action: RulesButton) -> tuple[Party, str]:
    if isinstance(action, CallOffChange):
        raise _out_of_date()
    changed, told = _changes(party, action, rules_to_come(party, action.preset))
    return replace(party, rules=party.rules | as_kept(action.preset, changed)), told


def _changes(
    party: Party, action: RulesButton, values: Mapping[str, str]
) -> tuple[dict[str, str], str]:
    """The rules that a press changes, and a sentence that says so."""
    preset = action.preset
    if isinstance(action, ResetRules):
        changed = {name: own_defaults(preset)[name] for name in changes_in(preset, values)}
        message = tr_later("The rules of {system} are reset: {rules}.")
    else:
        changed = rules_to_bring(party, preset, values)
        message = tr_later("House rules brought along to {system}: {rules}.")
    if not changed:
        raise _out_of_date()
    return changed, tr(message, system=tr(preset.title), rules=spelt_out(changed))


def _out_of_date() -> Refusal:
    return Refusal(tr("The rules have changed since. /init rules shows them as they are now."))
