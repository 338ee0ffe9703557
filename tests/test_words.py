"""Every word that a person sees comes from the catalogue, from a user, or is a key to type."""

import random
import re
from gettext import NullTranslations
from itertools import product

import pytest

from bot.engine.base.languages import LANGUAGES
from bot.engine.base.refusal import Refusal
from bot.engine.base.words import speaking
from bot.engine.contract.questions import Choice, Form
from bot.engine.contract.scopes import fight_scope
from bot.engine.model import actions
from bot.engine.model.drafts import PreparedList
from bot.engine.play.catalogue import COMMANDS, rules_of, typed_traits
from bot.engine.play.prepared.preview import Preview
from bot.engine.systems import PRESETS
from bot.engine.views.calls import calls_of
from bot.engine.views.rules import house_rules
from bot.store import codec, prepared
from bot.store.errors import UnreadableFight
from bot.store.records import LogExcerpt
from bot.ui.delivery.advice import about_error
from bot.ui.render import pages, prompts
from bot.ui.render.controls import Control
from bot.ui.render.corrections import draw_corrections
from bot.ui.render.house_rules import draw_rule, draw_rules
from bot.ui.render.panel import draw_panel
from bot.ui.render.pings import ping_text
from bot.ui.render.preview import draw_preview
from bot.ui.render.reference import draw_reference
from tests.cogs.test_threads import enter_thread
from tests.engine.invariants import functions_of, moves
from tests.engine.invariants.twins import CachingTable, Twins
from tests.kit.components import BUTTON, of_type, walk
from tests.kit.table import ARIA, BORIN, GM, Table
from tests.store.test_store import serving

SEEN = ("content", "label", "description", "placeholder", "title")
# Dice, Genesys dice, playing cards, and a timestamp's markup.
NOTATION = {"d", "g", "y", "b", "adv", "dis", "j", "q", "k", "a", "t", "r"}


class Marking(NullTranslations):
    """It turns every letter into a mark, so that any letter left came from elsewhere."""

    def gettext(self, message):
        return re.sub(r"(\{\w+\})|[A-Za-z]", lambda found: found[1] or "§", message)

    def ngettext(self, one, several, count):
        return self.gettext(one if count == 1 else several)

    def pgettext(self, context, message):
        return self.gettext(message)


def words_in(*texts):
    return set(re.findall("[a-z]+", " ".join(texts).lower()))


def keys_of(preset):
    rules, traits = rules_of(preset).values(), typed_traits().values()
    return words_in(
        preset.name,
        "bonus",
        *LANGUAGES.values(),
        *(word for rule in rules for word in (rule.name, rule.default, *rule.suggestions)),
        *(word for trait in traits for word in (trait.key, *trait.values.suggestions)),
    )


def texts_in(components):
    parts = [one for part in walk(components) for one in (part, *part.get("options", ()))]
    return [part[key] for part in parts for key in SEEN if part.get(key)]


def screens_of(table):
    encounter, fight, preset = table.encounter, table.fight, table.encounter.preset
    rules = house_rules(encounter, table.party, GM, None)
    layouts = [
        draw_panel(encounter),
        pages.draw_log(LogExcerpt(table.log, 0, len(table.log))),
        pages.draw_help(rules),
        draw_rules(rules),
        *(draw_rule(rules, rule) for rule in preset.rules),
        *(draw_corrections(encounter, c.individuals[0], c, 0) for c in fight.roster[:2]),
    ]
    yield from texts_in([part for layout in layouts for part in layout.to_components()])
    if calls := calls_of(encounter):
        yield ping_text(fight, calls, reminder=fight.steps % 2)
    yield table.summary


def texts_of_refusal(refusal):
    if isinstance(refusal, Preview):
        return texts_in(draw_preview(refusal, Control("any")).to_components())
    if isinstance(refusal, Form):
        form = prompts.draw_form(refusal, Control("any"), {})
        return [form.title, *texts_in(form.to_components())]
    if isinstance(refusal, Choice):
        return texts_in(prompts.draw_choice(refusal, Control("any")).to_components())
    return [str(refusal)]


@pytest.mark.parametrize("system", PRESETS)
def test_no_word_escapes_the_catalogue(system, monkeypatch):
    seen, typed, do = [], [], CachingTable.do

    def overheard(table, action, by=GM):
        typed.extend([by.name, *re.findall("'(.*?)'", re.sub("verb='.*?'", "", repr(action)))])
        try:
            outcome = do(table, action, by)
        except Refusal as refusal:
            seen.extend(texts_of_refusal(refusal))
            raise
        seen.append(outcome.account)
        return outcome

    monkeypatch.setattr(CachingTable, "do", overheard)
    twins = Twins(system, random.Random(system), step_properties=[])
    with speaking(Marking()):
        twins.sit_down()
        for move in [moves.take_an_offer] * 8 + functions_of(moves):
            move(twins)
            seen += texts_in(twins.plain.components)
        for command in COMMANDS:
            twins.do(command.action())
        seen += screens_of(twins.secret)
        seen.append(twins.secret.do(actions.End()).account)
    # The default sides are typed here, but the bot has to name them in the table's words.
    allowed = words_in(*typed) - {"players", "monsters"} | keys_of(PRESETS[system]) | NOTATION
    whole = [re.sub(r"[A-Za-z]+…|\bX+\b", "", text) for text in seen]
    strays = {word: text for text in whole for word in words_in(text) - allowed}
    assert not strays


