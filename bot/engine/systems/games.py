"""Every game that can be started by name. Those of one system are listed best known first."""

from functools import partial

from bot.engine.base.words import tr_later
from bot.engine.contract.game import Game
from bot.engine.lists import Word

_released = partial(Game, released=True)

_INITIATIVE = Word("init(?:iative)?", "bonus")
_LEAVE_BONUS = tr_later("A bonus would make you slower here, so leave it at 0.")

GAMES = (
    _released("D&D", "classic", also=("Dungeons & Dragons", "5e")),
    _released("Pathfinder", "classic ties=monsters", also=("PF2e",)),
    _released("Starfinder", "classic"),
    _released("13th Age", "classic shift=fight"),
    Game("Shadowdark", "classic order=clockwise"),
    Game(
        "Chronicles of Darkness",
        "classic die=d10 shift=fight",
        also=("CofD",),
        advice=tr_later("Your bonus is Dexterity + Composure. **Shift** takes a weapon's penalty."),
        terms=(_INITIATIVE, Word("health", "hp")),
    ),
    Game(
        "Cyberpunk RED",
        "classic die=d10",
        advice=tr_later("Your bonus is your REF."),
        terms=(Word("ref", "bonus"),),
    ),
    Game(
        "Mythras",
        "classic die=d10 cut_in=react",
        advice=tr_later(
            "Action Points are turns. The GM gives them: `/init edit Players turns:2`."
        ),
        terms=(Word("action points|ap", "turns"), Word("initiative bonus", "bonus", signed=True)),
    ),
    Game(
        "Numenera",
        "classic ties=players blocks=on",
        also=("Cypher System",),
        advice=tr_later("Monsters do not roll. Add them with their target number as `fixed`."),
        terms=(Word("health", "hp"),),
    ),
    Game(
        "Greyhawk initiative",
        "classic die=none modifier=ask reroll=round order=low",
        advice=_LEAVE_BONUS,
    ),
    Game("Speed factor", "classic modifier=ask reroll=round"),
    Game(
        "Weapon speed",
        "classic die=d10 modifier=ask reroll=round order=low ties=together",
        advice=_LEAVE_BONUS,
    ),
    _released("Old-School Essentials", "whole-sides", also=("OSE", "OSR")),
    _released("Mörk Borg", "whole-sides"),
    _released("B/X", "whole-sides"),
    Game("AD&D 2e", "whole-sides die=d10 first=loser ties=together"),
    Game("Swords & Wizardry", "whole-sides phases=move,fight phasing=each", also=("S&W",)),
    *(
        Game(
            title,
            "whole-sides first=players",
            advice=tr_later(
                "Whoever fails the first round's DEX save loses that turn: the GM marks them "
                "with `/init edit acted:True`."
            ),
        )
        for title in ("Cairn", "Into the Odd")
    ),
    Game("Knave", "whole-sides"),
    _released("Kill Team", "sides"),
    _released("One Page Rules", "sides"),
    *(_released(tr_later("Skirmish games"), system) for system in ("sides", "batches")),
    Game("Star Trek Adventures", "sides first=players cut_in=turn", terms=(Word("stress", "hp"),)),
    Game(
        "Fabula Ultima",
        "sides first=players",
        advice=tr_later("If the group check fails, the GM sets the rule `first` to `monsters`."),
    ),
    _released("BattleTech", "proportional"),
    _released("Alpha Strike", "proportional"),
    _released("Lancer", "lancer"),
    _released("Draw Steel", "draw-steel"),
    _released(tr_later("Homebrew"), "cards"),
    Game("Bolt Action", "cards cards_for=sides"),
    *(
        _released(title, system, also=also)
        for title, also in (
            ("Vampire: the Masquerade", ("VtM",)),
            ("Werewolf: the Apocalypse", ()),
            ("Mage: the Ascension", ()),
            ("World of Darkness", ("WoD",)),
        )
        for system in ("interrupts", "declare")
    ),
    _released("Call of Cthulhu", "static", also=("CoC",)),
    _released("GURPS", "static"),
    _released("Delta Green", "static"),
    Game(
        "Warhammer Fantasy 4e",
        "static",
        also=("WFRP", "Warhammer Fantasy Roleplay"),
        advice=tr_later("Give your Initiative as your number, and your Agility as `tiebreak`."),
        terms=(Word("wounds", "hp"),),
    ),
    _released("Fate Condensed", "popcorn"),
    _released("Marvel Heroic", "popcorn"),
    _released("Sentinel Comics", "popcorn"),
    Game("Daggerheart", "popcorn again=on"),
    _released("Savage Worlds", "savage-worlds", also=("SWADE",)),
    _released("Deadlands", "savage-worlds"),
    _released("Troika!", "troika"),
    _released("Dragonbane", "year-zero"),
    _released("Alien", "year-zero"),
    _released("Vaesen", "year-zero"),
    _released("Forbidden Lands", "year-zero reroll=never"),
    _released("Genesys", "genesys"),
    _released(
        "Star Wars", "genesys", also=("Edge of the Empire", "Age of Rebellion", "Force and Destiny")
    ),
    _released("Shadowrun 5e", "shadowrun"),
    _released("Shadow of the Demon Lord", "demon-lord", also=("SotDL",)),
    Game("Cosmere", "demon-lord", terms=(Word("health", "hp"),)),
    Game(
        "Feng Shui",
        "ticks die=d6",
        advice=tr_later("Your bonus is your Speed, and a tick is a shot."),
        terms=(Word("speed", "bonus"),),
    ),
    Game(
        "Hackmaster",
        "ticks die=d12 order=low",
        advice=tr_later("A tick is a second. Pay your weapon's speed with **Cost**."),
        terms=(_INITIATIVE,),
    ),
)
