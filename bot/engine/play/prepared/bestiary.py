"""A GM's bestiary: which monsters a list may name, which it adds, and filling it from a file."""

import re
from collections.abc import Iterable

from msgspec.structs import replace

from bot.engine.base.names import listing, plurals
from bot.engine.base.refusal import Refusal
from bot.engine.base.text import fold
from bot.engine.base.words import sentences, tr, tr_count
from bot.engine.contract.preset import Preset
from bot.engine.contract.questions import Choice
from bot.engine.lists import Candidate, Entry, read_outline
from bot.engine.model.actions import Action, ListAction
from bot.engine.model.drafts import Draft, Monster
from bot.engine.play.prepared import draft as drafts
from bot.engine.play.prepared.preview import confirm
from bot.engine.systems import GAMES, PRESETS

_SURE = "sure"
_STRETCH = 4000


class FillBestiary(ListAction, frozen=True, kw_only=True):
    """Remember the stat blocks of a file."""


class DeleteMonsters(Action, frozen=True, kw_only=True):
    monsters: tuple[tuple[str, str], ...]  # Each is a game and a name.


def _words_in(action: ListAction) -> set[str]:
    """Every word of an action's list, folded."""
    text, words = drafts.text_of(action), set[str]()
    # Stretches overlap, so that no word is only ever cut, and no one search takes long.
    for at in range(0, len(text), _STRETCH):
        words.update(re.findall(r"[^\W_]+", text[at : at + _STRETCH + 50]))
    for one in drafts.candidates(action.draft).values() if action.draft else ():
        words.update(re.findall(r"[^\W_]+", one.entry.name))
    return {fold(word) for word in words}


def names_among(names: Iterable[str], action: ListAction) -> list[str]:
    """Those of the names whose every word is in an action's list, so that it may mean them."""
    words = _words_in(action)

    def is_listed(word: str) -> bool:
        return word in words or not words.isdisjoint(plurals(word))

    return [name for name in names if all(map(is_listed, re.findall(r"[^\W_]+", fold(name))))]


def to_remember(draft: Draft) -> list[Monster]:
    """The new blocks that a draft confirms. Of two with one name, the later counts."""
    kinds = (
        drafts.chosen(draft, at) for at in sorted(draft.pasted & draft.coming - draft.keeping_old)
    )
    names = {one.block.partition("\n")[0]: one.block for one in kinds if one.block}
    return [*{fold(name): Monster(draft.game, name, text) for name, text in names.items()}.values()]


def check_file(action: FillBestiary, preset: Preset, refused: str = "") -> Draft:
    """Raise the file's preview, or return its draft if that is accepted.

    `refused` is why the store would not take it, and brings the preview back with that warning.
    """
    draft = action.draft or _read_file(action, preset)

    def require_room() -> None:
        if refused:
            raise Refusal(refused)

    title = tr_count(
        "{count} stat block for your bestiary",
        "{count} stat blocks for your bestiary",
        len(draft.parts),
    )
    confirm(action, draft, preset, title, tr("Save"), require_room, is_for_bestiary=True)
    return draft


def _read_file(action: FillBestiary, preset: Preset) -> Draft:
    outline = read_outline(drafts.text_of(action), drafts.words_of(preset), is_book=True)
    kinds = [one for one in outline.parts if isinstance(one, Candidate) and one.comes]
    blocks, unread = [one.block for one in kinds if one.block], outline.unread
    # A fence that has only a name has nothing to remember.
    unread += [
        one.entry.name for one in kinds if blocks and not one.block and one.text == one.entry.name
    ]
    if not blocks:  # A spreadsheet has a row for each.
        blocks = [_as_block(one.entry) for one in kinds if one.entry.hp]
        unread += [one.entry.name for one in kinds if blocks and not one.entry.hp]
    warnings = [tr("I could not read: {names}.", names=listing(unread, most=25))] if unread else []
    if not blocks:
        raise Refusal(
            sentences(
                tr("I found no stat blocks in that file. To save it as an encounter, give a name."),
                *warnings,
            )
        )
    named: dict[str, Candidate] = {}
    twice: dict[str, None] = {}
    for block in blocks:
        name = block.partition("\n")[0]
        if named.setdefault(fold(name), Candidate(Entry(name), block=block)).block != block:
            twice[name] = None
    if twice:
        names = listing(twice, most=12)
        warnings.append(tr("Only the first block of each name is kept: {names}.", names=names))
    draft = drafts.extended(Draft(drafts.game_key(preset)), named.values())
    draft = replace(draft, pasted=draft.coming, warnings=tuple(warnings))
    return drafts.with_clashes(draft, action.bestiary)


def _as_block(entry: Entry) -> str:
    """The numbers of a listed creature, such as a spreadsheet's row, as the text of a block."""
    lines = [
        entry.name,
        f"HP {entry.hp[0]}",
        entry.bonus and f"Initiative {entry.bonus}",
        *(f"{key.title()}: {key} {value}" for key, value in entry.traits),
        *re.split(r", (?=[A-Z])", entry.reference or entry.note),
    ]
    return "\n".join(str(line) for line in lines if line)


def deletion_question(action: DeleteMonsters) -> Choice:
    """What is asked before monsters are deleted, as no undo brings them back."""
    names = listing((name for _, name in action.monsters), most=12)
    prompt = tr("Delete {names} from your bestiary? There is no undo.", names=names)
    question = Choice(prompt, {"yes": tr("Delete")}, _SURE, as_buttons=True)
    question.action = action
    return question


def title_of_game(key: str) -> str:
    """What to call the game or system that a bestiary is for."""
    named = PRESETS.get(key) or next((game for game in GAMES if game.key == key), None)
    return tr(named.title) if named else key
