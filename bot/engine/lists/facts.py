"""What may follow a name: a count, a bonus, labelled numbers, and brackets of them."""

import re
from collections.abc import Callable, Iterator
from functools import partial
from itertools import islice

from bot.engine.base.refusal import Refusal
from bot.engine.lists.entry import MENTION, NO, YES, Fact, note
from bot.engine.lists.shapes import AMOUNT, BRACKET, DICE, IS, NUMBER, QUOTED, SIGN, TERM
from bot.engine.lists.vocabulary import HEADING, NOTE, SUBTITLE, Phrase, Vocabulary, Word

_STRETCH = 1000
_LARGEST_BAND = 12  # In `Ogre (59)`, the number is more likely hit points.
_LARGEST_BONUS = 9  # With no sign, anything larger may be a total.
_END = r"(?=[ :(\[（×,;)]|\.?$|\. )"
# Before anything but a bare number, a dash only sets facts apart.
_LEAD = re.compile(
    rf"(?: ?[:|·] |\. (?=[A-Z]{{2}})| [-–—] (?!\d)| [-–—] (?={AMOUNT} ?[a-zA-Z]{{2}})|[: ])?"
)
_BRACKET = re.compile(BRACKET)
_ASIDE = re.compile(rf"[ :.|·–—-]{{0,3}}[(\[（] ?({SIGN}?\d[-+–\d dx/.']{{0,30}})[)\]）]")

Meaning = Callable[[re.Match[str]], list[Fact]]
Form = tuple[re.Pattern[str], Meaning]


def _form(pattern: str, meaning: Meaning | str) -> Form:
    """A pattern with what a match means. For a key, the first group that matched is the value."""
    if isinstance(key := meaning, str):
        return _form(pattern, lambda match: [Fact(key, _value(match))])
    return re.compile(f"(?:{pattern}){_END}", re.IGNORECASE), key


def _value(match: re.Match[str]) -> str:
    return next(filter(None, match.groups()), match[0])


def _noted(word: Word, match: re.Match[str]) -> list[Fact]:
    implied = word.implies and word.implies(_value(match))
    return [note(match[0]), *([Fact(word.fills, implied, implied=True)] if implied else [])]


def unlabelled(number: str) -> Fact:
    """The likeliest meaning of a number that no word explains."""
    is_few = number.isdecimal() and int(number[:9]) <= _LARGEST_BAND
    key = "bonus" if re.match(SIGN, number) else "count" if is_few else "hp"
    return Fact(key, number, doubtful=True)


def _is_stray(clause: str, separator: str, before: list[Fact]) -> bool:
    """Whether a clause starts with a number that nothing before it explains."""
    after = next((fact.key for fact in reversed(before) if not fact.implied), "")
    if not after or (after == "hp" and separator == ","):
        return clause[0].isdigit()
    return after != NOTE and bool(_ASIDE.fullmatch(f"({clause})"))


