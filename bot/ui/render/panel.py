"""The GM's private panel: a whole fight by taps, a page of combatants at a time.

Every button keeps its place, greyed out where it does not apply, so a second tap does no harm.
A menu with nothing in it is left out.
"""

import math
from collections.abc import Sequence

import discord

from bot.engine.base.names import listing
from bot.engine.base.words import tr, tr_later
from bot.engine.contract.offers import DONE, ROLL
from bot.engine.contract.questions import MAX_OPTIONS
from bot.engine.contract.scopes import fight_scope, round_scope, undo_scope
from bot.engine.model.actions import Scope
from bot.engine.model.fight import Combatant, Phase, Status
from bot.engine.play.catalogue import COMMANDS
from bot.engine.play.encounter import Encounter
from bot.engine.views.buttons import Button, button_for
from bot.engine.views.secrets import SECRET, facts, secret_facts, standing
from bot.ui.render.board_layout import label_of
from bot.ui.render.controls import Control
from bot.ui.render.parts import Layout, Part, button, menu, option, page_turners, rows
from bot.ui.render.reference import NOTES, REFERENCE, reference_menu
from bot.ui.render.summary import draw_last_chances
from bot.ui.render.text import fit, width

PREFIX = "gm-"
SHOW, ACT, DOWN, REVEAL = "gm-show", "gm-act", "gm-down", "gm-reveal"
PICK, CORRECT, ADD, MOVE = "gm-pick", "gm-correct", "gm-add", "gm-move"
ROLL_REST, NEXT_ROUND, UNDO, END = "gm-roll", "gm-round", "gm-undo", "gm-end"

COLOUR = 0x5865F2
_FACTS_ROOM = 1900
_LIVE = tr_later("Updates itself for 15 minutes, or until the bot restarts.")
_STOPPED = tr_later("⏸️ No longer updating. Press Refresh.")
_Style = discord.ButtonStyle


def draw_panel(
    encounter: Encounter, page: int = 0, notice: str = "", *, is_live: bool = True
) -> Layout:
    """Draw one page of the GM's panel. `is_live` is whether the bot will keep redrawing it."""
    fight = encounter.fight
    if encounter.is_over:
        undo = button(tr("Undo"), Control(UNDO, undo_scope(fight)))
        return Layout(
            fit(notice or tr("The fight is over."), 600),
            *draw_last_chances(fight),
            *rows([undo]),
            colour=COLOUR,
        )

    takers = {one: c for c in encounter.hidden_combatants + fight.roster for one in c.individuals}
    everyone = list(takers)
    pages = max(1, math.ceil(len(everyone) / MAX_OPTIONS))
    page = min(page, pages - 1)
    first = page * MAX_OPTIONS
    shown = everyone[first : first + MAX_OPTIONS]

    def control(verb: str, scope: Scope | None = None) -> Control:
        return Control(verb, scope or fight_scope(fight), page=page)

    def pick(text: str, verb: str, among: Sequence[Combatant], several: bool = False) -> list[Part]:
        options = [
            option(c.name, c.id, standing(fight, c, takers.get(c, c)), _emoji(c)) for c in among
        ]
        return [menu(text, control(verb), options, several=several)] if options else []

    up = [c for c in shown if c.status is Status.UP]
    able = [c for c in dict.fromkeys(takers[one] for one in up) if c.turns_left or c.late]
    opener, done, others = _moves(encounter, page)
    notes = Control(NOTES, fight_scope(fight), 0, panel=page)
    tools = [
        button(tr(verb.label), Control(verb.key, fight_scope(fight), panel=page))
        for command in COMMANDS
        if (verb := command.button) and command.in_panel(fight, encounter.secrets)
    ]
    place = (
        tr(
            "Showing {first}–{last} of {count}",
            first=first + 1,
            last=first + len(shown),
            count=len(everyone),
        )
        if pages > 1
        else ""
    )
    return Layout(
        _heading(encounter, shown, [notice, place, tr(_LIVE if is_live else _STOPPED)]),
        *rows(page_turners(control(SHOW), page, pages)),
        *pick(tr("Who goes now…"), ACT, [c for c in able if c is not fight.acting]),
        *pick(tr("Mark down…"), DOWN, up, several=True),
        *pick(tr("Reveal…"), REVEAL, [c for c in shown if c.hidden], several=True),
        *pick(tr("Correct someone…"), PICK, shown),
        *reference_menu(encounter, shown, control(REFERENCE)),
        *([menu(tr("Other moves…"), control(MOVE), others)] if others else []),
        *rows([opener, done]),
        *rows([button(tr("Add"), control(ADD)), *tools, button(tr("Refresh"), control(SHOW))]),
        *rows(
            [
                button(tr("Undo"), control(UNDO, undo_scope(fight))),
                button(tr("Next round"), control(NEXT_ROUND, round_scope(fight))),
                button(tr("End fight"), control(END), _Style.danger),
                *([button(tr("My notes"), notes)] if encounter.notes else []),
            ]
        ),
        colour=COLOUR,
    )


