"""The party's system and house rules.

A rule that is not channel-wide belongs to the name under which it was played: a game's, a system's,
or the table's own line for that system. So Shadowdark's never reach the next fight of D&D.
"""

from collections.abc import Mapping
from contextlib import suppress

from bot.engine.base.refusal import Refusal
from bot.engine.contract.preset import Preset
from bot.engine.contract.rules import Rule, require_no_clash
from bot.engine.model.party import Party
from bot.engine.play.catalogue import default_rules, rules_of
from bot.engine.systems import DEFAULT_PRESET, PRESETS, preset_of

SYSTEM, GAME = "system", "game"


def system_of(party: Party) -> Preset:
    """The system or game that the party played last, or has chosen for its next fight."""
    if (system := party.rules.get(SYSTEM)) not in PRESETS:
        return PRESETS[DEFAULT_PRESET]
    return preset_of(system, party.rules.get(GAME, ""))


def has_a_game(party: Party) -> bool:
    """Whether the party has ever played a fight, or chosen the game for one."""
    return SYSTEM in party.rules


def own_defaults(preset: Preset) -> dict[str, str]:
    """The rules that belong to a name, as its system and its game's line have them."""
    defaults = {r.name: r.default for r in rules_of(preset).values() if not r.channel_wide}
    return defaults | preset.game.rules if preset.game else defaults


def changes_in(preset: Preset, values: Mapping[str, str]) -> dict[str, str]:
    """Those of the values that belong to the name, and differ from its own."""
    return {name: values[name] for name, own in own_defaults(preset).items() if values[name] != own}


def rules_to_come(party: Party, preset: Preset) -> dict[str, str]:
    """The house rules that a fight under this name would open with."""
    defaults = default_rules(preset) | own_defaults(preset)
    return {
        name: party.rules.get(_key(preset, rule), defaults[name])
        for name, rule in rules_of(preset).items()
    }


def rules_to_bring(party: Party, preset: Preset, values: Mapping[str, str]) -> dict[str, str]:
    """The party's changes to a game's bare system that these values lack, less any that clash."""
    if not preset.is_named_game:
        return {}
    system, brought = PRESETS[preset.name], dict[str, str]()
    for name, value in changes_in(system, rules_to_come(party, system)).items():
        if value != values[name]:
            with suppress(Refusal):
                require_no_clash(preset.rules, {**values, **brought, name: value})
                brought[name] = value
    return brought


def switching_to(
    party: Party, preset: Preset, rules: Mapping[str, str]
) -> tuple[dict[str, str], dict[str, str]]:
    """The party's entries for that name now, and once it has been chosen with these rules."""
    chosen = {SYSTEM: preset.name, GAME: preset.game_key}
    return as_kept(preset, rules_to_come(party, preset)), as_kept(preset, rules) | chosen


def as_kept(preset: Preset, values: Mapping[str, str]) -> dict[str, str]:
    """The values under their keys in `Party.rules`."""
    rules = rules_of(preset)
    return {_key(preset, rules[name]): value for name, value in values.items() if name in rules}


def _key(preset: Preset, rule: Rule) -> str:
    if rule.channel_wide:
        return rule.name
    return "/".join(filter(None, [preset.name, preset.game_key, rule.name]))
