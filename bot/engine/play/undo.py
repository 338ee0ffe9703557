"""Undo restores a snapshot of the fight, and takes back what that one step wrote to the party."""

from collections.abc import Sequence

from msgspec.structs import replace

from bot.engine.base.names import listing
from bot.engine.base.refusal import Refusal
from bot.engine.base.words import sentences, tr
from bot.engine.contract.offers import UNDO
from bot.engine.contract.posts import Post
from bot.engine.contract.scopes import undo_scope
from bot.engine.contract.step import BOT
from bot.engine.dice.cup import Dice
from bot.engine.features import FEATURES
from bot.engine.model.actions import Actor, Undo
from bot.engine.model.events import Event
from bot.engine.model.fight import Fight
from bot.engine.model.party import NO_PARTY, Party, PartyStep
from bot.engine.play.encounter import Encounter, copy
from bot.engine.play.outcome import UNDO_DEPTH, Outcome, Past
from bot.engine.play.party.news import has_other_fallen, take_up, take_up_in_secret
from bot.engine.play.party.party_changes import write
from bot.engine.play.party.shared_settings import after_deletion, following, in_step
from bot.engine.play.party.step_changes import change_between
from bot.engine.play.roster import groups, hiding
from bot.engine.play.turns import progress
from bot.engine.play.turns.reasons import require_same_fight


def undo(
    encounter: Encounter,
    past: Past | None,
    action: Undo,
    actor: Actor,
    dice: Dice,
    party: Party = NO_PARTY,
) -> Outcome:
    """Undo the step `past`: the newest for the fight's GM, the newest public one for others."""
    encounter, party = after_deletion(encounter, party)
    encounter = following(encounter, party)
    require_same_fight(encounter, action.scope)
    if encounter.link.steps_since:
        return _undo_party_step(encounter, party, action, actor)
    past = _require_undoable(encounter, party, past, action, actor)
    before, _ = after_deletion(past.before, party)
    link = encounter.link
    change = link.wrote_in_secret if past.secret else link.wrote
    # Older releases did not store what a step wrote, so it is worked out.
    change = change or change_between(before, encounter, party)
    now, _, left = write(party, change.backwards(), actor)

    draft = following(_restored(encounter, copy(before), past, actor), now)
    step, told = draft.step(BOT, dice, now), _undone(past.account, left)
    draft.relink(revision=-1)
    take_up_in_secret(draft, now)
    if not past.secret:
        take_up(draft, step)
        groups.tidy(draft.fight)
        if draft.is_on and has_other_fallen(before, draft):
            progress.settle(draft, step)
        draft.fight.last = told
    hiding.update_hidden(draft)
    now = in_step(draft, party, step.party, is_taken_up=False)
    return Outcome(
        draft,
        now,
        told.text,
        public=not past.secret,
        is_undo=True,
        private=past.secret,
        posts=_posts_changed(encounter.fight, draft.fight),
    )


def _posts_changed(was: Fight, now: Fight) -> list[Post]:
    """The posts that an undo takes back, and those that it puts back as they were."""
    old, new = ({p.key: p for feature in FEATURES for p in feature.posts(f)} for f in (was, now))
    undone = [replace(post, is_undone=True) for key, post in old.items() if key not in new]
    return undone + [post for key, post in new.items() if old.get(key, post) != post]


def _require_undoable(
    encounter: Encounter, party: Party, past: Past | None, action: Undo, actor: Actor
) -> Past:
    fight = encounter.fight
    if action.scope not in (None, undo_scope(fight)):
        raise Refusal(sentences(tr(UNDO.stale), tr("The latest: {text}", text=fight.last.text)))
    if past is None:
        raise Refusal(
            tr("Undo reaches back {most} steps, and they are all undone.", most=UNDO_DEPTH)
            if fight.steps
            else tr("There is nothing to undo.")
        )
    if past.before.link.replacements != encounter.link.replacements:
        raise Refusal(tr("The steps before this were taken with another party, and stay."))
    if not (fight.is_gm(actor) or actor.id in party.gms):
        _require_own(past, actor)
    return past


def _restored(now: Encounter, before: Encounter, past: Past, actor: Actor) -> Encounter:
    """The snapshot `before`, with whatever this undo must not take back."""
    if past.secret:
        draft = copy(now)
        draft.hidden, draft.secrets, draft.notes = before.hidden, before.secrets, before.notes
        draft.secret_steps = before.secret_steps
        draft.relink(wrote_in_secret=before.link.wrote_in_secret)
        return draft
    if not (now.fight.is_gm(actor) or before.secret_steps == now.secret_steps):
        _keep_later_secrets(copy(now), before, past)
    # These only move forward: no id or scope is used twice, and nobody is unmade a GM.
    before.hidden_serial = now.hidden_serial
    before.fight.gms, before.fight.serial = dict(now.fight.gms), now.fight.serial
    before.fight.undos = now.fight.undos + 1
    before.relink(party=now.link.party, run_by_party=now.link.run_by_party)
    return before


def _keep_later_secrets(now: Encounter, before: Encounter, past: Past) -> None:
    """Copy later secret steps into the snapshot, as only the fight's GM may undo those."""
    in_sight, still = (
        {c.id for c in before.fight.individuals},
        {c.id for c in now.hidden_combatants},
    )
    # Only a step that is `gm_only` can have hidden or revealed someone.
    revealed = [e for e in before.hidden if past.gm_only and e.combatant.id not in still]
    before.hidden = [e for e in now.hidden if e.seen_as not in in_sight] + revealed
    before.secrets = (before.secrets if past.gm_only else {}) | now.secrets
    before.secret_steps, before.notes = now.secret_steps, now.notes
    before.relink(wrote_in_secret=now.link.wrote_in_secret)


def _undo_party_step(encounter: Encounter, party: Party, action: Undo, actor: Actor) -> Outcome:
    """Undo the newest step taken between fights. Only the party's GM can reach a secret one."""
    steps = encounter.link.steps_since
    if not (known := [step for step in steps if not step.secret or actor.id in party.gms]):
        raise _not_yours()
    newest = known[-1]
    if action.scope is not None:
        raise Refusal(sentences(tr(UNDO.stale), tr("The latest: {text}", text=newest.account.text)))
    if actor.id not in party.gms:
        _require_own(newest, actor)
    draft = replace(encounter)
    draft.relink(steps_since=tuple(step for step in steps if step is not newest))
    now, _, left = write(party, newest.change.backwards(), actor)
    if now is party and left:
        stays = tr("The party has changed since, so this stays: {step}", step=newest.account.text)
        return Outcome(draft, party, stays, public=False)
    told = _undone(newest.account, left)
    return Outcome(
        draft, now if newest.secret else replace(now, last=told), told.text, public=False
    )


def _undone(account: Event, left: Sequence[str]) -> Event:
    stays = tr("Left as the party now has it: {names}.", names=listing(left)) if left else ""
    text, unnamed = (
        line and sentences(tr("Undone: {step}", step=line), stays)
        for line in (account.text, account.unnamed)
    )
    return replace(account, text=text, unnamed=unnamed)


def _not_yours() -> Refusal:
    return Refusal(tr("The last step was not yours, so only the GM can undo it."))


def _require_own(past: Past | PartyStep, actor: Actor) -> None:
    if past.actor != actor.id:
        raise _not_yours()
    if past.gm_only:
        raise Refusal(tr("That step showed a die or a card, so only the GM can undo it."))
