"""Every game that can be started by name. Those of one system are listed best known first."""

from bot.engine.base.words import tr_later
from bot.engine.contract.game import Game
from bot.engine.lists import Word

_INITIATIVE = Word("init(?:iative)?", "bonus")
_LEAVE_BONUS = tr_later("A bonus would make you slower here, so leave it at 0.")
_D10 = tr_later("d10 + bonus, highest first")
_BASIC_PHASES = "phases=move,missile,magic,melee phasing=by-side ties=together"

GAMES = (
    Game(
        "D&D",
        "classic at_zero=death-saves-later",
        also=("Dungeons & Dragons", "5e"),
        editions=("3", "3.5", "4", "5", "5.5", "2014", "2024"),
    ),
    Game("Pathfinder", "classic ties=monsters attacks=degrees", also=("PF2e",), editions=("2",)),
    Game("Starfinder", "classic attacks=ask", editions=("1", "2")),
    Game("13th Age", "classic shift=fight", editions=("1", "2")),
    Game(
        "Shadowdark",
        "classic order=clockwise",
        tr_later("The highest roll starts, and play goes round the table"),
    ),
    Game(
        "Chronicles of Darkness",
        "classic die=d10 shift=fight attacks=ask",
        _D10,
        also=("CofD",),
        editions=("2",),
        bonus_is="dexterity-and-composure",
        advice=tr_later("Your bonus is Dexterity + Composure. **Shift** takes a weapon's penalty."),
        terms=(_INITIATIVE, Word("health", "hp")),
    ),
    Game(
        "Cyberpunk RED",
        "classic die=d10 attacks=ask",
        _D10,
        bonus_is="reflexes",
        advice=tr_later("Your bonus is your REF."),
        terms=(Word("ref", "bonus"),),
    ),
    Game(
        "Mythras",
        "classic die=d10 cut_in=react attacks=ask",
        tr_later("d10 + bonus, highest first; a reaction costs a turn"),
        bonus_is="dex-and-int",
        advice=tr_later(
            "Action Points are turns. The GM gives them: `/init edit Players turns:2`."
        ),
        terms=(Word("action points|ap", "turns"), Word("initiative bonus", "bonus", signed=True)),
    ),
    Game(
        "Numenera",
        "classic ties=players blocks=on attacks=ask",
        tr_later("Players roll a d20 to go before the monsters"),
        also=("Cypher System",),
        advice=tr_later("Monsters do not roll. Add them with their target number as `fixed`."),
        terms=(Word("health", "hp"),),
    ),
    Game(
        tr_later("Greyhawk initiative"),
        "classic die=none modifier=ask reroll=round order=low",
        tr_later("Roll your action's dice each round, lowest first"),
        bonus_is="delay",
        advice=_LEAVE_BONUS,
    ),
    Game(
        tr_later("Speed factor"),
        "classic modifier=ask reroll=round",
        tr_later("d20 + bonus + your action's modifier each round, highest first"),
    ),
    Game(
        tr_later("Weapon speed"),
        "classic die=d10 modifier=ask reroll=round order=low ties=together attacks=ask",
        tr_later("d10 + your weapon's speed each round, lowest first"),
        bonus_is="delay",
        advice=_LEAVE_BONUS,
    ),
    Game(
        "Old-School Essentials",
        "whole-sides attacks=descending at_zero=dead-later",
        also=("OSE", "OSR"),
        full_rules=_BASIC_PHASES,
    ),
    Game("Mörk Borg", "whole-sides"),
    Game("B/X", "whole-sides attacks=descending at_zero=dead-later", full_rules=_BASIC_PHASES),
    Game(
        "AD&D 2e",
        "whole-sides die=d10 first=loser ties=together attacks=descending at_zero=dead-later",
        tr_later("A d10 for each side, and the lower side goes first"),
        editions=("2",),
    ),
    Game(
        "Swords & Wizardry",
        "whole-sides phases=move,fight phasing=each attacks=ascending at_zero=dead-later",
        tr_later("Each side moves, and then each side fights"),
        also=("S&W",),
    ),
    *(
        Game(
            title,
            "whole-sides first=players attacks=armor",
            tr_later("No dice: all the players, then all the monsters"),
            editions=("1", "2"),
            advice=tr_later(
                "Whoever fails the first round's DEX save loses that turn: the GM marks them "
                "with `/init edit acted:True`."
            ),
        )
        for title in ("Cairn", "Into the Odd")
    ),
    Game("Knave", "whole-sides attacks=ascending", editions=("1",)),
    Game("Kill Team", "sides"),
    Game("One Page Rules", "sides"),
    *(Game(tr_later("Skirmish games"), system) for system in ("sides", "batches")),
    Game(
        "Star Trek Adventures",
        "sides first=players cut_in=turn",
        tr_later("No dice: the sides alternate, and one can keep the initiative"),
        editions=("1", "2"),
        terms=(Word("stress", "hp"),),
    ),
    Game(
        "Fabula Ultima",
        "sides first=players",
        tr_later("No dice: players first, then the sides alternate"),
        advice=tr_later("If the group check fails, the GM sets the rule `first` to `monsters`."),
    ),
    Game("BattleTech", "proportional"),
    Game("Alpha Strike", "proportional"),
    Game("Lancer", "lancer", names_its_system=True),
    Game("Draw Steel", "draw-steel", names_its_system=True),
    Game(tr_later("Homebrew"), "cards"),
    Game(
        "Bolt Action",
        "cards cards_for=sides",
        tr_later("Each card drawn gives one side a turn"),
        editions=("1", "2", "3"),
    ),
    *(
        Game(title, system, also=also, editions=("20",))
        for title, also in (
            ("Vampire: the Masquerade", ("VtM",)),
            ("Werewolf: the Apocalypse", ()),
            ("Mage: the Ascension", ()),
        )
        for system in ("interrupts", "declare")
    ),
    *(
        Game("World of Darkness", system, also=("WoD",), editions=("20",), names_its_system=True)
        for system in ("interrupts", "declare")
    ),
    Game("Call of Cthulhu", "static", also=("CoC",), editions=("6", "7"), bonus_is="score/dex"),
    Game(
        "GURPS",
        "static",
        editions=("3", "4"),
        bonus_is="score/basic-speed",
        advice=tr_later("Your number is your Basic Speed, such as 5.75."),
    ),
    Game("Delta Green", "static", bonus_is="score/dex-statistic"),
    Game(
        "Warhammer Fantasy 4e",
        "static",
        also=("WFRP", "Warhammer Fantasy Roleplay"),
        editions=("4",),
        bonus_is="score/initiative",
        advice=tr_later("Give your Initiative as your number, and your Agility as `tiebreak`."),
        terms=(Word("wounds", "hp"),),
    ),
    Game("Fate Condensed", "popcorn"),
    Game("Marvel Heroic", "popcorn"),
    Game("Sentinel Comics", "popcorn"),
    Game(
        "Daggerheart",
        "popcorn again=on",
        tr_later("No dice: pass the spotlight to anyone, as often as you like"),
    ),
    Game("Savage Worlds", "savage-worlds", also=("SWADE",), names_its_system=True),
    Game("Deadlands", "savage-worlds"),
    Game("Troika!", "troika", names_its_system=True),
    Game("Dragonbane", "year-zero"),
    Game("Alien", "year-zero"),
    Game("Vaesen", "year-zero"),
    Game("Forbidden Lands", "year-zero reroll=never"),
    Game("Genesys", "genesys", names_its_system=True),
    Game(
        "Star Wars", "genesys", also=("Edge of the Empire", "Age of Rebellion", "Force and Destiny")
    ),
    Game("Shadowrun 5e", "shadowrun", editions=("5",), names_its_system=True),
    Game("Shadow of the Demon Lord", "demon-lord", also=("SotDL",)),
    Game("Cosmere", "demon-lord", terms=(Word("health", "hp"),)),
    Game(
        "Feng Shui",
        "ticks die=d6",
        tr_later("d6 + Speed, and each action costs shots"),
        editions=("1", "2"),
        bonus_is="speed",
        advice=tr_later("Your bonus is your Speed, and a tick is a shot."),
        terms=(Word("speed", "bonus"),),
    ),
    Game(
        "Hackmaster",
        "ticks die=d12 order=low",
        tr_later("The seconds count up from a d12, and each action takes some"),
        editions=("5",),
        bonus_is="seconds",
        advice=tr_later("A tick is a second. Pay your weapon's speed with **Cost**."),
        terms=(_INITIATIVE,),
    ),
)
