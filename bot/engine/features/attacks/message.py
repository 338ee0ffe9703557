"""A volley in words, as the table reads it, and the buttons under it."""

from collections.abc import Sequence

from bot.engine.base.refusal import Refusal
from bot.engine.base.words import labelled, sentences, tr, tr_as, tr_later
from bot.engine.contract.posts import Post, PostButton, PostLine
from bot.engine.contract.step import Step
from bot.engine.features.attack_rules import Result
from bot.engine.features.attacks.stored import Blow, Volley, among_the_standing, standing_in
from bot.engine.features.hit_points import damage_text
from bot.engine.model.events import EventKind
from bot.engine.model.fight import Fight

# The keys of the buttons. Posted messages keep them, so they never change.
SAVE, SOAK_IT, LANDS, FAILS, AMEND = ANSWERS = "save", "soak", "lands", "fails", "amend"
REPEAT = "repeat-attack"
_MOST_QUESTIONS = 4  # More of them get their buttons as these are answered.
_MOST_ON_THE_BOARD = 3  # Of more blows than this, the board's last line has only the heading.

_HITS = {
    Result.MISS: tr_later("{roll} misses {name}."),
    Result.HIT: tr_later("{roll} hits {name}."),
    Result.CRITICAL: tr_later("{roll} is a critical hit on {name}."),
    Result.UNDECIDED: tr_later("Does {roll} hit {name}?"),
}
_SAVES = {
    Result.AVOIDED: tr_later("{name} avoids it with {roll}."),
    Result.SAVED: tr_later("{name} saves with {roll}."),
    Result.FAILED: tr_later("{name} fails with {roll}."),
    Result.FAILED_BADLY: tr_later("{name} fails badly with {roll}."),
    Result.UNDECIDED: tr_later("Does {name} save with {roll}?"),
    Result.OWED: tr_later("{name} has yet to save."),
}
_WITHOUT_A_ROLL = {
    Result.MISS: tr_later("It misses {name}."),
    Result.HIT: tr_later("It hits {name}."),
    Result.CRITICAL: tr_later("It is a critical hit on {name}."),
    Result.OWED: tr_later("It hits {name}, who has yet to soak."),
}


def save_label() -> str:
    # Translators: A button that rolls a saving throw. At most 22 characters.
    return tr_as("roll", "Save")


def blow_text(volley: Volley, blow: Blow) -> str:
    attack = volley.attacks[blow.attack]
    effect = sentences(blow.effect, blow.note)
    if attack.save or blow.roll or attack.damage:
        messages = _SAVES if attack.save else _HITS if blow.roll else _WITHOUT_A_ROLL
        said = tr(messages[blow.result], roll=blow.roll, name=blow.at)
        halved = tr("Halved.") if blow.is_halved else ""
        text = sentences(said, halved, effect, "✏️" if blow.is_changed else "")
    else:
        text = labelled(blow.at, effect) if effect else blow.at
    whose = [blow.by] * (len(volley.plan.attackers) > 1) + [attack.name] * (len(volley.attacks) > 1)
    return labelled(" · ".join(whose), text) if whose else text


def post_of(fight: Fight, volley: Volley, *, is_new: bool = False) -> Post:
    lines = [PostLine(remark) for remark in volley.remarks if not volley.blows]
    targets = [blow.target for blow in volley.blows]
    for blow in sorted(volley.blows, key=lambda one: targets.index(one.target)):
        between = "\n" if volley.attacks[blow.attack].pool else " · "
        lines.append(PostLine(blow_text(volley, blow), between.join(filter(None, blow.working))))
    if volley.blows and (opening := sentences(*_save_called(fight, volley), *volley.remarks)):
        lines.insert(0, PostLine(opening, volley.shared_dice))
    return Post(fight.id, volley.id, volley.heading, lines, _buttons(fight, volley), is_new)


def _save_called(fight: Fight, volley: Volley) -> list[str]:
    """The save and the damage. A monster's DC is told only if the table has to judge by it."""
    if len(volley.attacks) > 1 or (save := volley.attacks[0].save) is None:
        return []
    is_asked = any(blow.result is Result.UNDECIDED for blow in volley.blows)
    if save.dc and (volley.is_a_players or is_asked):
        called = tr("{save} save, DC {number}.", save=save.name, number=save.dc)
    else:
        called = tr("{save} save.", save=save.name)
    damage = volley.blows[0].damage if len(volley.plan.attackers) == 1 else None
    return [called, damage_text(damage) if damage else ""]


def _buttons(fight: Fight, volley: Volley) -> list[list[PostButton]]:
    undecided = [n for n, blow in enumerate(volley.blows) if blow.result is Result.UNDECIDED]
    rows = []
    for place in undecided[:_MOST_QUESTIONS]:
        blow = volley.blows[place]
        if volley.attacks[blow.attack].save:
            labels = {FAILS: tr("Saved"), LANDS: tr("Failed")}
        else:
            labels = {LANDS: tr("Hit"), FAILS: tr("Miss")}
        row = [PostButton(verb, label, place, is_main=True) for verb, label in labels.items()]
        if len(volley.blows) > 1:
            row[0] = row[0]._replace(label=labelled(f"{blow.at} ({blow.roll})", row[0].label))
        rows.append(row)

    owed = {bool(volley.attacks[b.attack].pool) for b in volley.blows if b.result is Result.OWED}
    last = [
        PostButton(*(SOAK_IT, tr("Soak")) if is_soak else (SAVE, save_label()), is_main=True)
        for is_soak in sorted(owed)
    ]
    if can_repeat(volley) and among_the_standing(standing_in(fight), volley.plan):
        last.append(PostButton(REPEAT, tr("Again")))
    if volley.footings:
        last.append(PostButton(AMEND, tr("Change…")))
    return [*rows, last] if last else rows


def can_repeat(volley: Volley) -> bool:
    """One tap may deal the same damage again, but it never spends a counter."""
    attacks = volley.attacks
    return any(one.damage for one in attacks) and not any(one.uses for one in attacks)


def tell_of(step: Step, volley: Volley, blows: Sequence[Blow], *, is_new: bool = False) -> None:
    """Log these of the volley's blows, and have its message posted or redrawn."""
    is_new = is_new or (volley.id in step.report.posts and step.report.posts[volley.id].is_new)
    step.report.posts[volley.id] = post_of(step.fight, volley, is_new=is_new)
    texts = [blow_text(volley, blow) for blow in blows] or volley.remarks
    is_long = len(blows) > _MOST_ON_THE_BOARD
    has_labels = len(volley.plan.attackers) > 1 or len(volley.attacks) > 1
    if is_long or has_labels:
        step.show(f"{volley.heading}.")
    else:
        texts = [labelled(volley.heading, texts[0]), *texts[1:]]
    for text in texts:
        step.tell(text, EventKind.NOTICE if is_long else EventKind.CHANCE)


def too_late() -> Refusal:
    """For a press under a message whose blows can no longer be answered or changed."""
    return Refusal(
        tr("That attack is settled or undone, or its target has changed. /init hp still works.")
    )
