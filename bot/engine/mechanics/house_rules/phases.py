"""The rules `phases` and `phasing`: a round in named parts, such as move and fight."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace

from msgspec import Struct

from bot.engine.base.refusal import Refusal
from bot.engine.base.text import quote
from bot.engine.base.words import tr, tr_as, tr_later
from bot.engine.contract import turns
from bot.engine.contract.offers import Offer, Verb
from bot.engine.contract.rows import Mark, Prompt, Row
from bot.engine.contract.rules import Rule
from bot.engine.contract.step import Step
from bot.engine.mechanics.choosing import Act, Due
from bot.engine.model.fight import Combatant, Fight, Phase
from bot.engine.model.wording import side_title, tr_about

MAX_PHASES, MAX_PHASE_NAME = 8, 20


def _read_names(text: str) -> str:
    separator = "[,;/>]" if re.search("[,;/>]", text) else " "
    names = [name for part in re.split(separator, text) if (name := part.strip())]
    if not 2 <= len(names) <= MAX_PHASES:
        raise Refusal(tr("phases is 2 to {most} names, like move,fight.", most=MAX_PHASES))
    for name in names:
        if len(name) > MAX_PHASE_NAME or not re.fullmatch(r"[^\W_](?:[^\W_]|[ '&-])*", name):
            raise Refusal(
                tr(
                    "A name in phases is up to {most} letters and digits, not {typed}.",
                    most=MAX_PHASE_NAME,
                    typed=quote(name),
                )
            )
    return ",".join(names)


def _title(name: str) -> str:
    """A phase's name as it is shown. Those that the rule suggests are stored in English."""
    suggested = {
        "fast": tr_as("phase", "fast"),
        "slow": tr_as("phase", "slow"),
        "move": tr_as("phase", "move"),
        "fight": tr_as("phase", "fight"),
        "missile": tr_as("phase", "missile"),
        "magic": tr_as("phase", "magic"),
        "melee": tr_as("phase", "melee"),
    }
    return suggested.get(name, name)


def _list_phases(rules: Mapping[str, str]) -> str:
    if rules["phases"] == "off":
        return ""
    titles = ", ".join(map(_title, rules["phases"].split(",")))
    return tr(
        "A round has phases: {phases}. **Pass phase** moves your whole side on.", phases=titles
    )


def _warn_of_one_turn(rules: Mapping[str, str]) -> str:
    if rules["phases"] == "off" or rules["phasing"] != "choose":
        return ""
    return tr(
        "Everyone has one turn a round, so Done gives up the later phases, and Later waits for "
        "the next. For a turn in every phase, set phasing=each."
    )


PHASES = Rule(
    "phases",
    tr_later("The named parts of a round"),
    "off",
    ("off",),
    _read_names,
    ("fast,slow", "move,fight", "move,missile,magic,melee"),
    waits=True,
    keeps_capitals=True,
    special_help=_list_phases,
    remark=_warn_of_one_turn,
)
PHASING = Rule(
    "phasing",
    tr_later("How phases are played"),
    "choose",
    ("choose", "each", "by-side"),
    waits=True,
    applies=lambda rules: rules[PHASES.name] != "off",
    help={
        "choose": tr_later(
            "You have one turn a round, and **Done** ends it. **Later** keeps it for the next "
            "phase."
        ),
        "each": tr_later("You have a turn in every phase."),
        "by-side": tr_later("A side plays all its phases, and then the next side does."),
    },
)
# Translators: The button that keeps one's turn for the next phase.
LATER = Verb("go-later", tr_later("Later"), question=tr_later("Who goes later?"))
PASS = Verb("pass-phase", tr_later("Pass phase"), stale=tr_later("That phase is already passed."))


def _names(fight: Fight) -> list[str]:
    return PHASES.of(fight).split(",")


def _plays_each(fight: Fight) -> bool:
    return PHASING.of(fight) != "choose"


