"""The GM's list of combatants, from a command, a form or a prepared encounter."""

from collections.abc import Sequence
from functools import partial

from msgspec.structs import replace

from bot.engine.base.names import listing, numbered, split_number
from bot.engine.base.refusal import Refusal
from bot.engine.base.text import MAX_TURNS, within
from bot.engine.base.words import sentences, tr
from bot.engine.contract.lookup import side_named
from bot.engine.contract.preset import OrderedBy, Preset
from bot.engine.contract.questions import MAX_OPTIONS, Field
from bot.engine.contract.rules import GROUPS
from bot.engine.contract.step import Step
from bot.engine.contract.traits import AnyTrait
from bot.engine.dice.formula import Bonus, Formula
from bot.engine.features import FEATURES
from bot.engine.lists import Entry, describe_entry
from bot.engine.model.actions import Add
from bot.engine.model.drafts import Draft
from bot.engine.model.fight import MONSTERS, PLAYERS, Combatant, Fight
from bot.engine.model.wording import side_title
from bot.engine.play.catalogue import typed_traits, without_effect
from bot.engine.play.encounter import Encounter, GmNotes
from bot.engine.play.prepared import draft as drafts
from bot.engine.play.prepared.draft import NAMES, one_line
from bot.engine.play.prepared.preview import EDIT, confirm, is_previewed
from bot.engine.play.roster import groups, hiding
from bot.engine.play.roster.departures import (
    come_back,
    retired_names,
    take_spent_turn,
    tell_of_arrival,
)
from bot.engine.play.roster.limits import require_free_name, require_room, require_sides

# The keys of two fields of the form. The caller fetches the encounter and the file.
PREPARED_NAME, FILE = "encounter", "file"
MAX_NOTES_A_FIGHT = 30
_OPENING = 120

Batch = tuple[Entry, list[Combatant]]


def require_room_for(entries: Sequence[Entry]) -> None:
    """Refuse a list that would not fit even in an empty fight."""
    for hidden in (False, True):
        require_room(sum(entry.count.least for entry in entries if entry.hidden is hidden))


def add(encounter: Encounter, step: Step, action: Add) -> None:
    step.require_gm(tr("Only the GM can add combatants. Players use /init join."))
    draft, is_sure = action.draft, False
    if draft is None or not is_previewed(action):
        action = _with_answers(step, action)
        draft, is_sure = _read(action, encounter.preset)
    # The draft now holds both. `hidden` stays on for lines added by Edit only if all are hidden.
    action = replace(action, prepared=None, hidden=action.hidden and draft.coming <= draft.hidden)
    arriving = partial(_with_options, action=action, decimals=step.system.takes_decimals)

    def bring() -> None:
        entries = drafts.arrivals(draft, encounter.preset)
        _add(encounter, step, [*map(arriving, entries)], action)
        _keep_notes(encounter, step, drafts.notes_of(draft))
        if known := sorted(draft.from_bestiary & draft.coming - draft.just_names):
            names = listing(dict.fromkeys(drafts.chosen(draft, at).entry.name for at in known))
            step.report.for_receipt.append(tr("From your bestiary: {names}.", names=names))

    if is_sure:
        bring()
    else:
        title = tr("Add combatants") if draft.wish == EDIT else tr("Add these?")
        confirm(action, draft, encounter.preset, title, tr("Add"), bring, arriving=arriving)


def _with_answers(step: Step, action: Add) -> Add:
    """Ask for the list in a form if none was given, and apply the form's options to the action."""
    if (action.names, action.prepared, action.upload) == (None, None, None) or action.answers:
        how = step.ask(tr("Add combatants"), _form(action.offered)).get("how", "").split(",")
        action = replace(action, hidden=action.hidden or "hidden" in how, offered=())
        return replace(action, group=True) if "group" in how else action
    return action


def _read(action: Add, preset: Preset) -> tuple[Draft, bool]:
    draft, is_sure = drafts.from_prepared(action.prepared, preset), True
    if drafts.text_of(action) or action.prepared is None:
        draft, is_sure = drafts.read(action, preset, draft, uses_bestiary=action.player is None)
    if action.player is not None:  # A player's character is no monster to remember.
        draft = replace(draft, pasted=frozenset(), clashing=frozenset())
    if action.hidden:
        draft = replace(draft, hidden=frozenset(drafts.candidates(draft)))
    return draft, is_sure


def _keep_notes(encounter: Encounter, step: Step, text: str) -> None:
    if not text:
        return
    notes = GmNotes(step.file_text(text), one_line(text[: 2 * _OPENING])[:_OPENING])
    encounter.notes = tuple(dict.fromkeys((*encounter.notes, notes)))
    if len(encounter.notes) > MAX_NOTES_A_FIGHT:
        raise Refusal(
            tr(
                "A fight keeps the notes of up to {most} lists. Empty these with Edit.",
                most=MAX_NOTES_A_FIGHT,
            )
        )
    step.report.for_receipt.append(tr("Your private notes are in the GM panel."))


def _add(encounter: Encounter, step: Step, entries: Sequence[Entry], action: Add) -> None:
    require_room_for(entries)
    batches = [(entry, _make(step, entry, action.player)) for entry in entries]
    if seen := [batch for batch in batches if not batch[0].hidden]:
        _bring_in(encounter, step, seen)
    if hidden := [batch for batch in batches if batch[0].hidden]:
        _hide(encounter, step, hidden)
    for entry, arrivals in batches:
        for feature in FEATURES:
            feature.listed(step, arrivals, entry)
    step.report.for_receipt.append(_receipt(encounter, entries, action))