class Facts:
    """The forms that a fact takes in one vocabulary."""

    def __init__(self, vocabulary: Vocabulary) -> None:
        self.vocabulary, say = vocabulary, vocabulary.language
        more_hp = (w.label for w in vocabulary.words if w.fills == "hp" and not w.implies)
        hp, init = f"(?:{'|'.join([say.hp, *more_hp])})", f"(?:{say.initiative})"
        dice = "|".join(w.label for w in vocabulary.words if w.fills == "hp" and w.implies) or hp
        edge = rf"{say.advantage}|\((?:{say.advantage})\)"
        trailing = "|".join([hp, *(w.label for w in vocabulary.words if w.trails)])
        more = rf"(?: ?{SIGN} ?{TERM}(?! ?(?:{trailing})\b(?!{IS}\d))){{0,20}}+(?: ?(?:{edge}))?"
        first = rf"(?:\d{{1,3}}\.\d\d?|{TERM})" if vocabulary.has_decimals else TERM
        self._bonus = rf"{IS}((?:{SIGN} ?)?{first}{more})(?: \(\d+\))?"
        # A number followed by a name is the next creature's count, not more hit points.
        others = rf"(?:, ?{AMOUNT}(?= (?:{say.each})| ?[,;(\[]|\.?$)){{0,99}}"
        after_hp = rf"(?: ?\({DICE}[-+−–\d ]{{0,12}}\))?(?: (?:{say.each}))?"
        self._cut = re.compile(
            rf"(?<!\S)(?:{QUOTED})|{BRACKET}|\b(?:{say.hp}){IS}{AMOUNT}{others}|\d,\d{{3}}\b"
            "|(?P<cut>[,;，；、])",
            re.IGNORECASE,
        )
        self.labelled = [
            _form(rf"{hp}{IS}({DICE} {SIGN}\d+|{AMOUNT}{others}){after_hp}", "hp"),
            # A monster of several sizes, as in `13/18/22 hp`, is taken at the first.
            _form(
                rf"(\d++)(?: ?/ ?\d++){{1,9}} ?{hp}", lambda m: [Fact("hp", m[1], doubtful=True)]
            ),
            # In `Hit Dice 1 hp`, the number is no count of dice.
            _form(rf"(?:(?:{dice}){IS})?({AMOUNT}) ?{hp}(?!{IS}\d| per ){after_hp}", "hp"),
            *(form for word in vocabulary.words for form in self._forms_of(word)),
            _form(init + self._bonus, self._initiative),
        ]
        any_labelled = "|".join(pattern.pattern for pattern, _ in self.labelled)
        self._statistic = re.compile(rf"(?<![\w/+–−-])(?=\w)(?:{any_labelled})", re.IGNORECASE)
        phrases = [term for term in vocabulary.terms if isinstance(term, Phrase)]
        self.claims = [
            (re.compile(phrase.pattern, re.IGNORECASE), phrase)
            for phrase in phrases
            if phrase.fills not in (HEADING, SUBTITLE) and not phrase.anywhere
        ]
        anywhere = [
            *self.labelled,
            *(
                _form(p.pattern, (lambda m: [note(m[0])]) if p.fills == NOTE else p.fills)
                for p in phrases
                if p.anywhere
            ),
            _form(rf"[x×] ?({AMOUNT})|(\d++) ?[x×](?! (?-i:[A-Z][a-z])| \d+(?! ?[a-z]))", "count"),
            # In `Orc — 4` the dash is punctuation, and the number could be anything.
            _form(rf"(?![–—―] )({SIGN} ?{first}{more})", "bonus"),
        ]
        # Case is ignored for ASCII alone, or `fİxed` would match and then be no known key.
        keys = f"(?a:{'|'.join(map(re.escape, vocabulary.traits)) or '(?!)'})"
        codes = "".join(f"|{word.label}" for word in vocabulary.words if word.signed)
        stop = rf"{keys}|{hp}|{init}{codes}|{say.side}|{say.hidden}|{say.group}|{say.turns}|x\d+"
        value = rf"(?: ?[:=] ?| )([^ :=]++(?: (?!(?:{stop})\b)[^ ]++){{0,9}})"
        self._bracketed = [
            *(
                form
                for w in vocabulary.words
                if w.fills in vocabulary.traits
                for form in self._forms_of(w)
            ),
            # `Legendary Resistance 3/day` only begins like a trait.
            _form(rf"(?!(?-i:[A-Z]\w+ [A-Z]\w+ \d/))({keys}){value}", self._trait),
            _form(rf"(?:{say.side}) ({QUOTED})", lambda match: [Fact("side", match[1][1:-1])]),
            _form(rf"(?:{say.side}){value}", "side"),
            *self._switch("hidden", say.hidden),
            *self._switch("group", say.group),
            _form(rf"(?:{say.turns}){IS}(\d+)|(\d+) (?:{say.turns})", "turns"),
            _form(rf"(?:{say.count}){IS}({AMOUNT})", "count"),
            _form(rf"({SIGN}{TERM}) {init}(?!{IS}{SIGN}?\d)|({edge})", "bonus"),
            *(
                _form(w.label, partial(lambda w, _: [Fact(w.fills, w.means)], w))
                for w in vocabulary.words
                if w.means
            ),
            *anywhere,
        ]
        # Capitals tell `Dark Pool` and `Hidden One`, which are names, from options.
        self._bare = [
            _form(rf"(?-i:({keys})){IS}((?-i:\d\w*))", self._trait),
            _form(rf"(?-i:{say.turns}){IS}(\d\w*)", "turns"),
            _form(rf"(?-i:(?:{say.side}):? ([A-Z][^ ]*))", "side"),
            _form(rf"(?-i:{say.hidden})", lambda _: [Fact("hidden", YES)]),
            _form(rf"(?-i:{say.group})", lambda _: [Fact("group", YES)]),
            _form("(?-i:adv|dis)", "bonus"),
            *anywhere,
        ]
        self._mentions = {
            "hp": re.compile(rf"\b{hp}{IS}({AMOUNT})|\b({AMOUNT}) ?{hp}\b", re.IGNORECASE),
            "bonus": re.compile(rf"\b{init}{IS}({SIGN}?\d+)|\b(\d+) {init}\b", re.IGNORECASE),
            "hidden": re.compile(rf"\b(?:{say.hidden}|{say.hiding})\b", re.IGNORECASE),
        }
        self.hidden = self._mentions["hidden"]

    def _forms_of(self, word: Word) -> Iterator[Form]:
        is_noted = word.fills == NOTE or word.implies
        if word.means or (word.fills == "hp" and not is_noted):
            return
        label, each = f"(?:{word.label})", self.vocabulary.language.each
        meaning: Meaning | str = partial(_noted, word) if is_noted else word.fills
        sign = rf"(?: ?[:=] ?| )({SIGN}(?:{NUMBER}))|" if word.signed else ""
        is_bonus = word.fills == "bonus" and not is_noted
        yield _form(label + (self._bonus if is_bonus else rf"(?:{sign}{IS}({NUMBER}))"), meaning)
        if word.trails:
            yield _form(rf"({NUMBER}) ?{label}(?!{IS}\d)(?: (?:{each}))?", meaning)

    def _switch(self, key: str, word: str) -> Iterator[Form]:
        say = self.vocabulary.language
        off = rf"(?:{word}){IS}(?:{say.no})|(?:{say.no}) (?:{word})"
        yield _form(off, lambda _: [Fact(key, NO)])
        yield _form(rf"(?:{word})(?:{IS}(?:{say.yes}))?", lambda _: [Fact(key, YES)])

    def _initiative(self, match: re.Match[str]) -> list[Fact]:
        is_large = match[1].isdecimal() and int(match[1][:9]) > _LARGEST_BONUS
        return [Fact("bonus", match[1], doubtful=is_large and self.vocabulary.has_totals)]

    def _trait(self, match: re.Match[str]) -> list[Fact]:
        fact = Fact(match[1].casefold(), match[2])
        try:
            self.vocabulary.traits[fact.key](fact.value, fact.key)
        except Refusal:
            if not fact.value.lstrip("+-").isdecimal():  # A number is meant, and past its limit.
                return [note(match[0], doubtful=True)]
        return [fact]

    def statistics(self, text: str) -> Iterator[tuple[re.Match[str], list[Fact]]]:
        """Each labelled number anywhere in a line, with what it says."""
        at = 0
        while at < len(text):
            # A search holds up every other thread, so a long line is searched in stretches.
            found = self._statistic.search(text, at, at + _STRETCH + 100)
            at = found.end() if found else at + _STRETCH
            for pattern, meaning in self.labelled if found else ():
                if found and (match := pattern.match(text, found.start())):
                    at = match.end()
                    yield match, meaning(match)
                    break

    def cut(self, text: str) -> Iterator[tuple[str, str]]:
        """What stands between commas and semicolons, each after the mark that came before it."""
        start, separator = 0, ","
        for match in self._cut.finditer(f"{text},"):
            if match["cut"]:
                if part := text[start : match.start()].strip():
                    yield separator, part
                start, separator = match.end(), match["cut"]

    def run(self, text: str, at: int = 0, bracketed: bool = False) -> tuple[list[Fact], int]:
        """As many facts as follow one another from `at`, and where they end."""
        facts: list[Fact] = []
        while True:
            # After `AC 6` or `hp 2d6`, a bare `(13)` or `(+2)` is not a count or a bonus.
            is_stat = facts and (facts[-1].key in ("hp", NOTE) or facts[-1].implied)
            if is_stat and _ASIDE.match(text, at):
                return facts, at
            found, end = self.next(text, at, bracketed)
            if end == at:
                return facts, at
            facts += found
            at = end

    def next(self, text: str, at: int, bracketed: bool = False) -> tuple[list[Fact], int]:
        """The one fact or bracket that stands at `at`, if any, and where it ends."""
        start = lead.end() if (lead := _LEAD.match(text, at)) else at
        if bracket := _BRACKET.match(text, start):
            return self.clauses(bracket[0][1:-1]), bracket.end()
        for pattern, meaning in self._bracketed if bracketed else self._bare:
            if match := pattern.match(text, start):
                return meaning(match), match.end()
        return [], at

    def clauses(self, text: str) -> list[Fact]:
        """The facts in a bracket's text. A clause that is not all facts goes whole to the note."""
        facts: list[Fact] = []
        for separator, clause in self.cut(text):
            found, end = self.run(clause, bracketed=True)
            if not facts and re.fullmatch(AMOUNT, clause):
                facts.append(Fact("count", clause))
            elif claimed := self.claim(clause):
                facts += claimed
            elif clause[end:] in ("", ".") and not self._is_one_note(clause, found):
                facts += [
                    f._replace(value=separator + f.value[1:]) if f.key == NOTE else f for f in found
                ]
            elif end < len(clause) and _is_stray(clause, separator, facts):
                is_number = re.fullmatch(f"{SIGN}?{AMOUNT}", clause)
                facts += [unlabelled(clause)] if is_number else self.remark(clause, doubtful=True)
            else:
                facts += self.remark(clause, separator)
        return facts

    def claim(self, text: str) -> list[Fact]:
        """The fact for the first `Phrase` of the vocabulary that matches the whole text, if any."""
        found = (phrase for pattern, phrase in self.claims if pattern.fullmatch(text))
        return [Fact(one.fills, one.implies or text, bool(one.implies)) for one in found][:1]

    def noted(self, text: str, separator: str = ",") -> list[Fact]:
        """A note, and what is implied by a statistic at the start of any of its clauses."""
        closed_up = re.sub(rf"(?<=\d) (?={SIGN}\d)", "", text)
        found = (self.statistics(clause) for _, clause in self.cut(closed_up))
        led = (facts for some in found for match, facts in islice(some, 1) if not match.start())
        return [note(text, separator), *(f for facts in led for f in facts if f.implied)]

    def remark(self, text: str, separator: str = ",", *, doubtful: bool = False) -> list[Fact]:
        """A note that may mean more than it is read as. One that speaks of hiding hides."""
        meant = [Fact(MENTION, key) for key, words in self._mentions.items() if words.search(text)]
        hides = [Fact("hidden", YES, implied=True)] if self.hidden.search(text) else []
        said, *implied = self.noted(text, separator)
        return [*meant, said._replace(doubtful=doubtful), *implied, *hides]

    def _is_one_note(self, clause: str, found: list[Fact]) -> bool:
        """Whether a clause only seems to hold a count or a bonus, as `Dmg 1d6 x2` does."""
        keys = [fact.key for fact in found if not (fact.implied or fact.doubtful)]
        is_labelled = any(mention.search(clause) for mention in self._mentions.values())
        return keys[:1] == [NOTE] and {*keys} <= {NOTE, "count", "bonus"} and not is_labelled
