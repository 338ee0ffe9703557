"""`/init edit` and `/init set`. Corrections always work, so that no rule can trap a table."""

from typing import Any

from bot.engine.base.refusal import Refusal
from bot.engine.base.words import sentences, tr
from bot.engine.contract.step import Step
from bot.engine.contract.traits import AnyTrait, one_of
from bot.engine.model.actions import Edit, SetTrait
from bot.engine.model.fight import Combatant, Status, individuals_of
from bot.engine.model.wording import tr_about
from bot.engine.play.catalogue import every_trait, find_trait, personal_traits, without_effect
from bot.engine.play.encounter import Encounter
from bot.engine.play.roster import groups, hiding
from bot.engine.play.roster.edit_options import CHANGES
from bot.engine.play.roster.group_changes import form_group, leave_group, leaving_group_line
from bot.engine.play.roster.places import follow_sides, move

_OWNERS_OWN = {"name", "bonus", "status", "retainer", "stand_in", "no_stand_in"}
_PERSONAL = {"name", "status"}  # The options that change one member of a group, not all of it.


def set_trait(encounter: Encounter, step: Step, action: SetTrait) -> None:
    trait = find_trait(encounter.preset, action.trait)
    edit(encounter, step, Edit(who=action.who, traits={trait.key: action.value}))


def edit(encounter: Encounter, step: Step, action: Edit) -> None:
    targets = _targets(step, action)
    given = {name: value for name in CHANGES if (value := getattr(action, name)) is not None}
    traits = _read_traits(encounter, step, action)
    _require_allowed(step, action, targets, given)

    # Hide first and reveal last, so that the table is told nothing of a secret change.
    toggled = [c for c in targets if action.hidden is not None and c.hidden != action.hidden]
    if toggled and action.hidden:
        hiding.hide(encounter, step, toggled)
    if action.group is not None:
        (form_group if action.group else leave_group)(encounter, step, targets)
    sides = {c: c.side for c in step.fight.individuals}
    for some in ([c for c in targets if not c.hidden], [c for c in targets if c.hidden]):
        if some and (given or traits):
            _change(encounter, step, some, given, traits)
    groups.tidy(step.fight)
    follow_sides(encounter, step, sides)
    if toggled and not action.hidden:
        hiding.reveal(encounter, step, toggled)
    if action.after is not None or action.before is not None:
        move(encounter, step, targets, action)
    if not (step.report.events or step.report.secret_changes):
        raise Refusal(
            tr_about(targets, "{name} is already hidden.", "{name} are already hidden.")
            if action.hidden
            else tr_about(
                targets, "{name} is already in plain sight.", "{name} are already in plain sight."
            )
        )


def _require_allowed(
    step: Step, action: Edit, targets: list[Combatant], given: dict[str, Any]
) -> None:
    arranges = {action.hidden, action.group, action.after, action.before} != {None}
    if not (given or action.traits or arranges):
        raise Refusal(tr("Say what to change, like status:down or bonus:+2."))
    if arranges or not given.keys() <= _OWNERS_OWN:
        step.require_gm(
            tr("Only the GM can change that (you can change your name, bonus, status and traits).")
        )
    for combatant in targets:
        step.require_owner(combatant)
        if given.keys() & {"name", "stand_in"}:
            step.refuse_stand_in(
                combatant, tr("A stand-in cannot rename a character or hand it on.")
            )
    if action.name is not None and len(targets) > 1:
        raise Refusal(tr("A name is for one combatant. To rename a side, give a new side."))


def _targets(step: Step, action: Edit) -> list[Combatant]:
    targets = step.find.several(action.who, sides=True, unseen=action.hidden is False)
    if step.find.side(action.who) is not None:
        step.require_gm(tr("Only the GM can change a whole side."))
    if action.status is None:
        # A personal trait, such as a health level, can raise the fallen as healing does.
        is_for_the_living = not personal_traits().isdisjoint(action.traits)
    else:
        is_for_the_living = one_of(*Status).read(action.status, tr("Status")) == Status.AWAY
    return step.find_unfallen(action.who, sides=True) if is_for_the_living else targets


def _read_traits(encounter: Encounter, step: Step, action: Edit) -> dict[AnyTrait, object]:
    values = {}
    for key, typed in action.traits.items():
        trait = every_trait()[key]
        assert trait.values is not None
        if trait.gm_sets and trait not in encounter.system.players_may_set:
            step.require_gm(tr("Only the GM can set {key}.", key=key))
        values[trait] = trait.default if typed is None else trait.values.read(typed, key)
    return values


def _change(
    encounter: Encounter,
    step: Step,
    individuals: list[Combatant],
    given: dict[str, Any],
    traits: dict[AnyTrait, object],
) -> None:
    shared = given.keys() - _PERSONAL or not all(trait.personal for trait in traits)
    before = set(step.visible)
    takers = groups.set_apart(encounter, step, individuals) if shared else []
    were = {
        combatant: combatant.copy()
        for combatant in takers
        if not combatant.hidden and combatant.follows is None
    }
    for trait, value in traits.items():
        for combatant in individuals if trait.personal else takers:
            trait.put(combatant, value)
    changes = [
        CHANGES[name](encounter, individuals if name in _PERSONAL else takers, value)
        for name, value in given.items()
    ]
    for trait, value in traits.items():
        told = _trait_sentence(individuals, trait, value)
        if trait.secret:
            step.report.for_actor += [told, tr("The table is not told the value.")]
            told = tr_about(
                individuals,
                "{name} has had {key} changed.",
                "{name} have had {key} changed.",
                key=trait.key,
            )
        changes.append(told)
    if split_off := individuals_of(c for c in takers if c not in before):
        changes.append(leaving_group_line(split_off))
    keys = (trait.key for trait, value in traits.items() if value != trait.default)
    idle_bonus = "bonus" in given and not encounter.system.counts_bonus(step.fight)
    remark = without_effect(encounter.preset, keys, idle_bonus=idle_bonus)
    step.tell_of(individuals[0], sentences(*changes, remark))
    placing = [trait for trait in traits if trait.gives_place]
    for now, was in were.items():
        if now.bonus != was.bonus or any(t.of(now) != t.of(was) for t in placing):
            encounter.system.rescored(step, now, was)


def _trait_sentence(who: list[Combatant], trait: AnyTrait, value: object) -> str:
    if value == trait.default:
        return tr_about(
            who,
            "{name} is back to the default for {key}.",
            "{name} are back to the default for {key}.",
            key=trait.key,
        )
    return tr_about(
        who,
        "{name} now has {key} set to {value}.",
        "{name} now have {key} set to {value}.",
        key=trait.key,
        value=trait.spelt(value),
    )
