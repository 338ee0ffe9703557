"""The Note button's form, in which a common note takes no typing."""

from msgspec.structs import replace

from bot.engine.base.refusal import Refusal
from bot.engine.base.text import fold
from bot.engine.base.words import tr, tr_count, tr_later
from bot.engine.contract.picking import whom_fields, whom_picked
from bot.engine.contract.questions import MAX_OPTIONS, Field
from bot.engine.contract.step import Step
from bot.engine.features.notes.command import SetNote
from bot.engine.features.notes.stored import NOTES, USED, Edge
from bot.engine.model.fight import Combatant, Status, individuals_of

_COMMON = (
    tr_later("Prone"),
    tr_later("Stunned"),
    tr_later("Poisoned"),
    tr_later("Frightened"),
    tr_later("Grappled"),
    tr_later("Restrained"),
    tr_later("Blinded"),
    tr_later("Charmed"),
    tr_later("Invisible"),
    tr_later("Paralyzed"),
    tr_later("Incapacitated"),
    tr_later("Unconscious"),
    tr_later("Burning"),
    tr_later("Shaken"),
)
_LONGEST_OFFERED = 50
_OFF, _SECRET, _ROUNDS = "off", "secret", "rounds"


def filled_in(step: Step) -> tuple[list[Combatant], list[SetNote]]:
    used = [text for text in USED.of(step.fight) if len(text) <= _LONGEST_OFFERED]
    common = [text for text in map(tr, _COMMON) if fold(text) not in map(fold, used)]
    texts = used[: MAX_OPTIONS - len(common)] + common
    casters = _casters(step)
    whose = Field("concentration", tr("Who concentrates on it"), required=False, options=casters)
    otherwise = tr("Otherwise, until it is taken off")
    fields = [
        *whom_fields(_notes_on, 1 if casters else 2, step.visible),
        Field("note", tr("Note"), required=False, options={text: text for text in texts}),
        Field("text", tr("Or your own words"), required=False),
        Field("lasts", tr("For how long"), otherwise, required=False, options=_ways(step)),
    ]
    answers = step.ask(tr("Note"), [*fields, whose] if casters else fields)
    bearers = whom_picked(step, answers)
    given = [text for key in ("note", "text") if (text := answers.get(key, "").strip())]
    way, _, number = answers.get("lasts", "").partition(":")
    caster = answers.get("concentration")
    action = SetNote(secret=way == _SECRET, concentration=int(caster) if caster else None)
    if caster and len(given) > 1:
        raise Refusal(tr("Concentration is for one note. Pick one or type one, not both."))
    if not given and way != _OFF:
        raise Refusal(tr("Pick a note, or type one."))
    if way == _OFF:
        action = replace(action, remove=bool(given))
    elif way == _ROUNDS:
        action = replace(action, rounds=int(number))
    elif way in list(Edge):
        action = replace(action, until=way, of=int(number) if number else None)
    return bearers, [replace(action, text=text) for text in given or [""]]


def _notes_on(bearer: Combatant) -> str:
    return ", ".join(note.text for note in NOTES.of(bearer))


def _likeliest(step: Step) -> list[Combatant]:
    """The combatants whom the actor controls, with those whose turn it is first."""
    called = step.called(step.fight)
    own = filter(step.controls, step.fight.up)
    return sorted(own, key=lambda c: (c not in called, c.player is None))


def _casters(step: Step) -> dict[str, str]:
    own = individuals_of(_likeliest(step))
    return {str(c.id): c.name for c in own[:MAX_OPTIONS] if c.status is Status.UP}


def _ways(step: Step) -> dict[str, str]:
    ways = {
        _OFF: tr("Take it off"),
        str(Edge.END): tr("Until their next turn ends"),
        str(Edge.START): tr("Until their next turn starts"),
    }
    rounds = {f"{_ROUNDS}:1": tr("This round")} | {
        f"{_ROUNDS}:{n}": tr_count("{count} round", "{count} rounds", n) for n in (2, 3, 10)
    }
    secret = {_SECRET: tr("For my eyes only")} if step.by_gm else {}
    room = (MAX_OPTIONS - len(ways) - len(rounds) - len(secret)) // len(Edge)
    for c in _likeliest(step)[:room]:
        ways[f"{Edge.END}:{c.id}"] = tr("Until {name}'s next turn ends", name=c.name)
        ways[f"{Edge.START}:{c.id}"] = tr("Until {name}'s next turn starts", name=c.name)
    return ways | rounds | secret
