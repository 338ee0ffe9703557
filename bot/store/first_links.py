"""Migration: working out each fight's link to its party, which formats 1 to 3 did not store."""

import re

import msgspec

from bot.store import codec
from bot.store.errors import UnreadableFight
from bot.store.upgraders import Stored, first_id

_DELETED = -1  # The id that stands for a party that is gone.


def linked(stored_format: int, stored: bytes, party: bytes | None) -> bytes | None:
    """The encounter in the present format, or None if it cannot be read. SQL calls this.

    A fight is the party's own if one of its GMs is the party's. A character who has been renamed
    since the encounter was stored gets the id that they have in the party.
    """
    try:
        codec.decode(stored_format, stored)
        encounter = msgspec.json.decode(codec.upgraded(stored_format, stored))
        kept: Stored = msgspec.json.decode(party) if party else {"id": _DELETED}
    except (UnreadableFight, msgspec.DecodeError):
        return None
    is_own = not kept.get("gms", {}).keys().isdisjoint(encounter["fight"].get("gms", {}))
    encounter["link"] |= {"party": kept["id"], "run_by_party": is_own}
    characters = kept.get("characters", [])
    present_ids = {first_id(one["player"], one["name"]) for one in characters}
    upgraded = codec.encode(encounter)
    for one in characters:
        now = b"%d" % first_id(one["player"], one["name"])
        for was in {
            first_id(one["player"], name) for name in one.get("once_called", [])
        } - present_ids:
            upgraded = re.sub(rb'(?<=:)%d(?=[,}])|(?<=")%d(?=":)' % (was, was), now, upgraded)
    return upgraded
