"""The manual's table of games, made from the data. `python -m tests.games_page` rewrites it."""

from pathlib import Path

from bot.engine.base.text import unaccented
from bot.engine.systems import GAMES, preset_of

PAGE = Path(__file__).parent.parent / "docs/systems/games.md"
_HEADING = "| Game | A round | Its line | At the table |\n|---|---|---|---|\n"


def page():
    rows = []
    for title in sorted({game.title for game in GAMES}, key=unaccented):
        game, *_ = alike = [game for game in GAMES if game.title == title]
        name = title + f" ({', '.join(game.also)})" * bool(game.also)
        about = ". Or: ".join(preset_of(one.system, one.key).summary for one in alike)
        advice = game.advice or (game.full_rules and f"By the book, add `{game.full_rules}`.")
        lines = " or ".join(f"`{one.line}`" for one in alike)
        rows.append(f"| {name} | {about} | {lines} | {advice} |\n".replace("|  |", "| |"))
    return PAGE.read_text(encoding="utf-8").partition(_HEADING)[0] + _HEADING + "".join(rows)


if __name__ == "__main__":
    PAGE.write_text(page(), encoding="utf-8")
