"""The party's sheet, and the questions about it."""

from collections.abc import Mapping, Sequence

import discord
from msgspec.structs import replace

from bot.engine.base.names import listing
from bot.engine.base.words import tr
from bot.engine.contract.questions import MAX_OPTIONS
from bot.engine.contract.rows import Section
from bot.engine.contract.step import Rest
from bot.engine.model.actions import Scope
from bot.engine.model.party import Party
from bot.engine.play.party.ownership import title_of
from bot.engine.views.party import Sheet
from bot.ui.render.controls import PARTY_DELETE, PARTY_PICK, PARTY_REST, PARTY_START, Control
from bot.ui.render.lines import roster_blocks
from bot.ui.render.parts import (
    MAX_TEXT,
    Layout,
    button,
    divider,
    has_button,
    headed,
    menu,
    option,
    rows,
)
from bot.ui.render.text import fit, width

_COLOUR = 0x9B59B6


def draw_sheet(sheet: Sheet) -> Layout:
    scope = Scope(sheet.party)
    title = f"## {fit(sheet.name, 200) or tr('The party')}"
    gms = tr("run by {names}", names=fit(listing(sheet.gms, most=3), 150))
    footer = "\n".join(
        f"-# {line}" for line in (fit(sheet.last, 400), gms if sheet.gms else "") if line
    )
    if sheet.rows:
        [lines] = roster_blocks([Section("", sheet.rows)], MAX_TEXT - width(title + footer) - 10)
    else:
        lines = tr("Nobody yet. `/party join` adds your character.")
    tools = [button(tr(verb.label), Control(verb.key, scope)) for verb in sheet.tools]
    rest = button(tr("Rest"), Control(PARTY_REST, scope))
    start = button(tr("Start a fight"), Control(PARTY_START, scope), discord.ButtonStyle.primary)
    return Layout(
        f"{title}\n{lines}",
        divider(),
        *filter(None, [footer]),
        *rows(tools if sheet.rows else []),
        *rows([rest, start] if sheet.rows else [start]),
        colour=_COLOUR,
        apart=True,
    )


def draw_rests(party: Party) -> Layout:
    labels = {Rest.SHORT: tr("Short rest"), Rest.LONG: tr("Long rest")}
    buttons = [
        button(label, Control(PARTY_REST, Scope(party.id, f"{kind}.{party.rests}")))
        for kind, label in labels.items()
    ]
    return Layout(
        tr("A long rest restores hit points. It passes over anyone who is down or at 0."),
        *rows(buttons),
    )


LastPlayed = Mapping[int, tuple[int, float]]  # By party: in which channel, and when.


def draw_parties(text: str, parties: Sequence[Party], played: LastPlayed, pick: Control) -> Layout:
    """Ask for one of these parties, or a new one. A list above the menu links their channels."""
    lines, options = [fit(text, 300)], []
    for number, party in enumerate(parties[:MAX_OPTIONS], start=1):
        lines.append(f"{number}. {fit(title_of(party), 80)}")
        options.append(option(f"{number}. {title_of(party)}", party.id))
        if party.id in played:
            channel_id, when = played[party.id]
            lines[-1] += f" · <#{channel_id}> · <t:{int(when)}:d>"
    menus = [menu(tr("Choose a party…"), pick, options)] if options else []
    return Layout("\n".join(lines), *menus, *rows([button(tr("New party"), replace(pick, page=1))]))


def draw_party_that_came(
    party: Party, others: Sequence[Party], played: LastPlayed, scope: Scope
) -> Layout:
    text = tr("This fight goes on with {party}. Not them?", party=title_of(party))
    return draw_parties(text, others, played, Control(PARTY_PICK, scope))


def draw_delete(party: Party) -> Layout:
    delete = button(
        tr("Delete the party"), Control(PARTY_DELETE, Scope(party.id)), discord.ButtonStyle.danger
    )
    return Layout(
        headed(
            tr("Delete the party “{party}”?", party=fit(title_of(party), 200)),
            tr("Its characters and house rules go for good, in every channel. There is no undo."),
        ),
        *rows([delete]),
    )


def is_sheet(message: discord.Message) -> bool:
    return has_button(message, PARTY_START)
