"""Seeded random lists: none breaks the reader or its preview, and none gives a secret away."""

import random
import re
from contextlib import suppress

import pytest

from bot.engine.base.languages import LANGUAGES
from bot.engine.base.refusal import Refusal
from bot.engine.model.actions import Add
from bot.engine.play.prepared.preview import ACCEPT, COMES, EDIT, JUST_A_NAME, Preview, answered
from bot.engine.systems import PRESETS
from bot.languages import in_language
from bot.ui.render.controls import Control
from bot.ui.render.preview import draw_preview
from bot.ui.render.reference import draw_reference
from tests.engine.lists.test_blocks import BLOCKS
from tests.engine.lists.test_grammar import SCRAPS
from tests.kit.components import assert_within_limits
from tests.kit.lists import entries
from tests.kit.table import Table

ROUNDS = 30
SECRET = re.compile("731|19|flee|Lurker")
NAMES = ["Orc", "orcs", "Goblin boss", "Bandit (archer)", "HK-47", "Adult Red Dragon", "鬼"]
COUNTS = ["{}", "{}", "2 {}", "2x {}", "{} x2", "{} (2)", "two {}", "**{}**", "[[{}]]"]
NUMBERS = [" hp 731", ", hp 731", " (731 hp)", " — 731 HP", ": AC 19; hp 731", " AC 19",
           " (AC 19, HP: 731)", " | HP 731", " hp731", "\thp 731", ", 731, 19",
           " [hp 731]"]  # fmt: skip
TACTICS = [", flees at half", "\nThey flee when the boss dies", " (will flee at 19)",
           "\n  - flees if hurt", ". It will flee.", " — flees if hurt",
           "\nTactics: flee"]  # fmt: skip
HIDING = ["{} (hidden)", "{}, hidden", "{} hidden", "{} (Hidden)", "{} [hidden]", "{} - hidden",
          "{} (hidden in the loft)", "Hidden: {}", "# Hidden\n{}", "Ambush (hidden):\n- {}",
          "{} (hiding)", "{}\nIt is hidden at first"]  # fmt: skip


def notes_with_secrets(chance):
    def kind(name):
        return chance.choice(COUNTS).format(name) + chance.choice(NUMBERS)

    names = chance.sample(NAMES, chance.randint(1, 2))
    lines = [kind(name) + chance.choice(["", chance.choice(TACTICS)]) for name in names]
    bullet = chance.choice(["", "- ", "1. "])
    lurker = chance.choice(HIDING).format(chance.choice(["Lurker", kind("Lurker")]))
    return "\n".join([*(bullet + line for line in lines), lurker])


def mangled(chance):
    text = chance.choice(
        [*BLOCKS, "Name,HP,Notes\nOrc,7,asleep", *[notes_with_secrets(chance)] * 9]
    )
    for _ in range(chance.randint(1, 8)):
        at = chance.randint(0, len(text))
        text = text[:at] + chance.choice(SCRAPS) + text[at + chance.choice([0, 0, 1, 9]) :]
    return text


def test_no_secret_is_public_at_once_or_in_the_first_reading_offered():
    chance = random.Random(1)
    for _ in range(10 * ROUNDS):
        text = notes_with_secrets(chance)
        public = [entry.name for entry in entries(text) if not entry.hidden]
        assert public or ", 731, 19" in text, text  # Such a row may be left for the GM to tick.
        assert not SECRET.search(" ".join(public)), text


@pytest.mark.parametrize("language", LANGUAGES)
def test_mangled_text_is_added_or_refused_whatever_is_picked(language):
    chance = random.Random(language)
    system, control, previews = chance.choice(sorted(PRESETS)), Control("any"), 0
    with in_language(language):
        for _ in range(ROUNDS):
            table, action = Table(system), Add(names=mangled(chance))
            try:
                table.do(action)
            except Preview as asked:
                previews += 1
                assert_within_limits(draw_preview(asked, control).to_components())
                corrected = asked.action
                for menu in (COMES, JUST_A_NAME):
                    picked = [str(kind.at) for kind in asked.kinds if chance.random() < 0.6]
                    corrected = answered(corrected, menu, picked)
                for button in (EDIT, ACCEPT):
                    with suppress(Refusal):
                        table.do(answered(corrected, button))
            except Refusal:
                pass
            assert_within_limits(
                draw_reference("Orc", action.names, control, Control("back")).to_components()
            )
    assert previews
