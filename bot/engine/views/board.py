"""What everyone may see. A view is built from the fight and its system, never from the secrets."""

from msgspec import Struct

from bot.engine.base.names import listing, split_number
from bot.engine.base.words import tr
from bot.engine.contract.rows import Mark, Prompt, Row, Section, describe, titled
from bot.engine.contract.step import at_work
from bot.engine.features import FEATURES
from bot.engine.model.fight import Combatant, Fight, Phase, Status
from bot.engine.model.wording import status_word
from bot.engine.play.encounter import Encounter
from bot.engine.systems import preset_of
from bot.engine.views.buttons import Buttons, buttons_of
from bot.engine.views.calls import phase_of
from bot.engine.views.summary import is_decided
from bot.engine.views.tags import annotate


class View(Struct, frozen=True):
    name: str | None
    system: str
    gms: list[str]
    round: int
    phase: Phase
    players_called: bool  # Whether the table waits for a player, rather than the GM.
    prompt: Prompt
    sections: list[Section]
    notices: list[str]
    last: str
    buttons: Buttons


def view_of(encounter: Encounter) -> View:
    fight = encounter.fight
    return View(
        name=fight.name,
        system=tr(encounter.preset.title),
        gms=list(fight.gms.values()),
        round=fight.round,
        phase=phase_of(encounter),
        players_called=any(c.player is not None for c in encounter.called),
        prompt=_prompt(encounter),
        sections=_sections(encounter),
        notices=_waiting_system(encounter)
        + [n for f in at_work(FEATURES, fight) for n in f.notices(fight)],
        last=fight.last.text,
        buttons=buttons_of(encounter),
    )


def _waiting_system(encounter: Encounter) -> list[str]:
    if (way := encounter.fight.next_system) is None:
        return []
    system = tr(preset_of(way.system, way.game).title)
    return [tr("Next round: {system}. /init rules can call that off.", system=system)]


def _prompt(encounter: Encounter) -> Prompt:
    fight = encounter.fight
    if fight.phase is Phase.GATHERING and not fight.floor and is_decided(fight):
        return Prompt(tr("Only one side is left"), tr("GM: End fight, or /init add."))
    return encounter.prompt


def _sections(encounter: Encounter) -> list[Section]:
    fight = encounter.fight
    sections, by_id = encounter.system.sections(fight), {c.id: c for c in fight.roster}
    if fight.has_followers:
        sections = _with_followers(fight, sections)
    rows = [(by_id[row.who], row) for section in sections for row in section.rows]
    annotate(fight, rows)
    for combatant, row in rows:
        if combatant.members:
            _describe_members(fight, combatant, row)
    return sections


def _with_followers(fight: Fight, sections: list[Section]) -> list[Section]:
    """List each follower under its leader. While one acts, the system's own order waits."""
    listed, is_waiting = set[int](), fight.acting_follower is not None
    for section in sections:
        rows, section.rows = section.rows, []
        for row in rows:
            if is_waiting and row.mark in (Mark.CALLED, Mark.MAY_CUT_IN, Mark.ACTING):
                row.mark = Mark.READY
            section.rows.append(row)
            for follower in [] if row.who in listed else fight.followers_of(row.who):
                section.rows.append(own := describe(fight, follower))
                own.tags.insert(0, tr("with {name}", name=row.name))
                listed.add(follower.id)
            listed.add(row.who)
    # The system places a newcomer only once the follower who is acting is done.
    others = [describe(fight, c) for c in fight.roster if c.id not in listed]
    return sections + titled("", others, ranked=False)


def _describe_members(fight: Fight, group: Combatant, row: Row) -> None:
    """Add the members' tags and notes to a group's row: those they all share, and then the rest."""
    rows = {member: Row(member.id, member.name, row.mark, False, []) for member in group.members}
    standing = [(member, own) for member, own in rows.items() if member.status is Status.UP]
    annotate(fight, standing)
    up = [own for _, own in standing]
    for member, own in rows.items():
        if member.status not in (Status.UP, group.status):
            own.tags.append(status_word(member))
    tags = [tag for own in up[:1] for tag in own.tags if all(tag in o.tags for o in up)]
    notes = [note for own in up[:1] for note in own.notes if all(note in o.notes for o in up)]
    alike: dict[str, list[str]] = {}
    for own in rows.values():
        if told := ", ".join(t for t in (*own.tags, *own.notes) if t not in (*tags, *notes)):
            alike.setdefault(told, []).append(own.name)
    row.tags += [tr("group"), *tags] if len(up) > 1 else tags
    row.notes += notes
    kind, *other_kinds = {split_number(member.name)[0] for member in group.members}
    for told, names in alike.items():
        # Where all are of one kind, a number is enough to tell them apart.
        who = listing(names) if other_kinds else listing(names).replace(f"{kind} ", "#")
        row.notes.append(f"{who} {told}")
