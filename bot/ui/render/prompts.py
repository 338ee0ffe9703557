"""Private questions: which system, which character, a form, and the one confirmation."""

from collections.abc import Collection, Mapping, Sequence
from typing import Any

import discord
from discord import ui
from msgspec.structs import replace

from bot.engine.base.refusal import Refusal
from bot.engine.base.text import tidy
from bot.engine.base.words import sentences, tr
from bot.engine.contract.offers import Verb
from bot.engine.contract.questions import Choice, Field, Form, WhichSystem
from bot.engine.contract.scopes import fight_scope
from bot.engine.model.actions import Scope
from bot.engine.model.fight import Fight
from bot.engine.play.catalogue import COMMANDS
from bot.engine.play.rules.game_names import find_preset
from bot.ui.render import panel
from bot.ui.render.controls import CHOOSE, FORGET, Control
from bot.ui.render.parts import Layout, Part, button, headed, label_text, menus, option, rows
from bot.ui.render.text import fit


def draw_note(text: str) -> Layout:
    return Layout(fit(text, 2000))


def draw_gm_notice(text: str, buttons: Sequence[Verb], fight_id: int) -> Layout:
    """Something for a GM alone, with the buttons of the commands that answer it."""
    controls = [
        button(tr(verb.label), Control(verb.key, Scope(fight_id)))
        for verb in dict.fromkeys(buttons)
    ]
    return Layout(fit(text, 2000), *rows(controls))


def draw_welcome(fight: Fight, newcomer: int | None, aside: str) -> Layout | None:
    """What the features offer a player whose press made a new character, if there is anything."""
    if newcomer is None or (character := fight.find(newcomer)) is None:
        return None
    if not (offers := {c.button: c.for_newcomer for c in COMMANDS if c.button and c.for_newcomer}):
        return None
    told = sentences(tr("You are in, as {name}.", name=character.name), *map(tr, offers.values()))
    buttons = [
        button(tr(verb.label), Control(verb.key, fight_scope(fight), newcomer)) for verb in offers
    ]
    return Layout(fit(told, 600), *([fit(aside, 2000)] if aside else []), *rows(buttons))


def draw_choice(choice: Choice, control: Control) -> Layout:
    if choice.as_buttons:
        chosen = replace(control, verb=CHOOSE)
        buttons = [
            button(label, replace(chosen, scope=Scope(control.scope.fight, str(value))))
            for value, label in choice.options.items()
        ]
        return Layout(fit(str(choice), 2000), *rows([*buttons, *_way_back(control)]))
    options = [
        option(label, who, choice.about.get(who, "")) for who, label in choice.options.items()
    ]
    parts = menus(tr("Choose…"), control, options)
    return Layout(fit(str(choice), 2000), *parts, *rows(_way_back(control)))


def _way_back(control: Control) -> list[Part]:
    """A Back button to the GM's panel, if the question has taken the panel's place."""
    if control.panel is None:
        return []
    return [button(tr("Back"), Control(panel.SHOW, Scope(control.scope.fight), page=control.panel))]


def _told_apart(titles: Collection[str]) -> list[str]:
    """The titles, without what all of them have before a colon."""
    heads, _, tails = zip(*(title.partition(": ") for title in titles), strict=True)
    if len(titles) == 1 or len(set(heads)) > 1 or not all(tails):
        return [*titles]
    return [tail[0].upper() + tail[1:] for tail in tails]


def draw_which_system(question: WhichSystem, control: Control) -> Layout:
    """Ask which system was meant. Each button is `control` with a system's name as its moment."""
    buttons = [
        button(label, replace(control, scope=Scope(0, name)), discord.ButtonStyle.primary)
        for name, label in zip(question.titles, _told_apart(question.titles.values()), strict=True)
    ]
    about = [
        f"**{title}** · {tr(find_preset(name).summary)}" for name, title in question.titles.items()
    ]
    return Layout(fit(str(question), 600), "\n".join(about), *rows(buttons))


def draw_form(form: Form, control: Control, typed_before: Mapping[str, str]) -> ui.Modal:
    modal = ui.Modal(title=label_text(str(form), 45), custom_id=control.fresh_id, timeout=None)
    for field in form.fields:
        box = _input(field, typed_before.get(field.key, field.default) or None)
        hint = field.hint and label_text(field.hint, 100)
        modal.add_item(ui.Label(text=label_text(field.label, 45), description=hint, component=box))
    modal.stop()  # The router answers it, also after a restart.
    return modal


def _input(field: Field, default: str | None) -> ui.Item[Any]:
    if field.is_file:
        return ui.FileUpload(custom_id=field.key, required=field.required)
    if not field.options:
        style = discord.TextStyle.paragraph if field.lines else discord.TextStyle.short
        return ui.TextInput(
            custom_id=field.key,
            default=default and default[: field.max_length],
            max_length=field.max_length,
            required=field.required,
            style=style,
            placeholder=field.example,
        )
    picked = (default or "").split(",") if field.several else [default or ""]
    options = [
        discord.SelectOption(label=label_text(label, 100), value=value, default=value in picked)
        for value, label in field.options.items()
    ]
    return ui.Select(
        custom_id=field.key,
        options=options,
        required=field.required,
        min_values=int(field.required),
        max_values=len(options) if field.several else 1,
    )


def draw_refused_form(refusal: Refusal, answers: Mapping[str, str], retry: Control) -> Layout:
    """A form's refusal, with a button to reopen it, as Discord lets no form answer a form."""
    # If its moment has passed the form will not open again, and the text can be copied from here.
    longest = max(answers.values(), key=len)
    typed = (
        ["-# " + tr("You typed: {typed}", typed=fit(tidy(longest), 1500))] if " " in longest else []
    )
    again = button(tr("Try again"), retry, discord.ButtonStyle.primary)
    return Layout(fit(str(refusal), 2000), *typed, *rows([again, *_way_back(retry)]))


def draw_form_button(form: Form, control: Control) -> Layout:
    """A button that opens a form, for when it was too late to answer with the form itself."""
    opener = button(tr("Open the form"), control, discord.ButtonStyle.primary)
    return Layout(fit(str(form), 200), *rows([opener, *_way_back(control)]))


def draw_forget(scope: Scope) -> Layout:
    erase = button(tr("Forget everything"), Control(FORGET, scope), discord.ButtonStyle.danger)
    return Layout(
        headed(
            tr("Erase this channel's data?"),
            tr("The fight, its log, the party and the house rules go for good. There is no undo."),
        ),
        *rows([erase]),
    )


def draw_forget_mine(scope: Scope) -> Layout:
    erase = button(tr("Erase my data"), Control(FORGET, scope), discord.ButtonStyle.danger)
    return Layout(
        headed(
            tr("Erase what is stored about you in this server?"),
            tr(
                "Your user id, remembered characters, prepared encounters and bestiary go for "
                "good. There is no undo."
            ),
            tr(
                "A character in a fight stays there by name, as the GM's. Where you are the "
                "only GM, anyone can take over and see what you hid."
            ),
        ),
        *rows([erase]),
    )
