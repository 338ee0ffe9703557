"""Save, on the warning that a caster may lose their concentration."""

from zlib import crc32

from bot.engine.base.words import tr, tr_later
from bot.engine.contract.offers import Offer, Tone, Verb
from bot.engine.contract.step import Step
from bot.engine.dice.formula import Formula
from bot.engine.features.attacks.d20_rolls import roll_check
from bot.engine.features.attacks.message import save_label
from bot.engine.features.attacks.stored import present
from bot.engine.features.notes import TO_SAVES, saves_owed, settle_save
from bot.engine.features.stats import save_named
from bot.engine.model.fight import Combatant, Fight

KEEP_SPELL = Verb(
    "keep-spell",
    tr_later("Saving throw"),
    Tone.MAIN,
    stale=tr_later("That save is already rolled, or is no longer owed."),
    question=tr_later("Who saves?"),
    begins=False,
)
_CONSTITUTION = "Con"


def _constitution(caster: Combatant) -> int | None:
    own = save_named(caster, _CONSTITUTION)
    return own.number if own and not own.is_target else None


def save_offers(fight: Fight) -> list[Offer]:
    """It is offered only to a caster whose stats have that save."""
    if not (stakes := saves_owed(fight)):
        return []
    able = {
        c.id for c in present(fight, (s.caster for s in stakes)) if _constitution(c) is not None
    }
    takers = [c for c in fight.roster if any(one.id in able for one in c.individuals)]
    return [Offer(KEEP_SPELL, crc32(repr(stakes).encode()), takers, _roll, label=save_label())]


def _roll(step: Step, taker: Combatant) -> None:
    """Every save that they owe, until one fails."""
    for caster in taker.individuals:
        bonus = _constitution(caster)
        while bonus is not None and (
            stake := next((one for one in saves_owed(step.fight) if one.caster == caster.id), None)
        ):
            check = roll_check(step, caster, Formula(bonus), TO_SAVES)
            is_kept = check.total >= (stake.secret_dc or stake.dc)
            roll = f"{check.total} ({check.working})" if check.working else check.total
            step.show(
                tr(
                    "{name} saves with {roll}, and keeps concentrating.",
                    name=caster.name,
                    roll=roll,
                )
                if is_kept
                else tr("{name} fails with {roll}.", name=caster.name, roll=roll)
            )
            settle_save(step, caster, stake, is_kept=is_kept)
