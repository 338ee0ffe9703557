"""The order of the sides: rolling for it, choosing it, and keeping it from round to round."""

from collections.abc import Collection

from bot.engine.base.refusal import Refusal
from bot.engine.base.words import sentences, tr, tr_later
from bot.engine.contract import turns
from bot.engine.contract.offers import ROLL, Offer, RolledForThem, Tone, Verb
from bot.engine.contract.questions import Choice
from bot.engine.contract.rows import Prompt, Section, by_side, turn_prompt
from bot.engine.contract.rules import DIE, rerolls_each_round
from bot.engine.contract.step import Step
from bot.engine.contract.system import RollRequest
from bot.engine.dice.die import Die
from bot.engine.mechanics.house_rules.ties import TIES
from bot.engine.mechanics.new_roll import tell_of_new_roll
from bot.engine.mechanics.ruled_sides import RuledSides
from bot.engine.mechanics.slots import Slots
from bot.engine.model.fight import Combatant, Fight, Phase
from bot.engine.model.wording import side_title
from bot.engine.systems.sides.additions import ADDITION_RULES, additions_under
from bot.engine.systems.sides.first import FIRST, FIRSTS, First
from bot.engine.systems.sides.rolls import SideRoll, tied_sides

_CHOSEN = tr_later("That choice has been made.")
WE_FIRST = Verb("first", tr_later("We go first"), Tone.MAIN, stale=_CHOSEN, begins=False)
THEY_FIRST = Verb("last", tr_later("They go first"), Tone.MAIN, stale=_CHOSEN, begins=False)


