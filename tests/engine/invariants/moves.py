"""What may happen at a table. A move asserts only what is particular to it."""

import re
from contextlib import suppress

from bot.engine.base.refusal import Refusal
from bot.engine.features import FEATURES
from bot.engine.features.attacks import MakeAttack
from bot.engine.features.hit_points.command import ChangeHp
from bot.engine.features.notes import SetNote
from bot.engine.features.notes.stored import Edge
from bot.engine.features.stats import SetStats
from bot.engine.model import actions
from bot.engine.model.fight import Status
from bot.engine.play.catalogue import rules_of, traits_of
from bot.engine.play.rules.game_names import typed_as
from bot.engine.systems import GAMES, preset_of
from bot.ui.render.controls import Control
from tests.kit.systems import JOINING_SETS_A_SCORE, ROLLS_GIVE_TURNS, TURNS_BY_LOT
from tests.kit.table import ARIA, BORIN, CASS, GM, edit_of

PLAYERS = [ARIA, BORIN, CASS]
PEOPLE = [GM, *PLAYERS]
LISTS = ["Orc", "Orc x3", "Ogre +8", "Imp x2 +4", "Aria", "@everyone *x*"]
SIDES = [None, None, "Players", "Third"]
CORRECTIONS = {
    "status": list(Status),
    "acted": [True, False],
    "turns": [1, 2, 3],
    "bonus": ["0", "4", "9"],
    "side": ["Players", "Monsters", "Third"],
    "to_gm": [True],
    "name": ["Zed", "Orc 9"],
}


# Taking turns


def take_an_offer(twins):
    """Any offer can be taken, by the GM or by the owner."""
    if offers := [one for one in twins.plain.encounter.turn_offers() if one.is_open]:
        offer = twins.pick(offers)
        combatant, verb = twins.pick(offer.choices), offer.verb.key
        by = GM if offer.gm_only else twins.pick([GM, _owner_of(combatant)])
        assert twins.do(
            actions.Move(verb=verb, who=combatant.id, scope=twins.plain.scope(verb)), by
        )


def press_anything(twins):
    verb = twins.pick([verb.key for verb in twins.system.verbs] + ["done"])
    kind = actions.Roll if verb == "roll" else actions.Move
    twins.do(kind(verb=verb), twins.pick(PEOPLE))


def tap_the_board(twins):
    if twins.plain.moves:
        button = twins.pick(twins.plain.moves)
        twins.do(Control(button.verb.key, button.scope, button.who).action, twins.pick(PEOPLE))
        if twins.plain.encounter.is_over:  # The board of a fight that is decided offers its end.
            assert twins.do(actions.Undo())


def call_whoever_is_said_to_be_next(twins):
    number, named = twins.fight.round, re.search(r"Next: (.+?)\.$", twins.plain.view.prompt.detail)
    if named and twins.do(actions.Next()) and twins.fight.round == number:
        while twins.fight.acting_follower:
            twins.do(actions.Next())
        # Ongoing damage may strike them down first.
        assert twins.plain.acting == named[1] or twins.plain.one(named[1])["status"] == "down"


def press_on(twins):
    for _ in range(twins.chance.randint(1, 5)):
        twins.do(actions.Next())


def give_the_floor(twins):
    combatant = twins.fight.taker_of(twins.someone())
    if combatant and not combatant.late and twins.do(actions.Act(who=combatant.id)):
        has_fallen = twins.fight.find(combatant.id).status is Status.DOWN  # As the turn started.
        assert has_fallen or twins.plain.acting == twins.fight.find(combatant.id).name


def forfeit_the_round(twins):
    twins.do(actions.NextRound())


def take_back(twins):
    by, secret = twins.pick([GM, *PEOPLE]), twins.secret
    while by is GM and secret.history and secret.history[-1][0].secret:
        secret.undo()
    twins.do(actions.Undo(), by)


# Coming and going


def join(twins):
    name = twins.pick([None, "Shade", "Hawk"])
    _leaves_the_same_one_acting(twins, actions.Join(name=name), twins.pick(PLAYERS))


def bring_a_follower(twins):
    role = {twins.pick(["summon", "retainer"]): True}
    action = actions.Join(name=twins.pick(["Wolf", "Pike"]), **role)
    _leaves_the_same_one_acting(twins, action, twins.pick(PLAYERS))


