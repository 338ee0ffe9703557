"""Reading a list as a GM would meet it: at once, or as first previewed."""

from msgspec.structs import replace

from bot.engine.lists import describe_entry
from bot.engine.model.actions import Add
from bot.engine.model.drafts import Draft
from bot.engine.play.prepared import draft as drafts
from bot.engine.play.prepared.preview import ACCEPT, holding
from bot.engine.systems import PRESETS


def _read(text, system):
    return drafts.read(Add(names=text), PRESETS[system], Draft(system))


def draft_of(text, system="classic"):
    return _read(text, system)[0]


def is_sure(text, system="classic"):
    return _read(text, system)[1]


def entries(text, system="classic"):
    draft = draft_of(text, system)
    return drafts.arrivals(draft, PRESETS[system]) if draft.coming else []


def best(text, system="classic"):
    return " / ".join(map(describe_entry, entries(text, system)))


def at_once(text, system="classic"):
    assert is_sure(text, system), text
    return best(text, system)


def previewed(text, system="classic"):
    assert not is_sure(text, system), text
    return best(text, system)


def notes(text):
    return drafts.notes_of(draft_of(text))


def accepted(text, **options):
    """The action that adds a list as it is first previewed."""
    draft = replace(draft_of(text), wish=ACCEPT)
    return holding(Add(**options), draft)
