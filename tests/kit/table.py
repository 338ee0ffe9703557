"""A table that plays against the engine alone, in the words a table would use."""

from contextlib import contextmanager
from types import SimpleNamespace

import pytest
from msgspec.structs import replace

from bot.engine.base.refusal import Refusal
from bot.engine.contract.offers import JOIN
from bot.engine.contract.questions import Choice, Form
from bot.engine.features.attacks import MakeAttack
from bot.engine.features.hit_points.command import ChangeHp
from bot.engine.features.notes import SetNote
from bot.engine.features.stats import SetStats
from bot.engine.model import actions
from bot.engine.model.actions import Actor
from bot.engine.model.party import Party
from bot.engine.play.apply import apply
from bot.engine.play.catalogue import COMMANDS
from bot.engine.play.party.shared_settings import following
from bot.engine.play.undo import undo
from bot.engine.views.board import view_of
from bot.engine.views.export import export_of
from bot.engine.views.party import sheet_of
from bot.engine.views.summary import summarise
from bot.parties import revised
from bot.ui.render.board_layout import draw_board
from bot.ui.render.controls import Control
from bot.ui.render.party import draw_sheet
from bot.ui.render.posts import draw_post
from bot.ui.render.summary import draw_summary
from tests.kit.components import text_of
from tests.kit.dice import LoadedDice

GM = Actor(1, "GM")
ARIA, BORIN, CASS, DARA = PARTY = [
    Actor(number, name) for number, name in enumerate(["Aria", "Borin", "Cass", "Dara"], start=2)
]


def edit_of(who, **changes):
    """An edit, in which whatever is not one of its own options is a trait."""
    options = actions.Edit.__struct_fields__
    traits = {k: v if v is None else str(v) for k, v in changes.items() if k not in options}
    return actions.Edit(who=who, traits=traits, **{k: changes[k] for k in changes.keys() - traits})


