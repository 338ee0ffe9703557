"""Summons and retainers have no place of their own, so no system is shown them."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from operator import attrgetter
from typing import Any, Self

from msgspec import structs

from bot.engine.base.refusal import Refusal
from bot.engine.base.words import sentences, tr
from bot.engine.contract import turns
from bot.engine.contract.offers import Aim, Offer, finish_offer, why_spent
from bot.engine.contract.rows import Mark, Prompt, Section, describe, titled, turn_prompt
from bot.engine.contract.step import Ending, Listener, Step
from bot.engine.contract.system import RollRequest, System
from bot.engine.model.fight import Combatant, Fight, Role
from bot.engine.model.wording import tr_about


def followers_of(fight: Fight, leader_id: int) -> list[Combatant]:
    return [c for c in fight.roster if c.follows == leader_id]


def acting_follower(fight: Fight) -> Combatant | None:
    acting = fight.acting
    return acting if acting is not None and acting.follows is not None else None


def any_follower_has_open_turn(fight: Fight) -> bool:
    return any(fight.holder(turn).follows is not None for turn in fight.floor)


class WithFollowers:
    """Stands in for a system in a fight that has followers, and answers for them.

    To the system they are among those who have left. Whatever is not written out here is passed on.
    """

    def __init__(self, system: System) -> None:
        self._system = system

    def __getattr__(self, name: str) -> object:
        if not callable(method := getattr(self._system, name)):
            return method

        def without_followers(first: object, *rest: object, **named: object) -> object:
            if isinstance(first, Step):
                with _apart(first):
                    return method(first, *rest, **named)
            return method(_without(first) if isinstance(first, Fight) else first, *rest, **named)

        return without_followers

    def allot_turns(self, fight: Fight) -> None:
        with _Absence(fight):
            self._system.allot_turns(fight)
        if fight.in_parts:
            turns.leave_open_ended(fight)

    def share_place(self, fight: Fight, group: Combatant, leaver: Combatant) -> None:
        with _Absence(fight):
            self._system.share_place(fight, group, leaver)

    def rescored(self, step: Step, combatant: Combatant, was: Combatant) -> None:
        if combatant.follows is None:
            with _apart(step):
                self._system.rescored(step, combatant, was)

    def give_floor(self, step: Step, combatant: Combatant) -> None:
        if combatant.follows is not None:
            turns.begin(step, combatant, in_order=False)
            return
        with _apart(step):
            self._system.give_floor(step, combatant)

    def move(self, step: Step, combatant: Combatant, other: Combatant, *, after: bool) -> None:
        _require_own_place(step.fight, [combatant, other])
        with _apart(step):
            self._system.move(step, combatant, other, after=after)

    def roll(self, step: Step, request: RollRequest) -> None:
        placed = [c for c in request.combatants if c.follows is None]
        if not placed:
            _require_own_place(step.fight, request.combatants)
        with _apart(step):
            self._system.roll(step, replace(request, combatants=placed))

    def offers(self, fight: Fight) -> list[Offer]:
        if acting_follower(fight):
            return finish_offer(fight)
        return [self._taken_apart(fight, offer) for offer in self._system.offers(_without(fight))]

    def _taken_apart(self, fight: Fight, offer: Offer) -> Offer:
        """It was made from a copy of the fight, so it is made again from the real one."""
        if (objection := offer.objection) is not None:
            offer = replace(offer, objection=lambda c: _why_no_place(fight, c) or objection(c))

        def anew(part: Callable[[Offer], Any]) -> Callable[..., None]:
            def perform(step: Step, *whom: Combatant) -> None:
                with _apart(step):
                    same = next(o for o in self._system.offers(step.fight) if o.verb is offer.verb)
                    part(same)(step, *whom)

            return perform

        for_all = anew(attrgetter("for_all")) if offer.for_all else None
        if isinstance(theirs := offer.perform, Aim):
            aim = replace(
                theirs,
                perform=anew(attrgetter("perform.perform")),
                why_not=lambda c: _why_no_place(fight, c) or theirs.why_not(c),
            )
            return replace(offer, perform=aim, for_all=for_all)
        return replace(offer, perform=anew(attrgetter("perform")), for_all=for_all)

    def acting(self, fight: Fight) -> Combatant | None:
        return acting_follower(fight) or self._system.acting(_without(fight))

    def called(self, fight: Fight) -> list[Combatant]:
        follower = acting_follower(fight)
        return [follower] if follower else self._system.called(_without(fight))

    def why_spent(self, fight: Fight, combatant: Combatant) -> str | None:
        if combatant.follows is not None:
            return why_spent(fight, combatant)
        return self._system.why_spent(_without(fight), combatant)

    def exported_for(self, fight: Fight, combatant: Combatant) -> dict[str, object]:
        leader = fight.find(combatant.follows) if combatant.follows is not None else None
        return self._system.exported_for(_without(fight), leader or combatant)

    def prompt(self, fight: Fight) -> Prompt:
        if any_follower_has_open_turn(fight):
            return turn_prompt(fight)
        prompt, acting = self._system.prompt(_without(fight)), fight.acting
        theirs = followers_of(fight, acting.id) if acting else []
        if not (summons := [c for c in theirs if c.role is Role.SUMMON and c.turns_left]):
            return prompt
        after = tr_about(summons, "{name} goes straight after.", "{name} go straight after.")
        return Prompt(prompt.title, sentences(after, prompt.detail))

    def sections(self, fight: Fight) -> list[Section]:
        """Each follower is listed under its leader."""
        sections, listed = self._system.sections(_without(fight)), set[int]()
        is_waiting = acting_follower(fight) is not None
        for section in sections:
            rows, section.rows = section.rows, []
            for row in rows:
                if is_waiting and row.mark in (Mark.ACTING, Mark.CALLED, Mark.MAY_CUT_IN):
                    has_turn = any(turn.who == row.who for turn in fight.floor)
                    row.mark = Mark.SUSPENDED if has_turn else Mark.READY
                section.rows.append(row)
                if row.who in listed:
                    continue
                for follower in followers_of(fight, row.who):
                    section.rows.append(own := describe(fight, follower))
                    own.tags.insert(0, tr("with {name}", name=row.name))
                    listed.add(follower.id)
                listed.add(row.who)
        # The system places a newcomer only once the follower who is acting is done.
        others = [describe(fight, c) for c in fight.roster if c.id not in listed]
        return sections + titled("", others, ranked=False)


def _require_own_place(fight: Fight, combatants: Sequence[Combatant]) -> None:
    for one in combatants:
        if reason := _why_no_place(fight, one):
            raise Refusal(reason)


def _why_no_place(fight: Fight, combatant: Combatant) -> str | None:
    if combatant.follows is None or (leader := fight.find(combatant.follows)) is None:
        return None
    return tr(
        "{name} acts with {other}, and has no roll or place of their own.",
        name=combatant.name,
        other=leader.name,
    )


def _without(fight: Fight) -> Fight:
    """A copy, for what only reads: a fight that has been stored is shared."""
    _Absence(copy := structs.replace(fight)).begin()
    return copy


class _Absence:
    """Followers are out of the fight while this lasts, with any turns that they have open."""

    def __init__(self, fight: Fight) -> None:
        self._fight = fight

    def begin(self) -> None:
        fight = self._fight
        self._roster, self._departed = fight.roster, fight.departed
        away = {c.id: c for c in fight.roster if c.follows is not None}
        self._turns = [(place, turn) for place, turn in enumerate(fight.floor) if turn.who in away]
        fight.roster = [c for c in fight.roster if c.id not in away]
        fight.departed = [*fight.departed, *away.values()]
        fight.floor = [turn for turn in fight.floor if turn.who not in away]

    def end(self) -> None:
        fight = self._fight
        fight.roster, fight.departed = self._roster, self._departed
        for place, turn in self._turns:
            fight.floor.insert(place, turn)

    def __enter__(self) -> Self:
        self.begin()
        return self

    def __exit__(self, *_: object) -> None:
        self.end()


@contextmanager
def _apart(step: Step) -> Iterator[None]:
    listeners = step.listeners
    with _Absence(step.fight) as absence:
        step.listeners = [_WithEveryone(absence, listeners)]
        try:
            yield
        finally:
            step.listeners = listeners


class _WithEveryone(Listener):
    """Features meet the followers all the same: a note on one may end with anyone's turn."""

    def __init__(self, absence: _Absence, listeners: Sequence[Listener]) -> None:
        self._absence, self._listeners = absence, listeners

    def turn_started(self, step: Step, combatant: Combatant) -> None:
        self._tell(lambda listener: listener.turn_started(step, combatant))

    def turn_ended(self, step: Step, combatant: Combatant, ending: Ending) -> None:
        self._tell(lambda listener: listener.turn_ended(step, combatant, ending))

    def _tell(self, news: Callable[[Listener], None]) -> None:
        self._absence.end()
        for listener in self._listeners:
            news(listener)
        self._absence.begin()