def add(twins):
    if len(twins.fight.individuals) < 12:
        names, side, turns = twins.pick(LISTS), twins.pick(SIDES), twins.pick([1, 2])
        action = actions.Add(names=names, side=side, turns=turns, group=twins.maybe())
        _leaves_the_same_one_acting(twins, action)


def remove(twins):
    _leaves_the_same_one_acting(twins, actions.Remove(who=twins.someone()))


def leave_and_join_again(twins):
    """It wins no turn."""
    if not (characters := [c for c in twins.fight.up if c.player is not None]):
        return
    was, number = twins.pick(characters), twins.fight.round
    name, others = (
        twins.pick([None, f"Alias{twins.fight.serial}"]),
        {*twins.plain.names} - {was.name},
    )
    twins.do(twins.pick([edit_of(was.id, hidden=True), actions.Remove(who=was.id)]))
    if twins.do(actions.Join(name=name), _owner_of(was)) and twins.fight.round == number:
        has_acted = was.used and not was.turns_left and not was.late
        back = next((c for c in twins.fight.individuals if c.name not in others), was)
        # Another name or a first bonus brings a new score, which may earn further turns.
        is_changed = name or back.bonus != was.bonus
        assert not (has_acted and back.turns_left) or (is_changed and back.used)


# Corrections


def correct(twins):
    _leaves_the_same_one_acting(twins, _any_correction(twins, twins.someone()))


def correct_a_total(twins):
    whole = twins.pick(["", "Orc", "Monsters"])
    # A whole kind or side of the hidden would be found at one table only.
    is_seen = _any_is(whole, twins.fight.individuals) and not _hides(twins, whole)
    if not whole or (is_seen and whole not in twins.plain.names):
        twins.do(actions.Roll(who=whole or twins.someone(), result=twins.chance.randint(1, 25)))


def move_in_the_order(twins):
    where = {twins.pick(["after", "before"]): twins.someone()}
    _leaves_everyone_their_turns(twins, edit_of(twins.someone(), **where))


def leave_a_group(twins):
    _leaves_everyone_their_turns(twins, edit_of(twins.someone(), group=False))


def rename_a_side(twins):
    fight, up, name = twins.fight, twins.plain.side_up, twins.pick(["Horde", "Guild"])
    if fight.sides and name not in fight.sides and not _hides(twins, name):
        old = twins.pick(fight.sides)
        everyone = tuple(c.id for c in fight.roster if c.side == old)
        # A side that has had this name may have left the roll that play was waiting for.
        may_open_play = up is None and any(name in event.text for event in twins.plain.log)
        _leaves_everyone_their_turns(twins, edit_of(everyone, side=name))
        assert twins.plain.side_up in (up, name if up == old else up) or may_open_play


def set_a_trait(twins):
    if traits := traits_of(twins.preset).values():
        trait = twins.pick(traits)
        typed = twins.pick([None, *trait.values.suggestions])
        action = actions.SetTrait(who=twins.someone(), trait=trait.key, value=typed)
        _leaves_the_same_one_acting(twins, action)


def change_a_rule(twins):
    rule = twins.pick(rules_of(twins.preset).values())
    twins.do(actions.SetRule(rule=rule.name, value=twins.pick(rule.suggestions)))


def take_up_a_game(twins):
    if games := [game for game in GAMES if game.system == twins.fight.preset]:
        preset = preset_of(twins.fight.preset, twins.pick(games).key)
        twins.do(actions.SetRule(rule="system", value=typed_as(preset)))


# Features


def hurt_or_heal(twins):
    action = ChangeHp(who=twins.someone(), change=twins.pick(["-4", "-9", "+3", "6/6"]))
    _leaves_the_same_one_acting(twins, action, twins.pick(PEOPLE))


