"""What a host meets before Discord does. No test here may start the bot with a token."""

import asyncio
import shutil
import sys
from pathlib import Path

import aiohttp
import pytest

from bot.cli import main
from bot.client import create_bot
from bot.demo import ready_table
from bot.engine.base.languages import LANGUAGES
from bot.engine.features.counters.stored import counters_of
from bot.engine.features.hit_points import ARMOUR_CLASS, maximum_of
from bot.engine.features.stats import ATTACKS
from bot.engine.features.stats.stored import DODGE_POOL, SOAK
from bot.engine.play.rules.recipes import read_recipe
from bot.engine.systems import PRESETS
from bot.settings import load_settings
from tests.loopback.process import ROOT, SETTINGS


@pytest.fixture(autouse=True)
def empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in SETTINGS:
        monkeypatch.delenv(name, raising=False)


@pytest.mark.parametrize(
    "saved",
    [
        b"DISCORD_TOKEN=a.b.c\nLOG_LEVEL=DEBUG\nSHARD_COUNT=4\nSHARD_IDS=0,2\n",
        b"\xef\xbb\xbfDISCORD_TOKEN=a.b.c\r\nLOG_LEVEL=DEBUG\r\nSHARD_COUNT=4\r\nSHARD_IDS=0,2\r\n",
        b" DISCORD_TOKEN = \" a.b.c \" \nlog_level='debug' # loud\n"
        b"GUILD_ID=\nSHARD_COUNT= 4\nSHARD_IDS=2; 0",
        b"DISCORD_TOKEN=a.b.c\nLOG_LEVEL=DEBUG\nSHARD_COUNT=4\nSHARD_IDS=0,2\n"
        + (ROOT / ".env.example").read_bytes(),
        b'DISCORD_TOKEN="a.b.c\xc2\xa0\t"\nLOG_LEVEL=DEBUG\nSHARD_COUNT=4\nSHARD_IDS=0,2\nLOG_LEVEL',
    ],
    ids=["clean", "notepad", "quotes and spaces", "above the example", "pasted, and a bare name"],
)
def test_dotenv_as_people_save_it(saved):
    Path(".env").write_bytes(saved)
    settings = load_settings()
    assert (settings.token, settings.log_level, settings.shards.ids) == ("a.b.c", "DEBUG", (0, 2))
    assert "a.b.c" not in repr(settings)


def test_the_environment_comes_before_dotenv(monkeypatch):
    Path(".env").write_text("DATABASE_PATH=saved.db\nGUILD_ID=5")
    monkeypatch.setenv("DATABASE_PATH", "given.db")
    settings = load_settings()
    assert (settings.database.name, settings.guild_id) == ("given.db", 5)


@pytest.mark.parametrize(
    ("saved", "message"),
    [
        (b"", "Reset Token"),
        (b"LOG_LEVEL=loud", "LOG_LEVEL must be"),
        (b"GUILD_ID=my server", "GUILD_ID must be"),
        (b"SHARD_COUNT=0", "SHARD_COUNT must be"),
        (b"SHARD_IDS=0", "needs SHARD_COUNT"),
        (b"SHARD_COUNT=2\nSHARD_IDS=2", "from 0 to 1"),
        ("LOG_LEVEL=INFO".encode("utf-16"), "as UTF-8"),
        (b"DATABASE_PATH=~no-such-user/rk.db", "Write ~/"),
        (rb'DATABASE_PATH="C:\bots\rk.db"', "backslash"),
        (rb'DATABASE_PATH="C:\data\r"', "backslash"),
        (b'# Mine\n\n\nDATABASE_PATH="rk.db\nLOG_LEVEL=INFO', "Line 4 of .env"),
        (b'DATABASE_PATH="rk.db\nGUILD_ID=5"', "control character"),
        (b'OTHER="x\nDATABASE_PATH="rk.db"', "Line 1 of .env"),
        ("DATABASE_PATH=“rk.db”".encode(), "curly"),
    ],
)
def test_a_bad_setting_gets_a_plain_message(saved, message, capsys):
    Path(".env").write_bytes(saved)
    assert main([]) == 78
    assert message in capsys.readouterr().err


@pytest.mark.parametrize(
    "saved", ["DISCORD_TOKEN=\na.b.c", "\nDISCORD_TOKEN: a.b.c", '\r\nDISCORD_TOKEN="a.b.c']
)
def test_a_token_on_a_line_that_is_no_setting_is_pointed_to_and_not_shown(saved, capsys):
    Path(".env").write_bytes(saved.encode())
    assert main(["check"]) == 78
    said = capsys.readouterr().err
    assert "Line 2 of .env" in said
    assert "a.b.c" not in said


