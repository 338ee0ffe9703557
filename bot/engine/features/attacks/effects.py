"""Giving a blow its effect on the target, and taking that back when the blow is changed."""

from msgspec.structs import replace

from bot.engine.base.text import fold
from bot.engine.base.words import labelled, sentences, tr
from bot.engine.contract.step import Hurt, Step
from bot.engine.features.attack_rules import WAYS, Result
from bot.engine.features.attacks.damage_rolls import damage_dealt, roll_damage
from bot.engine.features.attacks.pool_rolls import wounds_dealt
from bot.engine.features.attacks.stored import (
    NEWS,
    Blow,
    Footing,
    News,
    Volley,
    attacker_of,
    present,
)
from bot.engine.features.hit_points import condition_of, cure, is_open, put_back, strike
from bot.engine.features.notes import (
    NOTES,
    Note,
    focus_of,
    forget_saves_since,
    lay_note,
    lift_note,
    may_go_on_with,
    put_spell_back,
)
from bot.engine.features.stats import ARMOR
from bot.engine.model.fight import Combatant, Fight, Status

_MOST_NEWS = 6  # For one character.


def land(step: Step, volley: Volley, place: int) -> None:
    """Apply the blow at this place in the volley, unless it is still open."""
    blow = volley.blows[place]
    if blow.is_open or not (targets := present(step.fight, [blow.target])):
        return
    [target], attack = targets, volley.attacks[blow.attack]
    if attack.heal is not None:
        blow.effect = cure(step, target, sum(roll_damage(step, volley, blow).values()))
    else:
        now, footing = condition_of(step, target), volley.footings.get(target.id)
        if footing is None or footing.after != now:
            footing = Footing(now, now, focus_of(step.fight, target))
        _hurt(step, volley, blow, target, is_recount=False)
        if attack.damage or attack.to_hit or attack.save:
            after, blows = condition_of(step, target), (*footing.blows, place)
            volley.footings[target.id] = replace(footing, after=after, blows=blows)
    if blow.lands:
        _lay_note(step, volley, blow, target)
    _note_news(step.fight, volley, target)


def change_blow(step: Step, volley: Volley, place: int, result: Result, *, is_halved: bool) -> None:
    """Give a settled blow another result. All of the volley's blows on its target count anew."""
    blow = volley.blows[place]
    [target], footing = present(step.fight, [blow.target]), volley.footings[blow.target]
    theirs = [volley.blows[other] for other in footing.blows]
    had_hurt = any(one.has_hurt for one in theirs)
    had_fallen = target.status is Status.DOWN or step.is_beaten(target)
    blow.result, blow.is_halved, blow.is_changed = result, is_halved, True

    put_back(step, target, footing.before)
    owed_save = forget_saves_since(step.fight, target, footing.focus)
    if had_fallen:
        put_spell_back(step, target, footing.focus)
    for one in theirs:
        _hurt(step, volley, one, target, is_recount=had_hurt and not (had_fallen or owed_save))
    if had_hurt and not any(one.has_hurt for one in theirs):
        put_spell_back(step, target, footing.focus)
    volley.footings[target.id] = replace(footing, after=condition_of(step, target))

    if not blow.lands:
        if blow.has_new_note:
            lift_note(target, volley.attacks[blow.attack].note)
            for other in (one for one in theirs if one.attack == blow.attack):
                other.note = ""
        blow.has_new_note, blow.note = False, ""
    for one in theirs:  # A monster that they had felled was given no note.
        if one.lands and not one.note:
            _lay_note(step, volley, one, target)
    _note_news(step.fight, volley, target)


def _hurt(step: Step, volley: Volley, blow: Blow, target: Combatant, *, is_recount: bool) -> None:
    attack, way = volley.attacks[blow.attack], WAYS[volley.way]
    deal = wounds_dealt if attack.pool else damage_dealt
    blow.effect, blow.has_hurt = "", False
    if (amounts := deal(step, volley, blow, target)) is None:
        blow.result = Result.OWED
    elif amounts and way.keeps_highest and not attack.save and _is_outdone(step, volley, blow):
        blow.effect = tr("Only the highest counts.")
    elif amounts:
        hurt = Hurt(0, True, is_critical=blow.result is Result.CRITICAL, is_from_attack=True)
        before, hurt = condition_of(step, target), hurt._replace(is_recount=is_recount)
        armor = 0 if way.rolls_to_hit or attack.pool else ARMOR.of(target) or 0
        blow.effect, past = strike(
            step, target, amounts, hurt, is_magical=attack.magical, armor=armor
        )
        blow.has_hurt = before != condition_of(step, target)
        if past and way.keeps_highest:
            said = tr("{count} past 0 for {name}.", count=past, name=target.name)
            if is_open(step.fight, target):
                blow.effect = sentences(blow.effect, said)
            else:
                step.report.for_gms.append(said)


def _is_outdone(step: Step, volley: Volley, blow: Blow) -> bool:
    rivals = [one for one in volley.blows if one.target == blow.target and one.lands]
    return max(rivals, key=lambda one: sum(roll_damage(step, volley, one).values())) is not blow


def _lay_note(step: Step, volley: Volley, blow: Blow, target: Combatant) -> None:
    attack, fight = volley.attacks[blow.attack], step.fight
    if not attack.note or (target.status is Status.DOWN and target.player is None):
        return
    attacker = attacker_of(fight, blow)
    if attack.concentration and not (attacker and may_go_on_with(step, attacker, attack.note)):
        return
    note = Note(
        attack.note,
        attack.rounds and volley.round + attack.rounds,
        by=attacker.id if attacker and attacker.player is not None else None,
        caster=blow.attacker if attack.concentration else None,
    )
    is_new = all(fold(one.text) != fold(note.text) for one in NOTES.of(target))
    if lay_note(step, target, note):
        blow.has_new_note, blow.note = is_new, f"{note.text.rstrip('.')}."
    else:
        blow.note = tr("There is no room for another note.")


def _note_news(fight: Fight, volley: Volley, target: Combatant) -> None:
    if target.player is None or target.id in volley.plan.attackers:
        return
    settled = [one for one in volley.blows if one.target == target.id and not one.is_open]
    effects = [sentences(one.effect, one.note) for one in settled if one.effect or one.note]
    text = labelled(volley.heading, sentences(*effects) or tr("No damage."))
    add_news(fight, News(target.id, volley.id, text))


def add_news(fight: Fight, news: News) -> None:
    """Tell a character of something at their next ping, in place of what its volley last said."""
    others = [one for one in NEWS.of(fight) if one.target != news.target]
    theirs = [one for one in NEWS.of(fight) if one.target == news.target]
    theirs = [one for one in theirs if not news.volley or one.volley != news.volley]
    NEWS.put(fight, (*others, *[*theirs, news][-_MOST_NEWS:]))
