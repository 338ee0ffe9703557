"""Which language a table speaks."""

from msgspec.structs import replace

from bot.engine.contract.language import LANGUAGE
from bot.engine.model.party import Party
from bot.engine.play.encounter import Encounter


def language_of(party: Party, encounter: Encounter | None = None) -> str:
    """The party's language, unless a guest GM has set another for the fight that is on."""
    if encounter is not None and encounter.is_on and LANGUAGE.name in encounter.link.own_rules:
        return LANGUAGE.of(encounter.fight)
    return party.rules.get(LANGUAGE.name, LANGUAGE.default)


def founded_in(language: str, party: Party) -> Party:
    """Give a new party a language. One that is stored, or is a copy of one, keeps its own."""
    if party.revision or party.rules or language == LANGUAGE.default:
        return party
    return replace(party, rules={LANGUAGE.name: language})
