"""`/character`: showing and changing a combatant's stats."""

from itertools import islice

from msgspec.structs import replace

from bot.engine.base.names import split_number
from bot.engine.base.refusal import Refusal
from bot.engine.base.text import require_short, tidy
from bot.engine.base.words import tr, tr_later
from bot.engine.contract.lookup import Unknown
from bot.engine.contract.offers import Verb
from bot.engine.contract.questions import LONGEST_PARAGRAPH, MAX_OPTIONS, Choice, Field, Form
from bot.engine.contract.step import Step
from bot.engine.features.attack_rules import Pools, way_of
from bot.engine.features.stats.changes import give_stats, require_usable
from bot.engine.features.stats.grammar import (
    BONUS_KEY,
    FIRST_LINE,
    LONGEST_STAT,
    Stats,
    lines_of,
    read_stats,
)
from bot.engine.features.stats.showing import stat_lines
from bot.engine.features.stats.words import UnreadLine
from bot.engine.model.actions import Edit, Join, Press
from bot.engine.model.fight import Combatant, individuals_of
from bot.engine.model.wording import name_of, names_of

CHARACTER = Verb("character", tr_later("Character"), seldom=True)
_NAME, _STATS = "character-name", "stats"


class SetStats(Press, frozen=True, kw_only=True):
    """With no `stats`, a form shows them."""

    between_fights = True
    founds_party = True

    verb: str = CHARACTER.key
    stats: str | None = None
    shown: str | None = None  # What the form held as it opened. Only what differs from it counts.

    @property
    def may_take_long(self) -> bool:
        return self.answers is not None or len(self.stats or "") > LONGEST_STAT


def set_stats(step: Step, action: SetStats) -> None:
    whom = _whose(step, action)
    for combatant in whom:
        step.require_owner(combatant)
    if action.stats is None:
        name, stats = _from_form(step, action, whom)
    elif stats := read_stats(action.stats):
        name = None if whom or not isinstance(action.who, str) else action.who
    else:
        raise UnreadLine(action.stats, FIRST_LINE)

    bonus = str(stats.pop(BONUS_KEY) or 0) if BONUS_KEY in stats else None
    if not whom:
        step.perform(Join(name=name, bonus=bonus))
        whom = _own(step)[:1]
    elif name or bonus:
        step.perform(Edit(who=tuple(one.id for one in whom), name=name, bonus=bonus))
    elif not stats:
        raise Refusal(tr("Nothing has changed."))
    if stats:
        for combatant in whom:
            give_stats(step, combatant, stats)
            require_usable(step, combatant, stats)
        _tell(step, whom)


def _own(step: Step) -> list[Combatant]:
    return [one for one in step.fight.individuals if one.player == step.actor.id]


def _whose(step: Step, action: SetStats) -> list[Combatant]:
    """The combatants whose stats are meant. Empty for a player who is to get a character."""
    own = _own(step)
    if action.who is not None:
        try:
            return step.find.several(action.who, kinds=True, unseen=True)
        except Unknown:
            if own or step.by_gm:
                raise
            return []
    if not step.by_gm:
        return [step.one_of(own, tr("For which character?"))] if own else []
    if not (everyone := individuals_of(step.visible)):
        return []
    kinds: dict[tuple[str, int | None], list[Combatant]] = {}
    for one in everyone:
        kinds.setdefault((split_number(one.name)[0], one.player and one.id), []).append(one)
    options = {str(some[0].id): some for some in kinds.values()}
    if (picked := step.choices.get("kind")) in options:
        return options[picked]
    if len(options) == 1:
        return everyone
    labels = {first: names_of(some) for first, some in islice(options.items(), 4 * MAX_OPTIONS)}
    raise Choice(tr("Whose stats?"), labels, "kind")


def _from_form(step: Step, action: SetStats, whom: list[Combatant]) -> tuple[str | None, Stats]:
    """The new name if there is one, and the stats that were edited."""
    if step.answers is None or action.shown is None:
        raise _form(step, action, whom)
    typed = step.answers.get(_STATS, "")
    require_short(typed, LONGEST_PARAGRAPH, tr("Stats"))
    shown_name, _, shown = action.shown.partition("\n")
    untouched = lines_of(shown)
    was, now = read_stats(shown, untouched), read_stats(typed, untouched)
    edited = {key: now.get(key) for key in was | now if was.get(key) != now.get(key)}
    name = tidy(step.answers.get(_NAME, ""))
    return (name if name and (name != shown_name or not whom) else None), edited


def _form(step: Step, action: SetStats, whom: list[Combatant]) -> Form:
    typed_name = action.who if isinstance(action.who, str) else name_of(step.actor)
    name, text = whom[0].name if whom else typed_name, ""
    for line in stat_lines(step, whom[0]) if whom else ():
        if len(text) + len(line) < LONGEST_PARAGRAPH:  # A line that is left out stays as it is.
            text += f"{line}\n"

    is_pools = isinstance(way_of(step.fight), Pools)
    example = (
        tr("+5\nvampire, dodge 5, soak 3\nWillpower 6/6\nMachete: pool 7, 5 lethal")
        if is_pools
        else tr("+2 hp 27 AC 12\nsaves Dex +2, Con +1\nLongsword: +7, 1d8+4 slashing")
    )
    hint = tr("One a line, like: {shape}", shape=example.rpartition("\n")[2])
    fields = [Field(_STATS, tr("Stats"), hint, text.strip(), False, example=example, lines=True)]
    if len(whom) <= 1:
        fields.insert(0, Field(_NAME, tr("Name"), default=name, required=False))
    form = Form(names_of(whom) or tr("Your character"), fields)
    # A refused form comes back with what was typed, and is still compared with what it first held.
    form.action = replace(action, answers=None, shown=action.shown or f"{name}\n{text}")
    return form


def _tell(step: Step, whom: list[Combatant]) -> None:
    step.tell_apart(whom, lambda some: tr("New stats for {names}.", names=names_of(some)))
    now = "; ".join(stat_lines(step, whom[0]))
    step.report.for_receipt.append(tr("Now: {stats}", stats=now) if now else "")