class Phases(Struct, omit_defaults=True):
    """Which phase the round has reached. With the rule off, the whole round is one phase."""

    number: int = 0  # The phase that is on, counted from 0.
    sides: list[str] = []  # Under `phasing=by-side`, the sides that are playing their phases.
    waiting: dict[int, int] = {}  # By id, the phase that each has put their turn off to.

    def allot_turns(self, fight: Fight) -> None:
        """Where there is a turn in every phase, count those of past phases as used."""
        if not (PHASES.is_on(fight) and _plays_each(fight)):
            return
        if not fight.in_parts:  # The round is only now opening, and has missed nothing.
            self.number, self.sides = 0, []
        turns.play_in_parts(fight)
        for combatant in fight.placed.ready:
            if not self.sides or combatant.side in self.sides:
                combatant.used = max(combatant.used, self.number * combatant.turns)
            if combatant.used >= _turns_in_all(fight, combatant):
                turns.run_out(combatant)

    def due(self, fight: Fight) -> Due:
        """The turns that each has left in this phase, open or not."""
        return self.share_of(
            fight, {c: left for c in fight.placed.roster if (left := c.turns_left)}
        )

    def share_of(self, fight: Fight, among: Due) -> Due:
        """Of these turns, those that fall in the phase that is on."""
        if not PHASES.is_on(fight):
            return among
        here = (c for c in self._ready(among) if self._phase_of(fight, c) <= self.number)
        if not _plays_each(fight):
            return {c: c.turns_left for c in here}
        phases = self.number + 1
        return {
            c: left
            for c in here
            if (left := min(phases * c.turns, _turns_in_all(fight, c)) - c.used) > 0
        }

    def _ready(self, among: Iterable[Combatant]) -> list[Combatant]:
        return [c for c in among if c.turns_left and (not self.sides or c.side in self.sides)]

    def _phase_of(self, fight: Fight, combatant: Combatant) -> int:
        if _plays_each(fight):
            return combatant.used // combatant.turns
        return self.waiting.get(combatant.id, 0)

    def advance(
        self, fight: Fight, sides: Callable[[], Sequence[list[str]]], *, from_the_top: bool
    ) -> bool:
        """Go on to the first phase with a turn left in it, and return whether the phase changed.

        `sides` gives the sides in their order, with any that tie in one list.
        """
        if not PHASES.is_on(fight):
            return False
        was = self.number, self.sides
        if from_the_top:
            self.number, self.sides = 0, []
        if PHASING.of(fight) == "by-side" and not (self.sides and self._ready(fight.placed.roster)):
            ready = {c.side for c in fight.placed.ready}
            self.number = 0
            self.sides = next(([*tied] for tied in sides() if ready.intersection(tied)), [])
        soonest = min(
            (self._phase_of(fight, c) for c in self._ready(fight.placed.roster)), default=0
        )
        self.number = max(self.number, soonest)
        return was != (self.number, self.sides)

    def rename_side(self, old: str, new: str) -> None:
        self.sides = [new if side == old else side for side in self.sides]

    def share_place(self, fight: Fight, group: Combatant, leaver: Combatant) -> None:
        if group.id in self.waiting:
            self.waiting[leaver.id] = self.waiting[group.id]

    def name(self, fight: Fight) -> str | None:
        """The stored name of the phase that is on, or None while there is none."""
        if PHASES.is_on(fight) and fight.phase is Phase.ACTING:
            return _names(fight)[self.number]
        return None

    def offers(
        self, fight: Fight, done: Offer, finish: Act, put_off: Act, *, is_tie: bool
    ) -> list[Offer]:
        """The buttons Later and Pass phase, which are open whenever the offer `done` is.

        A side with one turn left has only Done, unless it is in a tie and so shares the buttons.
        """
        if self.name(fight) is None or len(fight.placed.floor) > 1:
            return []
        may_wait = not _plays_each(fight) and self.number + 1 < len(_names(fight))
        due, up = self.due(fight), {c.side for c in done.among}
        if not all(c in due for c in done.among):
            return []  # The GM has given the floor to someone ahead of their phase.

        def wait(step: Step, combatant: Combatant) -> None:
            put_off(step, combatant)
            self.waiting[combatant.id] = self.number + 1

        def later(step: Step, combatant: Combatant) -> None:
            wait(step, combatant)
            step.tell(tr_about(combatant, "{name} goes later.", "{name} go later."))

        def pass_phase(step: Step, presser: Combatant) -> None:
            told = tr(
                "{side} passed the {phase} phase.",
                side=side_title(presser.side),
                phase=_title(_names(fight)[self.number]),
            )
            side = [c for c in due if c.side == presser.side]
            for combatant in sorted(side, key=lambda c: c is not fight.placed.acting):
                if may_wait:
                    wait(step, combatant)
                else:
                    for _ in range(due[combatant]):
                        finish(step, combatant)
            step.tell(told)

        offers = [replace(done, verb=LATER, perform=later)] if may_wait else []
        # Whoever has already gone may still speak for their side.
        sides = {s for s in up if is_tie or sum(n for c, n in due.items() if c.side == s) > 1}
        members = [c for c in fight.placed.up if c.side in sides]
        passing = replace(done, verb=PASS, among=members, perform=pass_phase, named=None)
        return [*offers, replace(passing, asks_who=False)]

    def heading(self, fight: Fight, prompt: Prompt) -> Prompt:
        """The prompt, with the phase's name added to its title."""
        if (name := self.name(fight)) is None or not fight.placed.ready:
            return prompt
        return Prompt(tr("{turn} · {phase}", turn=prompt.title, phase=_title(name)), prompt.detail)

    def annotate(self, fight: Fight, rows: Sequence[Row]) -> None:
        """Mark the board's rows of those whose next turn is in a later phase."""
        if self.name(fight) is None:
            return
        names, due = _names(fight), self.due(fight)
        waiting = {c.id: self._phase_of(fight, c) for c in fight.placed.ready if c not in due}
        for row in rows:
            if row.mark is Mark.READY and (phase := waiting.get(row.who)):
                if _plays_each(fight):
                    row.mark = Mark.SPENT
                else:
                    row.tags.append(_title(names[phase]))


def _turns_in_all(fight: Fight, combatant: Combatant) -> int:
    return len(_names(fight)) * combatant.turns + combatant.extra