def attack(twins):
    """With a line that suits the table's way to settle it, which it may be asked for."""
    who, is_pools = twins.someone(), twins.fight.rules["attacks"] == "pools"
    lines = ["Hit: pool 5, 3 lethal; dodge 2", "Hit: heal 2", "Hit: note Dazed, 1 round"]
    if not is_pools:
        lines[0] = "hp 9 AC 9; Hit x2: +3, 1d6 fire"
        lines += ["saves Dex +1; Hit: save Dex 12 half, 2d6", "Hit: note Hot -3 hp a turn"]
    twins.do(SetStats(who=who, stats=twins.pick(lines)))
    targets = tuple({twins.someone() for _ in range(twins.chance.randint(1, 3))})
    twins.do(MakeAttack(who=who, name="Hit", target=",".join(_names(twins, targets)) or None))


def press_under_an_attack(twins):
    posts = [post for feature in FEATURES for post in feature.posts(twins.fight) if post.buttons]
    if posts:
        post = twins.pick(posts)
        button = twins.pick(twins.pick(post.buttons))
        twins.do(Control(button.verb, post.scope, button.who).action, twins.pick([GM, *PEOPLE]))


def write_a_note(twins):
    rounds, until = twins.pick([None, 1, 2]), twins.pick([None, *Edge])
    action = SetNote(who=twins.someone(), text="Prone", rounds=rounds, until=until)
    _leaves_the_same_one_acting(twins, action)


# Secrets


def keep_a_secret(twins):
    secret = twins.secret
    if len(secret.encounter.hidden) < 6:
        secret.add(twins.pick([*LISTS, "Shade"]), side=twins.pick(SIDES), hidden=True)
    unseen = [entry.combatant.id for entry in secret.encounter.hidden if entry.seen_as is None]
    with suppress(Refusal):
        secret.do(_any_correction(twins, twins.pick(unseen or [0])))
        secret.note(twins.someone(), "Cursed", secret=True, rounds=1)


def hide_for_a_while(twins):
    if not twins.do(edit_of(who := twins.someone(), hidden=True)):
        return
    for _ in range(twins.chance.randint(0, 3)):
        twins.do(actions.Next())

    def reveal(table):
        [entry] = [entry for entry in table.encounter.hidden if entry.seen_as == who]
        return edit_of(entry.combatant.id, hidden=False)

    twins.do(reveal(twins.plain), in_secret=reveal(twins.secret))


def guess_at_a_secret(twins):
    by, who = twins.pick(PLAYERS), twins.pick(["Shade", "Orc", "Third", "o", -1])
    twins.do(SetNote(who=who, text="found you"), by)
    twins.do(actions.Edit(who=who, status="down"), by)


def _leaves_the_same_one_acting(twins, action, by=GM):
    """Once the fight has begun, a change to anyone else does not move the floor."""
    fight = twins.fight
    # A round that has only just opened follows a corrected score.
    rescores = isinstance(action, actions.SetTrait) or getattr(action, "bonus", None)
    rescores = rescores or (
        isinstance(action, actions.Join) and fight.preset in JOINING_SETS_A_SCORE
    )
    begun, acting = fight.begun and (fight.played or not rescores), fight.acting
    touched = fight.taker_of(getattr(action, "who", None))
    twins.do(action, by)
    if begun and acting and touched is not acting:
        assert twins.plain.acting == acting.name


def _leaves_everyone_their_turns(twins, action):
    fight = twins.fight
    # A late arrival may be moved to a place still to come. Where the score gives the turns, one
    # that is called again may be one that the score no longer gives.
    by_score = fight.acting if fight.preset in ROLLS_GIVE_TURNS else None
    exempt = {one.name for c in fight.roster if c.late or c is by_score for one in c.individuals}

    def turns_left():
        everyone = twins.plain.export["combatants"]
        return {c["name"]: c["turns_left"] for c in everyone if c["name"] not in exempt}

    before = turns_left()
    twins.do(action)
    assert turns_left() == before or fight.preset in TURNS_BY_LOT


def _any_correction(twins, who):
    option = twins.pick(CORRECTIONS)
    return edit_of(who, **{option: twins.pick(CORRECTIONS[option])})


def _names(twins, ids):
    return [one.name for one in twins.fight.individuals if one.id in ids]


def _owner_of(combatant):
    return next((player for player in PLAYERS if player.id == combatant.player), GM)


def _any_is(side_or_kind, combatants):
    return any(side_or_kind in (c.side, c.name[:3]) for c in combatants)


def _hides(twins, side_or_kind):
    return _any_is(side_or_kind, twins.secret.encounter.hidden_combatants)
