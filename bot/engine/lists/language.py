"""The plain words of a list. Each text is a regular expression, with `|` between choices."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from bot.engine.base import typed
from bot.engine.base.words import tr_as
from bot.engine.dice.formula import edge_words


@dataclass(frozen=True, eq=False, kw_only=True)
class Language:
    """The words of one language that the grammar and the headings look for."""

    die: str  # Letters besides d that stand for a die, as the German W does.
    numbers: Mapping[str, int]
    own_numbers: str  # Number words that are not English. They may stand before a capital.
    articles: str
    plural: str  # How a plural ends.
    joins: str
    small: str  # Words that make a sentence, and are in few names.
    vague: str  # Counts that give no number.
    ranks: str  # A number after one of these is part of a name.
    of: str
    each: str
    yes: str
    no: str
    hp: str
    initiative: str
    advantage: str
    count: str
    turns: str
    side: str
    hidden: str
    hiding: str  # Words that suggest a creature is hidden. They hide it only in a preview.
    visible: str
    states: str  # Words for how a creature is, as in `2 dogs, chained`.
    pronouns: str  # A sentence that starts with one is about the creature before it.
    others: str  # After a count, these name nobody.
    group: str
    allies: str
    creatures: str  # Titles over a list of creatures.
    titles: str  # Other titles and measures in a GM's notes, which are never a creature's name.
    asides: str  # Titles under which no creatures are listed.
    total: str
    unlabelled: tuple[str, ...]  # Labels for the numbers in Obsidian's `Goblin, 7, 15, 2`.
    columns: Mapping[str, str]  # The headings of a sheet, besides the words above.


_SPELT = "one two three four five six seven eight nine ten eleven twelve"

ENGLISH_WORDS = Language(
    die=typed.NOTHING,
    numbers={word: number for number, word in enumerate(_SPELT.split(), 1)}
    | {"a dozen": 12, "fifteen": 15, "twenty": 20, "a": 1, "an": 1},
    own_numbers=typed.NOTHING,
    articles="an?",
    plural="s|men|folk",
    joins="and|&|plus",
    small="an?|the|and|&|or|but|not?|if|when|while|until|then|at|in|into|on|to|by|for|from|with|per"
    "|behind|near|under|after|is|are|was|were|will|can|ha(?:s|ve)|they|there|their|it|its|he|she",
    vague=r"dozens?|hundred|pair|couple|trio|several|some|few|many|each|all"
    r"|(?:thir|four|six|seven|eigh|nine)teen|(?:twen|thir|for|fif|six)ty(?:-\w+)?",
    ranks="level|lvl|tier|rank|type|mk|mark|model|unit|squad|room",
    of="of",
    each=r"each|ea\b",
    yes="yes|true|on",
    no="not?|false|off",
    hp="hps?|hit ?p(?:oin)?ts?",
    initiative="init(?:iative)?(?: bonus| mod(?:ifier)?)?",
    advantage="(?:with )?(?:adv|dis)(?:advantage|antage|adv)?",
    count="qty|count",
    turns="turns?",
    side="side",
    hidden="hidden",
    hiding="hiding|hides? (?:in|behind|under)|concealed|unseen|lurk(?:s|ing)|l(?:ying|ies?) in wait"
    r"|[gd]m only|(?:un|not (?:yet )?)revealed|not (?:yet )?visible|^secret$|^invisible:?$"
    r"|secret (?:creature|monster|enem|foe)\w*",
    visible="(?<!not )(?<!yet )(?:visible|revealed)|in (?:plain )?sight|in the open",
    states=r"\w{3,}ed|\w{3,}(?<!l)ing|asleep",
    pronouns="he|she|it|they",
    others="more|others?",
    group="group(?:ed)?",
    allies="ally|allies|friend(?:ly)?|players|party|pcs",
    creatures="creatures?|monsters?|enemies|encounter|foes|npcs|combatants",
    titles=r"name|qty|stat ?block|stats|(?:encounter|wave|area|room|round) \d+|\w+ encounter"
    r"|xp|minutes|hours|(?:ft|feet)\b.*|(?:\w+ )?damage"
    r"|ambush|still|currently|initially|starts?|[cgsp]p|coins|gold(?: pieces)?"
    r"|level|location|setup|objective|environment|reinforcements|(?:adjusted|total)(?: \w+)?",
    asides=r"(?:\w+ )?(?:tactics|strategy|treasure|loot|rewards?|notes?|terrain|difficulty"
    r"|inventory|equipment)",
    total="(?:grand |sub)?totals?(?: xp)?:?|sum",
    unlabelled=("hp", "AC", "init", "XP"),
    columns={
        "name": r"(?:monster |creature |npc )?names?",
        "kind": r"monsters?|creatures?|enemy|enemies|combatants?|npcs?|characters?",
        "count": r"quantity|amount|how many|(?:no|num|number)\.? appearing",
        "number": r"#|no|nr|num|number",
        "bonus": r"ini|bonus|mod|modifier",
        "hp": r"(?:max |avg |average )?(?:hps?|hit ?p(?:oin)?ts?)(?: each| max)?",
        "side": r"team",
        "remark": r"notes?|comments?|remarks?",
        "stat": r"level|size|type|source|alignment",
    },
)


def table_language() -> Language:
    """English, with the words of the catalogue in force beside its own."""
    # Translators: The numbers from 1 to 12, in order. Put "/" between the forms of one number.
    # Leave a place empty if its word is also a monster, as the German "elf" is.
    spelt = tr_as(
        "typed", "a/one, two, three, four, five, six, seven, eight, nine, ten, eleven, twelve"
    )
    forms = [typed.own_words(words.replace("/", ",")) for words in spelt.split(",")]
    numbers = {
        spelling.lower(): number
        for number, words in enumerate(forms, 1)
        for word in words
        for spelling in typed.spellings(word)
    }
    own = {key: typed.any_of(listed) for key, listed in _listed().items()} | {
        "die": typed.die_letters(),
        "own_numbers": typed.any_of(spelt.replace("/", ",")),
        "articles": typed.any_of(",".join(forms[0])),
        "plural": typed.any_of(",".join(several for _, several in typed.plural_endings())),
        "joins": typed.and_words(),
        "of": typed.of_words(),
        "hp": typed.hit_point_words(),
        "advantage": "|".join(edge_words().values()),
    }
    own["small"] += f"|{own['joins']}|{own['articles']}"
    own["each"] = rf"(?:{own['each']})\b"
    own["kind"], english = own["creatures"], ENGLISH_WORDS
    return replace(
        english,
        numbers={**numbers, **english.numbers},
        columns={k: f"{v}|{own.get(k, typed.NOTHING)}" for k, v in english.columns.items()},
        **{k: f"{own[k]}|{v}" for k, v in vars(english).items() if k in own},  # type: ignore[arg-type]
    )


def _listed() -> dict[str, str]:
    return {
        # Translators: Words that show a line to be a sentence, and not a name. Leave out "of".
        "small": tr_as("typed", "the, or, but, not, if, when, at, in, with, is, are, they"),
        # Translators: Counts that give no number.
        "vague": tr_as("typed", "some, several, many, dozen"),
        # Translators: After hit points, as in "3 Orcs hp 7 each".
        "each": tr_as("typed", "each"),
        # Translators: In a spreadsheet's cell.
        "yes": tr_as("typed", "yes, true"),
        # Translators: In a spreadsheet's cell, or as in "no group" and "not hidden".
        "no": tr_as("typed", "no, not, false"),
        # Translators: Before a bonus, as in "Elf init +2".
        "initiative": tr_as("typed", "init, initiative"),
        # Translators: The heading of a column that says how many there are.
        "count": tr_as("typed", "count, quantity"),
        # Translators: The heading of a column of names.
        "name": tr_as("typed", "name"),
        # Translators: The heading of a column of notes.
        "remark": tr_as("typed", "notes, comments"),
        # Translators: As in "Hydra (3 turns)".
        "turns": tr_as("typed", "turn, turns"),
        # Translators: As in "Orc (side Raiders)".
        "side": tr_as("typed", "side"),
        # Translators: As in "Spy (hidden)", in every gender and number.
        "hidden": tr_as("typed", "hidden"),
        # Translators: As in "Orc x6 (group)".
        "group": tr_as("typed", "group"),
        # Translators: They put someone on the players' side. Include the name of that side.
        "allies": tr_as("typed", "ally, allies, players"),
        # Translators: Titles above a list of monsters. Include the name of their side.
        "creatures": tr_as("typed", "monster, monsters, creatures, enemies"),
        # Translators: Titles in a GM's notes under which no monsters are listed.
        "asides": tr_as("typed", "tactics, treasure, loot, notes, terrain"),
    }
