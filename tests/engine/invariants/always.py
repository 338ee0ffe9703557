"""What must be true of a fight, however it got there."""

from bot.engine.base.refusal import Refusal
from bot.engine.contract.questions import Choice, Form
from bot.engine.contract.rows import Mark
from bot.engine.model import actions
from bot.engine.model.fight import individuals_of
from bot.engine.play.apply import apply
from bot.engine.views import suggestions
from bot.engine.views.summary import summarise
from bot.store import codec
from tests.kit.components import assert_within_limits
from tests.kit.dice import LoadedDice
from tests.kit.table import ARIA, GM


def a_secret_changes_nothing_public(twins):
    plain, secret = twins.plain, twins.secret
    assert plain.view == secret.view
    assert plain.log == secret.log
    menus = [suggestions.names(table.encounter, ARIA, sides=True) for table in (plain, secret)]
    assert menus[0] == menus[1]


def there_is_no_dead_end(twins):
    try:
        apply(twins.plain.encounter, actions.Next(), GM, LoadedDice())
    except (Choice, Form):
        raise
    except Refusal:
        waits = ("Waiting for a second", "Only one side is left")
        assert not twins.fight.up or any(words in twins.plain.board for words in waits)


def every_offer_can_say_whether_anyone_who_is_up_may_take_it(twins):
    for offer in twins.plain.encounter.offers():
        for combatant in twins.fight.placed.up:
            assert offer.allows(combatant) or offer.objection(combatant).endswith(".")


def the_state_survives_the_store(twins):
    """Play goes on from what was read back, so whatever is lost sets the two tables apart."""
    stored = codec.encode(twins.secret.encounter)
    twins.secret.encounter = codec.decode(codec.current_format(), stored)
    assert codec.encode(twins.secret.encounter) == stored


def the_board_fits_in_a_message(twins):
    assert_within_limits(twins.plain.components)


def everyone_is_on_the_board(twins):
    assert {row.name for row in _rows(twins)} >= {c.name for c in twins.fight.roster}


def only_whoever_is_acting_is_marked_so(twins):
    marked = {row.name for row in _rows(twins) if row.mark is Mark.ACTING}
    assert marked <= {twins.plain.acting}


def the_prompt_says_who_resumes(twins):
    fight = twins.fight
    if len(fight.floor) > 1:
        assert f"Then {fight.holder(fight.floor[-2]).name} resume" in twins.plain.view.prompt.detail


def whoever_is_shown_to_sit_out_has_not_acted(twins):
    fight = twins.fight
    for row in _rows(twins):
        if row.mark is Mark.SITS_OUT and (one := fight.find(row.who)) and not one.members:
            assert not twins.turns_taken()[fight.round, row.who]


def the_summary_lists_everyone_who_took_part(twins):
    listed = set()
    for side in summarise(twins.fight).sides:
        listed.update(row.name for row in (*side.standing, *side.beaten))
        listed.update(side.lairs, side.away, side.left, *side.fallen.values())
    everyone = individuals_of([*twins.fight.roster, *twins.fight.departed])
    assert listed == {c.name for c in everyone}
    assert {who for _, who in twins.turns_taken()} <= {c.id for c in everyone}


def _rows(twins):
    return [row for section in twins.plain.view.sections for row in section.rows]