class Sides(RuledSides):
    """Decides the order of the sides by the rule `first`. Its base classes play the slots."""

    verbs = (ROLL, *RuledSides.verbs, WE_FIRST, THEY_FIRST)
    has_order = False
    opens_in = Phase.ROLLING

    rolls: dict[str, SideRoll] = {}  # By the side's name.

    def open_round(self, step: Step) -> None:
        fight, last_side = step.fight, self.slots.last_side
        super().open_round(step)
        if _first(fight).alternates and self.order:
            turns.open_play(fight)
            if last_side in self.order and len(_sides_up(fight)) > 1:
                after = self.order.index(last_side) + 1
                self.order = self.order[after:] + self.order[:after]
                step.tell(
                    tr("{side} acted last, so they do not open it.", side=side_title(last_side))
                )
        elif rerolls_each_round(fight):
            self.rolls = {}
            self._forget_order(fight)
        elif not self.order:
            self._forget_order(fight)

    def counts_bonus(self, fight: Fight) -> bool:
        return any(one.reads_bonuses for one in additions_under(fight.rules))

    def has_rolled(self, fight: Fight) -> bool:
        return bool(self.rolls)

    def rules_changed(self, step: Step, names: Collection[str]) -> None:
        fight, first = step.fight, _first(step.fight)
        if not first.has_die:
            self.rolls, self.tied = {}, []
        elif any(r.name in names and r.applies(fight.rules) for r in (DIE, *ADDITION_RULES)):
            if self.rolls:
                tell_of_new_roll(step)
            self.rolls = {}
            self._forget_order(fight)
        # Sides that are to alternate carry on from the order that they have.
        carries_on = first.alternates and fight.begun and fight.phase is Phase.ACTING
        if (FIRST.name in names or TIES.name in names) and not carries_on:
            self._forget_order(fight)

    def rename_side(self, old: str, new: str) -> None:
        self.rolls.pop(new, None)  # A side that once had this name may have left a roll.
        if old in self.rolls:
            self.rolls[new] = self.rolls.pop(old)
        super().rename_side(old, new)

    def settle(self, step: Step) -> None:
        fight = step.fight
        present = _sides_up(fight)
        if (acting := fight.placed.acting) is not None:
            self.slots.note_turn(acting)
        # Until the first turn, a new side reopens the order.
        if not (fight.begun or (len(fight.placed.sides) > 1 and set(present) <= set(self.order))):
            self._forget_order(fight)
        if fight.phase in (Phase.GATHERING, Phase.ROLLING):
            turns.await_order(fight)
            if self.unrolled(fight) or (fight.begun and not present):
                return
            if not (fight.begun or (present and len(fight.placed.sides) > 1)):
                turns.await_company(step)
                return
            self._put_in_order(step, present)
        self.order += [side for side in present if side not in self.order]
        if fight.phase is Phase.CHOOSING:
            if self.order[0] in present and len(present) > 1:
                return
            turns.open_play(fight)
        if turns.starts_from_the_top(step):
            self.open_next_slot(fight, from_the_top=True)
        while not (fight.placed.floor or self.takers(fight)):
            self.open_next_slot(fight)
            if self.slots.side is None:
                break

    def _forget_order(self, fight: Fight) -> None:
        """Forget the order, so that it is decided again from whatever rolls are still stored."""
        self.order, self.tied, self.slots = [], [], Slots()
        turns.await_order(fight)

    def _put_in_order(self, step: Step, present: list[str]) -> None:
        fight = step.fight
        first = _first(fight)
        self.order = first.order(step, present, self.rolls, _die(fight)) or present
        self.tied = tied_sides(fight, self.order, self.rolls)
        has_winner = not any(self.order[0] in tied for tied in self.tied)
        if first.chooses and len(present) > 1 and has_winner:
            turns.await_choice(fight)
        else:
            turns.open_play(fight)

    def unrolled(self, fight: Fight) -> list[Combatant]:
        if fight.begun and fight.phase is not Phase.ROLLING:
            return []
        present = _sides_up(fight)
        if len(present) == 1 and (fight.begun or len(fight.placed.sides) > 1):
            return []  # The last side standing has nobody to roll against.
        waiting = _first(fight).rollers(fight, present) - self.rolls.keys()
        return [c for c in fight.placed.up if c.side in waiting]

    def invites_rolls(self, fight: Fight) -> bool:
        is_open = fight.phase in (Phase.GATHERING, Phase.ROLLING)
        return is_open and _first(fight).has_die

    def roll(self, step: Step, request: RollRequest) -> None:
        fight = step.fight
        asked = self._sides_meant(step, request)
        waiting = {c.side for c in self.unrolled(fight)}
        sides = [side for side in asked if side in waiting]
        if asked and not sides and step.by_gm and request.named and request.result is not None:
            member = step.one_of(list(asked.values()), tr("Which side?"))
            self._correct(step, member.side, request.result)
            return
        if not sides:
            if rolled := [_who_rolled(fight, s, self.rolls[s]) for s in asked if s in self.rolls]:
                raise RolledForThem(sentences(*rolled))
            raise Refusal(tr("You have no side to roll for."))
        if len(sides) > 1 and request.result is not None:
            raise Choice(
                tr("Which side rolled that?"), {asked[side].id: side_title(side) for side in sides}
            )
        additions = additions_under(_in_force(fight))
        typed = [request.bonus] if request.bonus else []
        if typed and any(one.reads_bonuses for one in additions):
            _set_bonus(step, [c for c in request.combatants if c.side in sides], request)
            typed = []
        by = next((c.id for c in request.combatants if c.player == step.actor.id), None)
        for side in sides:
            if request.result is not None:
                self.rolls[side] = SideRoll(request.result, by=by)
                step.tell(
                    tr(
                        "{side} rolled {result} at the table.",
                        side=side_title(side),
                        result=request.result,
                    )
                )
                continue
            bonuses = [*typed, *(one.amount(fight, side) for one in additions)]
            self.rolls[side] = SideRoll.thrown(_die(fight), bonuses, step.dice)
            self.rolls[side].by = by
            step.show(tr("{side} rolled {result}.", side=side_title(side), result=self.rolls[side]))

    def _sides_meant(self, step: Step, request: RollRequest) -> dict[str, Combatant]:
        """The sides that this roll is for, each with one member to stand for it in a question."""
        fight, first = step.fight, _first(step.fight)
        if not first.has_die:
            raise Refusal(tr("There is nothing to roll: the house rules say who opens."))
        if first.anyone_rolls:
            rollers = first.rollers(fight, _sides_up(fight))
            return {c.side: c for c in fight.placed.up if c.side in rollers}
        asked = {c.side: c for c in request.combatants}
        if step.by_gm and not request.named:
            # A side with players on it is theirs to roll for, even if the GM has allies on it.
            played = {c.side for c in fight.placed.up if fight.is_played(c)}
            return {side: c for side, c in asked.items() if side not in played}
        return asked

    def _correct(self, step: Step, side: str, total: int) -> None:
        """Replace a side's roll with a total that the GM typed."""
        fight, was = step.fight, self.rolls.get(side)
        self.rolls[side] = SideRoll(total)
        if was is None:
            step.tell(tr("{side} now have {total}.", side=side_title(side), total=total))
        else:
            step.tell(
                tr(
                    "{side} now have {total}, in place of {was}.",
                    side=side_title(side),
                    total=total,
                    was=was.total,
                )
            )
        if not (fight.played or fight.placed.floor):
            self._forget_order(fight)
        elif not (first := _first(fight)).chooses:  # A choice that has been played on stands.
            rolled = first.order(step, self.order, self.rolls, _die(fight))
            self.order = rolled + [side for side in self.order if side not in rolled]
            self.tied = tied_sides(fight, self.order, self.rolls)

    def move(self, step: Step, combatant: Combatant, other: Combatant, *, after: bool) -> None:
        side, fight = combatant.side, step.fight
        if side == other.side:
            raise Refusal(tr("A side's own members go in any order they like."))
        if side not in self.order or other.side not in self.order:
            raise Refusal(tr("The sides have no order until they have rolled."))
        self.tied = [[one for one in tied if one != side] for tied in self.tied]
        self.order.remove(side)
        self.order.insert(self.order.index(other.side) + after, side)
        if not fight.placed.floor:
            turns.note_new_place(step)

    def offers(self, fight: Fight) -> list[Offer]:
        if fight.phase is Phase.CHOOSING and not fight.placed.floor:
            return [self._choice(fight, verb) for verb in (WE_FIRST, THEY_FIRST)]
        return super().offers(fight)

    def _choice(self, fight: Fight, verb: Verb) -> Offer:
        """The button with which the side that won chooses to go first, or last."""
        winner = self.order[0]
        side = side_title(winner)

        def choose(step: Step, _: Combatant) -> None:
            if verb is THEY_FIRST:
                self.order.append(self.order.pop(0))
            turns.open_play(step.fight)
            step.tell(
                tr("{side} chose to go first.", side=side)
                if verb is WE_FIRST
                else tr("{side} chose to go last.", side=side)
            )

        def objection(combatant: Combatant) -> str | None:
            if combatant.side == winner:
                return None
            return tr("{side} won, so it is their choice.", side=side)

        label = tr("{side} go first", side=side if verb is WE_FIRST else side_title(self.order[1]))
        return Offer(
            verb,
            fight.round,
            fight.placed.roster,
            choose,
            label=label,
            objection=objection,
            asks_who=False,
        )

    def called(self, fight: Fight) -> list[Combatant]:
        if fight.phase is Phase.CHOOSING and not fight.placed.floor:
            return [c for c in fight.placed.up if c.side == self.order[0]]
        return super().called(fight)

    def prompt(self, fight: Fight) -> Prompt:
        if fight.placed.floor or not fight.placed.up:
            return turn_prompt(fight)
        if fight.phase is Phase.CHOOSING:
            return Prompt(
                tr("{side} won the roll", side=side_title(self.order[0])),
                tr("Go first, or let the others commit?"),
            )
        if waiting := list(dict.fromkeys(c.side for c in self.unrolled(fight))):
            prompt, rules = _first(fight).roll_prompt(waiting, _die(fight)), _in_force(fight)
            added = (tr(one.rule.help[rules[one.rule.name]]) for one in additions_under(rules))
            return Prompt(prompt.title, sentences(prompt.detail, *added))
        if fight.phase in (Phase.GATHERING, Phase.ROLLING):
            if fight.awaits_monsters:
                ways_in = tr("Players: Join. GM: Add monsters.")
            elif self.invites_rolls(fight):
                ways_in = tr("Players: Join or Roll. GM: /init add.")
            else:
                ways_in = tr("Players: Join. GM: /init add.")
            return Prompt(tr("Waiting for a second side"), ways_in)
        return super().prompt(fight)

    def sections(self, fight: Fight) -> list[Section]:
        sections = by_side(fight, () if fight.placed.floor else self.due(fight), self.order)
        for section in sections:
            section.dice = str(self.rolls.get(section.side, ""))
            self.phases.annotate(fight, section.rows)
        return sections


def _set_bonus(step: Step, rollers: list[Combatant], request: RollRequest) -> None:
    """Keep a bonus that was typed with a roll as the roller's own, so that it counts only once."""
    for roller in rollers if request.named else [step.one_of(rollers, tr("Whose bonus is that?"))]:
        roller.bonus = request.bonus


def _in_force(fight: Fight) -> dict[str, str]:
    """The house rules of this round, without any change that waits for the next."""
    return {**fight.rules, **fight.outgoing_rules}


def _who_rolled(fight: Fight, side: str, roll: SideRoll) -> str:
    if roll.by is None or (roller := fight.find(roll.by)) is None:
        return tr("{side} already rolled {result}.", side=side_title(side), result=roll)
    return tr(
        "{name} already rolled {result} for {side}.",
        name=roller.name,
        result=roll,
        side=side_title(side),
    )


def _sides_up(fight: Fight) -> list[str]:
    return list(dict.fromkeys(c.side for c in fight.placed.up))


def _first(fight: Fight) -> First:
    return FIRSTS[FIRST.of(fight)]


def _die(fight: Fight) -> Die:
    return Die.parse(DIE.of(fight))