def _form(prepared: Sequence[str]) -> list[Field]:
    example, hint = tr("Goblin x6 hp 7, Ogre +2 hp 59"), tr("One kind a line, or stat blocks")
    how = {"hidden": tr("Hidden"), "group": tr("Like monsters act as a group")}
    fields = [
        Field(NAMES, tr("Who"), hint, None, False, example=example, lines=True),
        Field(FILE, tr("Or a file"), tr("Text, Markdown or CSV"), required=False, is_file=True),
        Field("how", tr("How"), required=False, options=how, several=True),
    ]
    options = {name: name for name in prepared} if len(prepared) <= MAX_OPTIONS else {}
    choice = Field(PREPARED_NAME, tr("A prepared encounter"), required=False, options=options)
    return [choice, *fields] if prepared else fields


def _with_options(entry: Entry, action: Add, *, decimals: bool) -> Entry:
    """The entry, with the command's options wherever its line says nothing."""
    bonus = None if action.bonus is None else Bonus.parse(action.bonus, decimals=decimals)
    turns = None if action.turns is None else within(action.turns, 1, MAX_TURNS, tr("Turns"))
    fixed = {} if action.fixed is None else {"fixed": str(action.fixed)}
    return replace(
        entry,
        bonus=bonus if entry.bonus is None else entry.bonus,
        side=entry.side or action.side,
        group=action.group if entry.group is None else entry.group,
        turns=entry.turns or turns,
        traits=tuple((fixed | dict(entry.traits)).items()),
    )


def _traits(entry: Entry) -> dict[AnyTrait, object]:
    traits = typed_traits()
    return {
        traits[key]: values.read(typed, key)
        for key, typed in entry.traits
        if (values := traits[key].values)
    }


def _make(step: Step, entry: Entry, player: int | None) -> list[Combatant]:
    side, traits = entry.side or (PLAYERS if player else MONSTERS), _traits(entry)
    arrivals = []
    for _ in range(entry.count.roll(step.dice).total):
        combatant = Combatant(0, entry.name, side, player, entry.bonus, turns=entry.turns or 1)
        for trait, value in traits.items():
            trait.put(combatant, value)
        arrivals.append(combatant)
    return arrivals


def _fit_in(
    fight: Fight, batches: Sequence[Batch], peers: list[Combatant], others: list[Combatant]
) -> list[str]:
    """Check that arrivals have room, spell their sides as the fight does, and return their names.

    Visible and hidden combatants have separate limits: `peers` count towards this one, and `others`
    matter only for names and sides.
    """
    arrivals, company = [combatant for _, some in batches for combatant in some], others + peers
    require_room(len(peers) + len(arrivals))
    for entry, some in batches:
        if len(some) == 1 and split_number(entry.name)[1] is not None:
            require_free_name(entry.name, company)
    for place, combatant in enumerate(arrivals):
        combatant.side = side_named(combatant.side, company + arrivals[:place])
    require_sides(peers + arrivals)
    return numbered([c.name for c in arrivals], (c.name for c in company), retired_names(fight))


def _is_group(step: Step, entry: Entry, arrivals: Sequence[Combatant]) -> bool:
    by_rule = GROUPS.of(step.fight) == "on" and arrivals[0].player is None
    return len(arrivals) > 1 and (by_rule if entry.group is None else entry.group)


def _bring_in(encounter: Encounter, step: Step, batches: Sequence[Batch]) -> None:
    fight = step.fight
    unused = iter(_fit_in(fight, batches, fight.individuals, []))
    for entry, arrivals in batches:
        for place, arrival in enumerate(arrivals):
            arrival.name = next(unused)
            if returned := come_back(fight, arrival.player, arrival.name):
                arrivals[place] = returned
            else:
                arrival.id = fight.new_id()
                take_spent_turn(fight, arrival)
            if arrival.player is not None:
                hiding.merge_double(encounter, arrivals[place])
        is_group = _is_group(step, entry, arrivals)
        fight.roster += [groups.as_one(fight, arrivals)] if is_group else arrivals
    tell_of_arrival(step, [one for _, some in batches for one in some])


def _hide(encounter: Encounter, step: Step, batches: Sequence[Batch]) -> None:
    names = _fit_in(step.fight, batches, encounter.hidden_combatants, step.fight.individuals)
    for entry, arrivals in batches:
        group = hiding.new_hidden_id(encounter) if _is_group(step, entry, arrivals) else None
        for combatant in arrivals:
            hiding.conceal(encounter, combatant, group)
    step.report.secret_changes.append(tr("Added {names}, hidden.", names=listing(names)))


def _receipt(encounter: Encounter, entries: Sequence[Entry], action: Add) -> str:
    """The GM's receipt: how the list was read, and remarks on what is missing or has no effect."""
    plain = all(e == Entry(e.name, Formula(e.count.flat), hidden=action.hidden) for e in entries)
    shown = (replace(entry, side=entry.side and side_title(entry.side)) for entry in entries)
    said = "" if plain else tr("Read: {kinds}.", kinds="; ".join(map(describe_entry, shown)))
    traits = (key for entry in entries for key, _ in entry.traits)
    idle = without_effect(encounter.preset, traits)
    return sentences(said, idle, _lacking(encounter.preset.ordered_by, entries, action))


def _lacking(ordered_by: OrderedBy | None, entries: Sequence[Entry], action: Add) -> str:
    if ordered_by is None or action.player is not None:
        return ""
    names = [
        entry.name
        for entry in entries
        if not {*dict(entry.traits), entry.bonus and "bonus"} & {*ordered_by.any_of}
    ]
    return tr(ordered_by.otherwise, names=listing(names)) if names else ""
