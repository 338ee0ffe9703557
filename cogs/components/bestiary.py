"""A GM's bestiary: looking monsters up, remembering them, and the list that shows and deletes."""

import asyncio
from typing import TypeVar

from msgspec.structs import replace

from bot.engine.base.refusal import Refusal
from bot.engine.base.text import fold, quote
from bot.engine.base.words import sentences, tr, tr_count
from bot.engine.contract.preset import Preset
from bot.engine.model.actions import ListAction
from bot.engine.model.drafts import Draft
from bot.engine.play.prepared.bestiary import (
    DeleteMonsters,
    FillBestiary,
    check_file,
    deletion_question,
    names_among,
    title_of_game,
    to_remember,
)
from bot.engine.play.prepared.draft import game_key
from bot.store.bestiary import Listed
from bot.ui.delivery.reply import Reply
from bot.ui.render import prepared
from bot.ui.render.controls import BESTIARY, MONSTER, Control, picked_id
from bot.ui.render.prompts import draw_note
from bot.ui.render.reference import draw_reference
from bot.ui.responder import Responder

Asked = TypeVar("Asked", bound=ListAction)


async def listed(responder: Responder, reply: Reply) -> list[Listed]:
    return await responder.service.store.bestiary.listed(reply.place.guild_id, reply.actor.id)


async def with_monsters(responder: Responder, reply: Reply, action: Asked) -> Asked:
    """The action with those of this person's monsters that its list may name."""
    if not (theirs := {one.name for one in await listed(responder, reply)}):
        return replace(action, bestiary=())
    names = await asyncio.to_thread(names_among, theirs, action)
    found = await responder.service.store.bestiary.named(
        reply.place.guild_id, reply.actor.id, names
    )
    return replace(action, bestiary=tuple(found))


async def _save(responder: Responder, reply: Reply, draft: Draft) -> int:
    monsters = await asyncio.to_thread(to_remember, draft)
    await responder.service.store.bestiary.save(reply.place.guild_id, reply.actor.id, monsters)
    return len(monsters)


async def remember(responder: Responder, reply: Reply, draft: Draft) -> None:
    """Save a list's new stat blocks in the bestiary, or say that there is no room."""
    try:
        await _save(responder, reply, draft)
    except Refusal as refusal:
        await reply.finish()
        await reply.say(sentences(tr("Its stat blocks were not remembered."), str(refusal)))


async def fill(responder: Responder, reply: Reply, action: FillBestiary, preset: Preset) -> None:
    draft, count = await asyncio.to_thread(check_file, action, preset), 0
    try:
        count = await _save(responder, reply, draft)
    except Refusal as refusal:  # This raises the preview again, with the reason.
        await asyncio.to_thread(check_file, action, preset, str(refusal))
    reply.saved = tr_count(
        "Saved {count} stat block in your bestiary for {game}. /init add brings it in by name.",
        "Saved {count} stat blocks in your bestiary for {game}. /init add brings them in by name.",
        count,
        game=title_of_game(draft.game),
    )
    await reply.show(draw_note(reply.saved))


async def delete(responder: Responder, reply: Reply, action: DeleteMonsters) -> None:
    store, owner = responder.service.store, (reply.place.guild_id, reply.actor.id)
    count = await store.bestiary.delete(*owner, action.monsters)
    reply.saved = tr_count("Deleted {count} monster.", "Deleted {count} monsters.", count)
    left = await listed(responder, reply)
    await reply.show(prepared.draw_bestiary(left, 0, title_of_game, reply.saved))


async def find(responder: Responder, reply: Reply, name: str, preset: Preset) -> Listed:
    for one in await listed(responder, reply):
        if (one.game, fold(one.name)) == (game_key(preset), fold(name)):
            return one
    raise Refusal(
        tr(
            "Your bestiary for {game} has no {name}. /init prep lists what it has.",
            game=title_of_game(game_key(preset)),
            name=quote(name),
        )
    )


async def show_block(responder: Responder, reply: Reply, monster: Listed, page: int = 0) -> None:
    store, owner = responder.service.store, (reply.place.guild_id, reply.actor.id)
    found = await store.bestiary.named(*owner, [monster.name])
    text = "".join(one.block for one in found if one.game == monster.game)
    control = Control(MONSTER, who=monster.id, page=page)
    await reply.show(draw_reference(monster.name, text, control, Control(BESTIARY)))


async def pressed(responder: Responder, reply: Reply, control: Control) -> None:
    """Answer a press in the bestiary's list, with only the monsters of whoever pressed."""
    theirs = await listed(responder, reply)
    if control.fills == prepared.DELETE_GAME:
        meant = [one for one in theirs if one.game in reply.picked]
    else:
        ids = {*map(picked_id, reply.picked), control.who}
        meant = [one for one in theirs if one.id in ids]
    if meant and control.verb == MONSTER:
        await show_block(responder, reply, meant[0], control.page)
    elif meant:
        await ask_to_delete(responder, reply, meant)
    else:
        page = control.page if control.verb == BESTIARY else 0
        await reply.show(prepared.draw_bestiary(theirs, page, title_of_game))


async def ask_to_delete(responder: Responder, reply: Reply, monsters: list[Listed]) -> None:
    action = DeleteMonsters(monsters=tuple((one.game, one.name) for one in monsters))
    await responder.asker.ask(reply, deletion_question(action), None)
