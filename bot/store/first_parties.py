"""Migration: making a party of each channel stored in format 1 or 2, which had no parties."""

import msgspec
from msgspec.structs import replace

from bot.engine.model.party import Character, Party
from bot.engine.play.party.characters import Translator, hidden_seats, public_seats
from bot.engine.play.party.party_changes import out_of_hiding
from bot.engine.play.party.rules import SYSTEM, as_kept, own_defaults
from bot.engine.systems import PRESETS
from bot.store import codec
from bot.store.errors import UnreadableFight


def party_of(channel_id: int, stored_format: int, stored: bytes) -> bytes | None:
    """The encoded party for a stored fight, or None if that cannot be read. SQL calls this."""
    try:
        encounter = codec.decode(stored_format, stored)
        memory = msgspec.json.decode(codec.upgraded(stored_format, stored))["memory"]
        remembered, resting = (
            codec.decode_party(
                stored_format, codec.encode({"characters": memory.get(key, [])})
            ).characters
            for key in ("characters", "resting")
        )
    except UnreadableFight:
        return None
    fight, translator = encounter.fight, Translator(encounter)
    in_the_fight = [*map(translator.character, public_seats(encounter).values())]
    playing = [character for character in in_the_fight if not character.absent]
    players = {character.player for character in playing}
    everyone = [
        *playing,
        *(replace(one, absent=one.player in players) for one in resting),
        *(character for character in in_the_fight if character.absent),
        *(replace(one, absent=True) for one in remembered),
    ]
    characters: dict[int, Character] = {}
    for character in everyone:
        characters.setdefault(character.id, character)

    rules, defaults = {SYSTEM: fight.preset}, dict[str, str]()
    earlier, later = memory.get("rules", {}), memory.get("next_rules", {})
    for system, values in (*earlier.items(), (fight.preset, fight.rules), *later.items()):
        if preset := PRESETS.get(system):
            rules |= as_kept(preset, values)
            defaults |= as_kept(preset, own_defaults(preset))
    # Drop the defaults, or they would pass for the table's choices and outweigh a game's.
    rules = {key: value for key, value in rules.items() if value != defaults.get(key)}

    concealed = tuple(map(translator.character, hidden_seats(encounter).values()))
    # It has no GM, as whoever ran the last fight may have done so for one night only.
    party = Party(channel_id, "", {}, rules, tuple(characters.values()), concealed, 0, 1)
    return codec.encode(out_of_hiding(party) if encounter.is_over else party)
