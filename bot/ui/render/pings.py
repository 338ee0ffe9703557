"""The wording of a ping. It is a message of its own, because an edit never notifies."""

from collections.abc import Collection

from bot.engine.base.words import labelled, sentences, tr, tr_later
from bot.engine.model.fight import Fight, Phase, individuals_of
from bot.engine.views.calls import NO_COMBATANT, Call
from bot.engine.views.tags import described, news_for
from bot.ui.render.text import fit, width

_MAX_MESSAGE = 2000
MAX_MENTIONS = 75  # More would not fit in a message.
# For each thing that is wanted: a ping, a reminder and a warning.
_WANTED = {
    Phase.ROLLING: (
        tr_later("{mentions} your roll in round {round}."),
        tr_later("{mentions} a reminder: the table is waiting for your roll."),
        tr_later("{mentions} the table is waiting for your roll."),
    ),
    Phase.CHOOSING: (
        tr_later("{mentions} your choice in round {round}."),
        tr_later("{mentions} a reminder: the table is waiting for your choice."),
        tr_later("{mentions} the table is waiting for your choice."),
    ),
    Phase.DECLARING: (
        tr_later("{mentions} your declaration in round {round}."),
        tr_later("{mentions} a reminder: the table is waiting for your declaration."),
        tr_later("{mentions} the table is waiting for your declaration."),
    ),
    Phase.ACTING: (
        tr_later("{mentions} your turn in round {round}."),
        tr_later("{mentions} a reminder: the table is waiting for your turn."),
        tr_later("{mentions} the table is waiting for your turn."),
    ),
}
_GMS_MOVE = (
    tr_later("{mentions} your move in round {round}."),
    tr_later("{mentions} a reminder: the table is waiting for your move."),
    tr_later("{mentions} the table is waiting for your move."),
)
_WITHOUT_THEM = {
    Phase.ROLLING: tr_later("The bot rolls for idle players {time}."),
    Phase.CHOOSING: tr_later("The bot chooses for idle players {time}."),
}
_SKIPPED = tr_later("An idle player is skipped {time}.")


def ping_text(
    fight: Fight, calls: Collection[Call], *, reminder: bool, skip_at: float | None = None
) -> str:
    text = _call_text(calls, reminder, skip_at)
    called = {call.combatant for call in calls}
    # Only the board's own notes, as the whole channel reads a ping.
    notes = [
        labelled(one.name, ", ".join(theirs))
        for one in individuals_of(c for c in fight.roster if c.id in called)
        if (theirs := described(fight, one).notes)
    ]
    for line in filter(None, [_news(fight, called), "; ".join(notes)]):
        text += f"\n-# {fit(line, (_MAX_MESSAGE - width(text)) // 2)}"
    return text


def _news(fight: Fight, called: Collection[int]) -> str:
    """What has happened to those who are called since their last turn."""
    news = [
        labelled(tr("Since {name}'s last turn", name=one.name), sentences(*theirs))
        for one in fight.roster
        if one.id in called and (theirs := news_for(fight, one))
    ]
    return sentences(*news)


def _call_text(calls: Collection[Call], reminder: bool, skip_at: float | None) -> str:
    players = sorted({call.player for call in calls if call.player})
    mentions = " ".join(f"<@{player}>" for player in players[:MAX_MENTIONS])
    call = next(iter(calls))
    ping, nudge, warning = _GMS_MOVE if call.combatant == NO_COMBATANT else _WANTED[call.phase]
    if skip_at is not None:
        then = tr(_WITHOUT_THEM.get(call.phase, _SKIPPED), time=f"<t:{int(skip_at)}:R>")
        return sentences(tr(warning, mentions=mentions), then)
    if reminder:
        return tr(nudge, mentions=mentions)
    return tr(ping, mentions=mentions, round=call.round)
