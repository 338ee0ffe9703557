"""A draft is a list that waits in its preview. This reads one, and gives its entries and notes."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import zip_longest

from msgspec.structs import replace

from bot.engine.base.names import listing, singulars
from bot.engine.base.refusal import Refusal
from bot.engine.base.text import fold, tidy
from bot.engine.base.words import tr
from bot.engine.contract.preset import Preset
from bot.engine.dice.formula import Formula
from bot.engine.features import FEATURES
from bot.engine.lists import (
    SECTION,
    Candidate,
    Entry,
    Vocabulary,
    needs_quotes,
    read_outline,
    read_written,
    with_block,
    write_entry,
)
from bot.engine.model.actions import ListAction
from bot.engine.model.drafts import Draft, Monster, PreparedList
from bot.engine.play.catalogue import vocabulary_of

NAMES, NOTES = "names", "notes"  # The boxes of a form.
MAX_KINDS = 300
MAX_NOTES = 50_000


def game_key(preset: Preset) -> str:
    """Which of a GM's bestiaries a table uses."""
    return preset.game_key if preset.is_named_game else preset.name


def words_of(preset: Preset) -> Vocabulary:
    return vocabulary_of(preset).spoken()


def text_of(action: ListAction) -> str:
    """All that was typed and uploaded."""
    typed = action.names or (action.answers or {}).get(NAMES, "")
    return "\n\n".join(text for text in (typed, action.upload) if text and not text.isspace())


def candidates(draft: Draft) -> dict[int, Candidate]:
    return {at: part for at, part in enumerate(draft.parts) if isinstance(part, Candidate)}


def chosen(draft: Draft, at: int) -> Candidate:
    """The candidate at that place, after what was picked under Who is hidden and Just a name."""
    one = draft.parts[at]
    assert isinstance(one, Candidate)
    if at in draft.just_names:
        one = replace(one, entry=one.as_name or one.entry, block="", is_bare=True)
    return replace(one, entry=replace(one.entry, hidden=at in draft.hidden))


def arrival(one: Candidate, preset: Preset) -> Entry:
    """The entry that a candidate adds to a fight, with the numbers of its stat block."""
    entry = with_block(one.entry, one.block, words_of(preset)) if one.block else one.entry
    claims = (claim for feature in FEATURES for claim in feature.claims(entry))
    return replace(entry, claimed=(*entry.claimed, *claims))


def arrivals(draft: Draft, preset: Preset) -> list[Entry]:
    if not draft.coming:
        raise Refusal(tr("Nobody is ticked under “Who comes”."))
    return [arrival(chosen(draft, at), preset) for at in sorted(draft.coming)]


def notes_of(draft: Draft) -> str:
    """The GM's private notes: all the text of a draft, except for the creatures that are ticked."""
    left = (part for at, part in enumerate(draft.parts) if at not in draft.coming)
    return "\n".join(filter(None, (one if isinstance(one, str) else one.text for one in left)))


def one_line(text: str) -> str:
    """Several lines as one, with a semicolon after each that has no mark of its own."""
    lines = (tidy(line.removeprefix(SECTION)) for line in text.splitlines())
    return re.sub(r"(?<![.!?:;,])\n", "; ", "\n".join(filter(None, lines))).replace("\n", " ")


def written(draft: Draft, words: Vocabulary) -> PreparedList:
    """The kinds that come, one a line, with their blocks and the notes."""
    lines, coming = [], [chosen(draft, at) for at in sorted(draft.coming)]
    for one in coming:
        # The block's other numbers are left for the words of each game that it is used in.
        entry = replace(one.entry, hp=with_block(one.entry, one.block, words).hp)
        typed = "" if "\n" in one.text else one.text
        lines.append(write_entry(entry, words, typed, is_bare=one.is_bare and not one.block))
    return PreparedList("\n".join(lines), tuple(one.block for one in coming), notes_of(draft))


def from_prepared(prepared: PreparedList | None, preset: Preset) -> Draft:
    """The draft of a prepared encounter, in which nothing is guessed or looked up."""
    draft = Draft(game_key(preset))
    if prepared is None:
        return draft
    words = words_of(preset).for_storing
    lines = zip_longest(prepared.lines.split("\n"), prepared.blocks, fillvalue="")
    items = ((read_written(line, words), block) for line, block in lines)
    kinds = [Candidate(i.entry(words), i.text, block=block, is_bare=i.quoted) for i, block in items]
    if not preset.system.takes_decimals:
        kinds = [replace(one, entry=_without_decimals(one.entry)) for one in kinds]
    return extended(draft, [*kinds, prepared.notes] if prepared.notes else kinds)


def _without_decimals(entry: Entry) -> Entry:
    return replace(entry, bonus=replace(entry.bonus, hundredths=0)) if entry.bonus else entry


def extended(draft: Draft, parts: Iterable[Candidate | str]) -> Draft:
    """The draft with more parts, each ticked and hidden as it was read."""
    longer = replace(draft, parts=(*draft.parts, *parts))
    new = {at: one for at, one in candidates(longer).items() if at >= len(draft.parts)}
    return replace(
        longer,
        coming=draft.coming | {at for at, one in new.items() if one.comes},
        hidden=draft.hidden | {at for at, one in new.items() if one.entry.hidden},
    )


def with_clashes(draft: Draft, bestiary: Sequence[Monster]) -> Draft:
    """The draft with a mark on each new block that differs from the bestiary's of that name."""
    known = {fold(one.name): one.block for one in bestiary if one.game == draft.game}
    pasted = {at: one for at, one in candidates(draft).items() if at in draft.pasted}
    clashing = {
        at for at, one in pasted.items() if known.get(fold(one.entry.name), one.block) != one.block
    }
    return replace(draft, clashing=frozenset(clashing))