@pytest.mark.parametrize("line", ["; comment", "[section]", 'GUILD_ID="6'])
def test_a_line_that_is_no_setting_is_warned_of_and_passed_over(line, capsys):
    Path(".env").write_text(f"GUILD_ID=5\n{line}\nLOG_LEVEL=DEBUG")
    settings = load_settings()
    assert (settings.guild_id, settings.log_level) == (5, "DEBUG")
    assert capsys.readouterr().err == "Line 2 of .env is not NAME=value, and is passed over.\n"


def test_under_systemd_the_file_reads_as_by_hand_and_beats_the_units_default(monkeypatch):
    Path("roundkeeper.env").write_text("export DISCORD_TOKEN=a.b.c # mine\nDATABASE_PATH=mine.db")
    monkeypatch.setenv("CREDENTIALS_DIRECTORY", str(Path.cwd()))
    monkeypatch.setenv("DATABASE_PATH", "default.db")
    settings = load_settings()
    assert (settings.token, settings.database.name) == ("a.b.c", "mine.db")


def test_a_windows_path_without_quotes_is_read_as_typed():
    Path(".env").write_text(r"DATABASE_PATH=C:\my bots\rk.db")
    assert str(load_settings().database) == r"C:\my bots\rk.db"


def test_a_virtual_environment_named_dotenv_is_not_settings():
    Path(".env").mkdir()
    assert load_settings().token is None


def test_check_finds_a_folder_that_cannot_be_made(capsys):
    Path("file").touch()
    Path(".env").write_text("DISCORD_TOKEN=a.b.c\nDATABASE_PATH=file/fights.db")
    assert main(["check"]) == 1
    assert "cannot be written" in capsys.readouterr().err


def test_check_creates_nothing(tmp_path):
    Path(".env").write_text("DISCORD_TOKEN=a.b.c")
    assert main(["check"]) == 0
    assert [path.name for path in tmp_path.iterdir()] == [".env"]


@pytest.mark.parametrize(("flag", "shown"), [("--help", "backup"), ("--version", "roundkeeper 1.")])
def test_help_and_version(flag, shown, capsys):
    with pytest.raises(SystemExit, match="0"):
        main([flag])
    assert shown in capsys.readouterr().out


async def test_a_backup_made_in_mid_fight_is_restored(server, monkeypatch, capsys):
    monkeypatch.setenv("DATABASE_PATH", str(server.database))
    monkeypatch.setenv("DISCORD_TOKEN", "a.b.c")
    await server.skirmish()
    await server.press(server.aria, "Done")
    assert main(["backup", "copy.db"]) == 0
    assert main(["backup", "copy.db"]) == 1
    assert main(["check"]) == 0
    assert "1 live" in capsys.readouterr().out
    await server.press(server.gm, "Done")

    await server.env.bot.close()
    shutil.copy("copy.db", server.database)
    await server.restart()
    assert await server.turns() == ["Aria"]
    assert "Aria acted" in server.text()
    await server.press(server.gm, "Undo")
    assert await server.turns() == []


async def test_a_bot_that_never_started_closes_and_leaves_no_file(tmp_path):
    await create_bot(tmp_path / "fights.db").close()
    assert not (tmp_path / "fights.db").exists()


@pytest.mark.parametrize("system", [*PRESETS, "Shadowdark", "Feng Shui cost=2"])
async def test_the_demo_opens_on_a_ready_table(system):
    async with ready_table(system) as table:
        [board] = table.channel.history(viewer=table.gm)[-1:]
        text = str([part.to_dict() for part in board.components])
        assert read_recipe(system).preset.title in text
        assert [player.name in text for player in table.players] == [True] * 4
        assert "Waiting since" not in text and table.first_press in text


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("system", ["D&D", "OSE", "interrupts"])
async def test_everyone_in_the_demo_is_ready_to_attack(system, language):
    async with ready_table(system, language=language) as table:
        state = await table.env.bot.responder.service.state(table.channel.id)
        for one in state.encounter.fight.individuals:
            assert ATTACKS.of(one), one.name
            if system == "interrupts":
                counters = counters_of(state.encounter.secrets, one, secret=one.player is None)
                assert DODGE_POOL.of(one) and SOAK.of(one) and len(counters) == 1
            else:
                assert maximum_of(one) and ARMOUR_CLASS.of(one)


async def test_the_demo_serves_its_page_and_stops_cleanly():
    command = "import sys, bot.cli; sys.exit(bot.cli.main(['demo', '--no-browser']))"
    demo = await asyncio.create_subprocess_exec(
        sys.executable, "-c", command, stdout=asyncio.subprocess.PIPE
    )
    try:
        address = (await asyncio.wait_for(demo.stdout.readline(), 60)).decode().split()[-1]
        assert address.startswith("http://127.0.0.1:")
        assert 'Press "Roll"' in (await demo.stdout.readline()).decode()
        async with aiohttp.ClientSession() as session, session.get(address) as page:
            assert "Viewing as" in await page.text()
    finally:
        demo.terminate()
    assert await demo.wait() == 0
