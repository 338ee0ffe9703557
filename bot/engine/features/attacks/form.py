"""The Attack form: which attack, at whom, by how many, and how."""

from collections.abc import Iterable, Sequence
from itertools import islice

from msgspec.structs import replace

from bot.engine.base.names import split_number
from bot.engine.base.refusal import Refusal
from bot.engine.base.text import parse_number, quote, tidy
from bot.engine.base.words import labelled, tr, tr_as
from bot.engine.contract.picking import picked, some_of, whom_fields, whom_picked
from bot.engine.contract.questions import MAX_OPTIONS, Field
from bot.engine.contract.step import Step
from bot.engine.contract.traits import one_of
from bot.engine.dice.grammar import MAX_LENGTH
from bot.engine.dice.pools import DIFFICULTIES, EASIEST, HARDEST
from bot.engine.dice.terms import Edge
from bot.engine.features.attack_rules import Pools, Way
from bot.engine.features.attacks.stored import Latest, Plan, latest_of, present
from bot.engine.features.hit_points import Damage, read_damage, shown_in
from bot.engine.features.stats import Attack, attacks_of, what_it_does
from bot.engine.model.fight import Combatant, Fight, Role, Status
from bot.engine.model.wording import names_of

_ATTACK, _TARGETS, _ATTACKERS = "attack", "whom", "attackers"
_MOST_DICE = 10


def of_its_kind(fight: Fight, combatant: Combatant) -> list[Combatant]:
    """A monster and those like it, such as every Goblin. A player's character is alone."""
    if combatant.player is not None or combatant.hidden:
        return [combatant]
    kind = split_number(combatant.name)[0]
    return [c for c in fight.individuals if c.player is None and split_number(c.name)[0] == kind]


def with_company(fight: Fight, combatant: Combatant) -> list[Combatant]:
    """A character and their retainers, who share a turn and so share one form."""
    leader = combatant.follows if combatant.role is Role.RETAINER else combatant.id
    company = [
        one
        for one in fight.up
        if one.id == leader or (one.follows == leader and one.role is Role.RETAINER)
    ]
    return company if leader and combatant in company else [combatant]


def read_edge(typed: str | None) -> Edge:
    if not typed:
        return ""
    how = one_of("advantage", "disadvantage").read(typed, "how")
    return "adv" if how == "advantage" else "dis"


def read_added(typed: str | None) -> tuple[Damage, ...]:
    if not typed or not typed.strip():
        return ()
    if len(typed) > MAX_LENGTH or (more := read_damage(tidy(typed).lstrip("+ "))) is None:
        raise Refusal(
            tr("{typed} is not damage. Write it like 2d6, or 2d8 radiant.", typed=quote(typed))
        )
    return more


def ask_for_plan(step: Step, way: Way, attackers: list[Combatant], asked: Plan) -> Plan:
    """`asked` holds whatever a command has said already, which the form opens with."""
    fight, first = step.fight, attackers[0]
    is_pools = isinstance(way, Pools)
    alike = [one for one in of_its_kind(fight, first) if one.status is Status.UP]
    latest = next(filter(None, (latest_of(fight, one) for one in (*attackers, *alike))), None)
    usual = asked.attack or (latest.plan.attack if latest else "")
    own = [one for one in attacks_of(first) if fits(way, one)] or attacks_of(first)
    names = {one.name: _attack_label(one) for one in own}
    # No attack's own name has a colon.
    others = {
        f"{other.id}:{one.name}": labelled(other.name, _attack_label(one))
        for other in with_company(fight, first)
        for one in attacks_of(other)
        if other is not first
    }
    names = dict(islice((names | others).items(), MAX_OPTIONS))

    fields = [
        Field(
            _ATTACK, tr("Attack"), default=usual if usual in names else own[0].name, options=names
        ),
        _targets_field(step, first, latest.plan.targets if latest else (), attacks_of(first)),
    ]
    if len(alike) > 1 and not is_pools:
        fields.append(_attackers_field(step, alike, attackers, latest))
    fields += _pool_fields() if is_pools else _d20_fields(way, asked)
    answers = step.ask(labelled(tr("Attack"), names_of(attackers)), fields)

    other, _, name = answers.get(_ATTACK, "").rpartition(":")
    chosen = int(other) if answers.get(_ATTACK) in others else picked(answers, _ATTACKERS)
    plan = Plan(
        name,
        tuple(one.id for one in (step.find_unfallen(chosen) if chosen else attackers)),
        tuple(one.id for one in whom_picked(step, answers, or_none=True)),
    )
    if not is_pools:
        return replace(plan, edge=read_edge(answers.get("how")), add=read_added(answers.get("add")))
    how, difficulty = answers.get("how", "").split(","), answers.get("difficulty")
    return replace(
        plan,
        difficulty=parse_number(difficulty, EASIEST, HARDEST, tr("Difficulty"))
        if difficulty
        else None,
        dice=parse_number(answers.get("dice") or "0", -_MOST_DICE, _MOST_DICE, tr("More dice")),
        willpower="spend" in how,
        specialty="specialty" in how,
    )