class Table:
    def __init__(self, system="sides", seed=0, *, home=None, by=GM, **rules):
        self.dice = LoadedDice(seed)
        self.home = home or SimpleNamespace(party=Party(id=10**9))  # Tables may share a party.
        self.encounter = None
        self.history = []  # Each step that can be undone, with its events.
        self.do(actions.Start(fight=1, system=system), by)
        for rule, value in rules.items():
            self.rule(rule, value)

    def do(self, action, by=GM):
        if isinstance(action, actions.Undo):
            is_gm = following(self.encounter, self.party).fight.is_gm(by)
            seen = [step for step in self.history if is_gm or not step[0].secret]
            past = seen[-1][0] if seen else None
            outcome = undo(self.encounter, past, action, by, self.dice, self.party)
            if not self.encounter.link.steps_since:
                self.history = [step for step in self.history if step is not seen[-1]]
        else:
            outcome = apply(self.encounter, action, by, self.dice, self.party)
            if self.encounter and self.fight.id != outcome.encounter.fight.id:
                self.history = []
            if isinstance(action, actions.Start) and not outcome.past:
                self.opening = outcome.events
            if outcome.past:
                self.history.append((outcome.past, outcome.events))
        party = outcome.party
        if party != self.party and party.revision == self.party.revision:
            party = revised(party)  # As the service does.
        self.encounter, self.home.party = outcome.encounter, party
        return outcome

    def elsewhere(self, system=None, by=GM):
        """A fight of the same party in another channel."""
        return Table(system, home=self.home, by=by)

    @property
    def party(self):
        return self.home.party

    @property
    def sheet(self):
        return text_of(draw_sheet(sheet_of(self.party)).to_components())

    @contextmanager
    def refused(self, reason):
        before = self.encounter
        with pytest.raises(Refusal, match=reason) as caught:
            yield caught
        assert self.encounter is before

    def rule(self, rule, value):
        self.do(actions.SetRule(rule=rule, value=str(value)))
        return self

    def join(self, *players, hp=None, **options):
        options["for_features"] = {"hp": hp} if hp else {}
        for player in players:
            try:
                self.do(actions.Join(**options), player)
            except Form:
                self.do(self.answering(actions.Join(**options), player), player)
        return self

    def add(self, names, **options):
        self.do(actions.Add(names=names, **options))
        return self

    def roll(self, who=None, result=None, by=GM, **options):
        self.do(actions.Roll(who=who, result=result, **options), by)
        return self

    def ranked(self, **totals):
        """Add whoever is missing, and type in everyone's total."""
        if missing := [name for name in totals if name not in self.names]:
            self.add(", ".join(missing))
        for name, total in totals.items():
            self.roll(name, total)
        return self

    def sides_roll(self, players=6, monsters=1):
        return self.roll("Players", players).roll("Monsters", monsters)

    def begin(self):
        """Roll or deal until someone can act."""
        while self.phase in ("rolling", "choosing"):
            self.next()
        return self

    def next(self, times=1, by=GM):
        for _ in range(times):
            self.do(actions.Next(), by)
        return self

    def press(self, verb, by=GM, who=None, scope=None, target=None, **answers):
        move = actions.Move(verb=verb, who=who, scope=scope, target=target, answers=answers or None)
        return self.do(move, by)

    def tap(self, verb, by=GM, choice=0):
        """Press the button as it is on the board, and answer whatever it asks."""
        button = next(b for b in self.every_button if b.verb.key == verb)
        return self.do(
            self.answering(Control(verb, button.scope, button.who).action, by, choice), by
        )

    def answering(self, action, by=GM, choice=0):
        """The action with its questions answered, as far as answers help. It changes nothing."""
        while True:
            try:
                apply(self.encounter, action, by, LoadedDice(), self.party)
            except Choice as asked:
                picked = list(asked.options)[choice % len(asked.options)]
                action = asked.action.with_choice(asked.name, picked)
            except Form as asked:
                answers = {
                    f.key: f.default or f.example or next(iter(f.options), "") for f in asked.fields
                }
                action = replace(asked.action, answers=answers)
            except Refusal:
                return action
            else:
                return action

    def scope(self, verb):
        """The scope of the button now on the board."""
        return next(b.scope for b in self.every_button if b.verb.key == verb)

    def act(self, who=None, by=GM):
        return self.do(actions.Act(who=who), by)

    def edit(self, who, by=GM, **changes):
        return self.do(edit_of(who, **changes), by)

    def set(self, who, trait, value=None, by=GM):
        return self.do(actions.SetTrait(who=who, trait=trait, value=value), by)

    def remove(self, who, by=GM):
        return self.do(actions.Remove(who=who), by)

    def note(self, who, text=None, rounds=None, by=GM, **options):
        return self.do(SetNote(who=who, text=text, rounds=rounds, **options), by)

    def hp(self, who, change, by=GM):
        return self.do(ChangeHp(who=who, change=change), by)

    def stats(self, who, text, by=GM):
        return self.do(SetStats(who=who, stats=text), by)

    def attack(self, name, target=None, *faces, by=GM, **options):
        """Attack with the dice loaded, and return the message that it posts."""
        self.dice.load(*faces)
        return self.post(self.do(MakeAttack(name=name, target=target, **options), by))

    def post(self, outcome):
        """The text of the last message that an outcome posts or redraws."""
        if not outcome.posts:
            return ""
        self.posted = outcome.posts[-1]
        return text_of(draw_post(self.posted).to_components()).replace("\u200b", "")

    def under_post(self, label, *faces, by=GM, post=None, **answers):
        """Press a button under the last post, and return the post as it is redrawn."""
        post = post or self.posted
        [button, *_] = [b for row in post.buttons for b in row if label in b.label]
        self.dice.load(*faces)
        action = Control(button.verb, post.scope, button.who).action
        return self.post(self.do(replace(action, answers=answers or None), by))

    def undo(self, by=GM, scope=None):
        return self.do(actions.Undo(scope=scope), by)

    def play_round(self):
        """Press on to the end of this round, and return who took its turns."""
        number = self.round
        while self.round == number:
            self.next()
        return self.turns(number)

    def turns(self, round_number=1):
        return [turn["name"] for turn in self.export["turns"] if turn["round"] == round_number]

    def one(self, name):
        return next(c for c in self.export["combatants"] if c["name"] == name)

    @property
    def fight(self):
        return self.encounter.fight

    @property
    def log(self):
        return self.opening + [event for _, events in self.history for event in events]

    @property
    def export(self):
        return export_of(self.encounter, self.log)

    @property
    def view(self):
        return view_of(self.encounter)

    @property
    def components(self):
        return draw_board(self.view, 0).to_components()

    @property
    def board(self):
        return text_of(self.components)

    @property
    def last(self):
        return self.fight.last.text

    @property
    def moves(self):
        """On the board, or behind More."""
        buttons, tools = self.view.buttons, [JOIN, *(command.button for command in COMMANDS)]
        return buttons.moves + [one for one in buttons.more if one.verb not in tools]

    @property
    def every_button(self):
        buttons = self.view.buttons
        return buttons.moves + buttons.table + buttons.more

    @property
    def buttons(self):
        return [button.verb.label for button in self.moves]

    @property
    def summary(self):
        return text_of(draw_summary(summarise(self.fight)).to_components())

    @property
    def names(self):
        return [c.name for c in self.fight.individuals]

    @property
    def round(self):
        return self.fight.round

    @property
    def phase(self):
        return self.export["phase"]

    @property
    def acting(self):
        return self.export["acting"]

    @property
    def side_up(self):
        return self.export["side_up"]