def read(
    action: ListAction, preset: Preset, start: Draft, *, uses_bestiary: bool = True
) -> tuple[Draft, bool]:
    """The draft of an action's text after the parts of `start`, and whether it needs no preview.

    If the action has a draft already, its text is that draft as edited.
    """
    words, edited = words_of(preset), action.draft or Draft(start.game)
    bestiary = {fold(m.name): m.block for m in action.bestiary if m.game == start.game}
    usable = bestiary if uses_bestiary else {}
    names = [one.name for one in action.bestiary if fold(one.name) in usable]
    outline = read_outline(text_of(action), words, names)
    if outline.refusals:
        raise outline.refusals[0]
    parts = [*_merged(outline.parts), *_edited_notes(action, edited)]
    if not any(isinstance(part, Candidate) for part in parts) and not outline.unread:
        raise Refusal(tr("Name someone to add, like this: Goblin x6, Ogre +2"))

    loose = {at: one for at, one in candidates(edited).items() if one.block}
    loose = {at: one for at, one in loose.items() if at not in edited.just_names}
    attached, pasted, remembered, keeping_old = dict(loose), set(), set(), set()
    for at, one in enumerate(parts, len(start.parts)):
        if isinstance(one, str):
            continue
        was = None if one.block else _block_for(one, loose, attached, words)
        if one.block or was in edited.pasted:
            pasted.add(at)
        if was is not None:
            loose.pop(was, None)
            one = replace(one, block=attached[was].block)
            remembered |= {at} if was in edited.from_bestiary else set()
            keeping_old |= {at} if was in edited.keeping_old else set()
        elif not (one.block or one.is_bare) and (key := _key_among(one.entry, usable)):
            one = replace(one, block=usable[key])
            remembered.add(at)
        parts[at - len(start.parts)] = one

    loose = {at: one for at, one in loose.items() if at not in edited.from_bestiary}
    end = len(start.parts) + len(parts)
    pasted |= {place for place, at in enumerate(loose, end) if at in edited.pasted}
    parts += [replace(one, comes=False, text=one.block) for one in loose.values()]
    draft = replace(
        extended(start, parts),
        from_bestiary=frozenset(remembered),
        pasted=frozenset(pasted),
        keeping_old=frozenset(keeping_old),
        warnings=_warnings(outline.unread, [loose[at] for at in loose if at in edited.coming]),
    )
    _require_small(draft)
    is_sure = outline.is_sure and not pasted and len(parts) == len(outline.parts)
    return with_clashes(draft, action.bestiary), is_sure


def _key_among(entry: Entry, keys: Iterable[str]) -> str | None:
    """Which of these folded names is the entry's, if any. `2 owlbears` matches `owlbear`."""
    name = fold(entry.name)
    spellings = [name] if entry.count == Formula(1) else [name, *singulars(name)]
    return next((key for key in spellings if key in keys), None)


def _merged(parts: Sequence[Candidate | str]) -> Iterator[Candidate | str]:
    """The parts, with a line such as `Goblin x4` and a Goblin stat block made into one kind."""
    kinds = [one for one in parts if isinstance(one, Candidate)]
    blocks = {fold(one.entry.name): one for one in kinds if one.block}
    listed = [one for one in kinds if one.comes and not (one.block or one.is_bare)]
    taken = {_key_among(one.entry, blocks) for one in listed}
    for one in parts:
        key = None if isinstance(one, str) else _key_among(one.entry, blocks)
        if isinstance(one, str) or key is None or one.is_bare:
            yield one
        elif one.block:
            if key not in taken or one.entry != Entry(one.entry.name):
                yield one
        elif one.comes:
            yield replace(one, block=blocks[key].block)
        elif one.text != one.entry.name:  # Otherwise it is only the title over its block.
            yield one


def _block_for(
    one: Candidate, loose: dict[int, Candidate], attached: dict[int, Candidate], words: Vocabulary
) -> int | None:
    """The place, in the draft before an edit, of the stat block that belongs to an edited line.

    `attached` is every block of that draft. `loose`, those that no line has taken, are tried first.
    """
    if one.is_bare and not needs_quotes(one.entry.name, words):
        return None
    for among in (loose, attached):
        places = {fold(other.entry.name): at for at, other in reversed(among.items())}
        if key := _key_among(one.entry, places):
            return places[key]
    return None


def editable_notes(draft: Draft) -> str:
    """The notes without the blocks of those who do not come, which stay candidates."""
    blocks = {at for at, one in candidates(draft).items() if one.block}
    return notes_of(replace(draft, coming=draft.coming | blocks))


def _edited_notes(action: ListAction, edited: Draft) -> list[str]:
    notes = (action.answers or {}).get(NOTES, editable_notes(edited))
    return [notes.strip()] if notes.strip() else []


def _warnings(unread: Sequence[str], loose: Sequence[Candidate]) -> tuple[str, ...]:
    warnings = [
        unread and tr("I could not read: {names}.", names=listing(unread, most=25)),
        loose
        and tr(
            "These stat blocks came loose, as no line has their name now: {names}.",
            names=listing((one.entry.name for one in loose), most=12),
        ),
    ]
    return tuple(str(warning) for warning in warnings if warning)


def _require_small(draft: Draft) -> None:
    if len(draft.coming) > MAX_KINDS or len(notes_of(draft)) > MAX_NOTES:
        raise Refusal(
            tr(
                "One list takes up to {kinds} kinds and {notes:,} characters of notes. "
                "To fill your bestiary, use /init prep with a file and no name.",
                kinds=MAX_KINDS,
                notes=MAX_NOTES,
            )
        )