def _emoji(combatant: Combatant) -> str | None:
    if combatant.hidden:
        return "🙈"
    return {Status.DOWN: "💀", Status.AWAY: "💤"}.get(combatant.status)


def _moves(encounter: Encounter, page: int) -> tuple[Part, Part, list[discord.SelectOption]]:
    """The button that opens a round, the one that ends a turn, and options for the other moves."""
    fight, system = encounter.fight, encounter.system

    def control(offered: Button) -> Control:
        return Control(offered.verb.key, offered.scope, offered.who, panel=page)

    offers = [offer for offer in encounter.offers() if offer.is_open]
    finish = next((offer for offer in offers if offer.verb is DONE), None)
    deal = next((o for o in offers if o.gm_only and fight.phase is Phase.ROLLING), None)
    others = [button_for(fight, o) for o in offers if o is not finish and o is not deal]

    to_roll = fight.phase is Phase.ROLLING and bool(system.unrolled(fight))
    label = tr("Roll for the rest") if ROLL in system.verbs else tr("Deal")
    opener = button(
        label, Control(ROLL_REST, round_scope(fight), page=page), _Style.primary, enabled=to_roll
    )
    if deal is not None:
        dealt = button_for(fight, deal)
        opener = button(label_of(dealt), control(dealt), _Style.primary)
    done = button(tr(DONE.label), Control(DONE.key, fight_scope(fight), panel=page), enabled=False)
    if finish is not None:
        finished = button_for(fight, finish)
        done = button(label_of(finished), control(finished), _Style.success)
    return opener, done, [option(label_of(other), control(other).id) for other in others]


def _heading(encounter: Encounter, shown: Sequence[Combatant], footnotes: Sequence[str]) -> str:
    fight = encounter.fight
    now = fit(encounter.prompt.title, 200)
    lines = ["### " + tr("GM · Round {round} · {now}", round=fight.round, now=now)]
    if hidden := encounter.hidden_combatants:
        lines.append(
            tr("🙈 Hidden: {names}", names=fit(listing((c.name for c in hidden), most=25), 800))
        )
    lines += _fact_lines(encounter, shown)
    lines += [f"{SECRET} {fit(notes.opening, 130)}" for notes in encounter.notes[-1:]]
    lines += [f"-# {fit(text, 600)}" for text in footnotes if text]
    return "\n".join(lines)


def _fact_lines(encounter: Encounter, shown: Sequence[Combatant]) -> list[str]:
    """The panel's lines of hit points, notes and secrets, shortened until they fit."""
    alike: dict[tuple[str, str], list[str]] = {}
    for combatant in shown:
        if combatant.status is Status.DOWN and combatant.player is None:
            continue
        for told in (facts(encounter, combatant), secret_facts(encounter, combatant)):
            alike.setdefault((combatant.side, " · ".join(told)), []).append(combatant.name)
    lines = [(listing(names), told) for (_, told), names in alike.items() if told]
    lines.sort(key=lambda line: line[1].startswith(SECRET))
    for name_room, room in ((100, 600), (40, 120), (30, 40)):
        drawn = [f"**{fit(names, name_room)}** · {fit(told, room)}" for names, told in lines]
        if sum(map(width, drawn)) <= _FACTS_ROOM:
            return drawn
    return drawn[:MAX_OPTIONS]