def test_no_word_of_a_preview_or_a_stat_block_escapes_the_catalogue():
    # Names are in Greek, so that only the reader's own words are left.
    typed = "Ω — 2\nhidden:\nΔ init 20\nδ δ, δ\nΣ (group, turns 2, side Σ)\nΦ\nAC 9\nHP 8\nXP 7"
    with speaking(Marking()), pytest.raises(Preview) as asked:
        Table("classic").do(actions.Add(names=typed))
    with speaking(Marking()):
        seen = texts_of_refusal(asked.value)
        control = Control("any", fight_scope(Table().fight))
        seen += texts_in(draw_reference("Φ", "φ " * 3000, control, control).to_components())
    assert {"Ω ×2", "Φ"} <= {*seen}
    assert not words_in(*seen)


async def test_no_word_of_the_party_or_its_dice_escapes_the_catalogue(server, monkeypatch):
    marking = Marking()
    for module in ("bot.languages", "bot.service", "bot.ui.responder"):
        monkeypatch.setattr(f"{module}.catalogue", lambda _: marking)
    gm, player, home, seen = server.member("Γ"), server.member("Π"), server.channel, []

    async def use(member, command, **options):
        answer = await member.slash(server.channel, command, **options)
        for message in server.channel.history(viewer=member):
            seen.extend([message.content, *texts_in(server.components(message))])
        return answer.response

    async def press(message, place):
        pressed = of_type(server.components(message), BUTTON)[place]
        answer = await gm.click(message, custom_id=pressed["custom_id"])
        seen.extend(texts_in(answer.modal["components"] if answer.modal else []))
        return answer.response

    for command in ("show", "delete"):
        await use(gm, f"party {command}")
    for name in ("Ω", "Ω"):
        await use(gm, "party use", name=name)
    await use(gm, "party show")
    await use(player, "party join", hp="9")
    await use(player, "init count", who="Π", name="κ", change="2/2")
    await use(gm, "init note", who="Π", text="ν", rounds=3, concentration="Π")
    await use(gm, "init hp", who="Π", change="-1")
    await use(gm, "init edit", who="Π", acted=True)
    await use(player, "roll", dice="5", difficulty=7, specialty=True, willpower=True)
    sheet = await use(gm, "party show")
    for place in range(5):
        await press(sheet, place)
    for member in (player, gm):
        await use(member, "party rest", kind="long")
        await use(member, "init undo")
        await use(member, "party rename", name="Σ")
    for name in ("Δ", None):  # The second thread asks which party.
        await enter_thread(server, home)
        await use(gm, "init start")
        if name:
            await use(gm, "party use", name=name)
    server.channel = home
    await press(await use(gm, "party delete"), 0)
    await use(gm, "party show")
    assert {"1. Σ", "2. Δ"} <= {*seen}
    keys = NOTATION | {"aside"}  # The name of the threads.
    strays = {word: text for text in seen for word in words_in(text) - keys}
    assert not strays


async def test_no_refusal_of_the_store_escapes_the_catalogue(tmp_path, monkeypatch):
    monkeypatch.setattr(prepared, "MAX_PREPARED", 0)
    now = codec.current_format()
    unreadable = [(now, b"?"), (now + 1, b"{}"), (now, b'{"fight": {"preset": "?"}, "id": ""}')]
    refusals = []
    with speaking(Marking()):
        for decode, stored in product((codec.decode, codec.decode_party), unreadable):
            with pytest.raises(UnreadableFight) as refused:
                decode(*stored)
            refusals += [str(refused.value), about_error(refused.value, None)]
        async with serving(tmp_path / "fights.db") as service:
            with pytest.raises(Refusal) as refused:
                await service.store.prepared.save(1, 2, "Ω", PreparedList("Δ"))
    assert not words_in(*refusals, str(refused.value))


def test_sentences_agree_with_those_they_are_about():
    table = Table("classic").join(ARIA, BORIN).add("Orc x2", group=True).add("Imp x2", hidden=True)
    with table.refused("Aria and Borin have no notes"):
        table.note("Aria, Borin")
    with table.refused("Imp 1–2 are hidden, and roll when revealed"):
        table.roll("Imps")
    assert table.act("Orcs").account.startswith("Orc 1–2 have the floor.")
    assert table.act("Aria").account.startswith("Aria has the floor.")