def _attack_label(attack: Attack) -> str:
    times = f" ×{attack.times}" if attack.times > 1 else ""
    return f"{attack.name}{times} · {what_it_does(attack)}"


def fits(way: Way, attack: Attack) -> bool:
    """Whether it is written for this game. A character keeps the attacks of every game."""
    return not (attack.to_hit or attack.save) if isinstance(way, Pools) else not attack.pool


def _targets_field(
    step: Step, attacker: Combatant, last: Sequence[int], attacks: Iterable[Attack]
) -> Field:
    """Foes come first. The last targets are chosen if they are still up, as is an only foe."""
    fight = step.fight
    standing = [one for one in fight.individuals if one.player or one.status is Status.UP]
    standing.sort(key=lambda one: (one.side == attacker.side, one.status is not Status.UP))
    up = [one for one in standing if one.status is Status.UP]
    foes = [one for one in up if one.side != attacker.side]
    usual = [one for one in present(fight, last) if one in up] or foes[: len(foes) == 1]
    [field] = whom_fields(shown_in(fight), 1, standing)
    return _with_chosen(field, tr("At whom"), usual, required=not any(one.roll for one in attacks))


def _attackers_field(
    step: Step, alike: list[Combatant], attackers: list[Combatant], latest: Latest | None
) -> Field:
    """Where a side acts as it likes, those who attacked together last time are chosen again."""
    together = present(step.fight, latest.plan.attackers if latest else ())
    is_a_crowd = len(together) > 1 and step.fight.acting is None
    usual = [one for one in together if one in alike] if is_a_crowd else attackers
    [field] = some_of(whom_fields(lambda _: "", 1, alike), _ATTACKERS, tr("Who attacks"))
    return _with_chosen(field, field.label, usual or attackers, required=False)


def _with_chosen(field: Field, label: str, chosen: list[Combatant], *, required: bool) -> Field:
    typed = ", ".join(one.name for one in chosen)
    default = ",".join(str(one.id) for one in chosen) if field.options else typed
    return replace(field, label=label, default=default, required=required)


def _d20_fields(way: Way, asked: Plan) -> list[Field]:
    edges = {"advantage": tr_as("roll", "Advantage"), "disadvantage": tr("Disadvantage")}
    edge = next((word for word in edges if asked.edge and word.startswith(asked.edge)), None)
    how = Field("how", tr("How"), default=edge, required=False, options=edges)
    more = " + ".join(map(str, asked.add))
    add = Field("add", tr("More damage"), tr("Such as 2d6 for a sneak attack"), more, False)
    return [how, add] if way.rolls_to_hit else [add]


def _pool_fields() -> list[Field]:
    difficulties = {str(number): str(number) for number in DIFFICULTIES}
    dice = {f"{number:+}": f"{number:+}" for number in range(-5, 6) if number}
    how = {"spend": tr("Spend a Willpower point"), "specialty": tr("Specialty")}
    return [
        Field("difficulty", tr("Difficulty"), tr("If not the usual"), None, False, difficulties),
        Field("dice", tr("More dice"), required=False, options=dice),
        Field("how", tr("How"), required=False, options=how, several=True),
    ]
