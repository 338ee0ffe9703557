"""Finding who is meant by a typed name, or by several."""

import re
from collections.abc import Callable, Iterable, Sequence
from functools import cache, cached_property
from typing import NamedTuple, NoReturn, TypeVar

from bot.engine.base.names import listing, plurals, split_number
from bot.engine.base.refusal import Refusal
from bot.engine.base.text import fold, parse_name, plain_signs, quote, tidy, unaccented
from bot.engine.base.typed import and_words, any_of
from bot.engine.base.words import sentences, tr, tr_as
from bot.engine.model.actions import Several, Who
from bot.engine.model.fight import MONSTERS, PLAYERS, Combatant, Status, individuals_of
from bot.engine.model.wording import names_of, side_title, tr_about

MAX_WHO = 1000

_MENTION = re.compile("<@!?([0-9]{1,20})>")

Found = list[Combatant]
Value = TypeVar("Value")


class Match(NamedTuple):
    """What one piece of the typed text stands for."""

    found: Found
    unnamed: Found = []  # Those of `found` who were named only as part of a side, kind or group.


def _whole(crowd: Found) -> Match | None:
    return Match(crowd, crowd) if crowd else None


def _named(found: Found) -> Match | None:
    return Match(found) if found else None


def _group(group: Combatant) -> Match:
    """Match a group's members. Its name counts as naming only those who share its status."""
    return Match(
        group.individuals, [one for one in group.members if one.status is not group.status]
    )


class Unknown(Refusal):
    """Raised when nobody has the name that was typed."""


class Lookup:
    """Finds combatants by typed name or by id. The name of one who has left finds nobody else."""

    def __init__(
        self,
        among: Sequence[Combatant],
        departed: Sequence[Combatant] = (),
        *,
        any_word: bool = True,
        is_party: bool = False,
    ) -> None:
        """With `any_word`, a later word of a name finds it too, as `Dragon` does Red Dragon."""
        self._among = among
        self._departed = departed
        self._any_word = any_word
        self._is_party = is_party

    @cached_property
    def _everyone(self) -> Found:
        return individuals_of(self._among)

    def one(self, who: Who) -> Combatant:
        """Find exactly one combatant. A member of a group finds the group."""
        if isinstance(who, int):
            return self._with_id(who)[0]
        found = self.takers(self.several(who, kinds=True))
        if len(found) > 1:
            raise _ambiguous(who, [c.name for c in found])
        return found[0]

    def takers(self, individuals: Sequence[Combatant]) -> Found:
        """The combatants who take these individuals' turns: themselves, or their groups."""
        wanted = set(individuals)
        return [c for c in self._among if not wanted.isdisjoint(c.individuals)]

    def several(
        self, who: Several, *, sides: bool = False, kinds: bool = False, unseen: bool = False
    ) -> Found:
        """Find the individuals that `who` names, in roster order.

        With `sides`, the beginning of a side's name will do. With `kinds`, a bare `Goblin` is every
        goblin. A whole side or kind includes its hidden members only with `unseen`, or if it has no
        others.
        """
        matches = self._matches(who, sides, kinds, unseen)
        return self._in_order({one for match in matches for one in match.found})

    def sparing_the_fallen(self, who: Several, *, sides: bool) -> tuple[Found, Found]:
        """Find as `several` does, and return two lists: those meant, and those spared.

        The spared are down, and were named only as part of a side, kind or group.
        """
        matches = self._matches(who, sides, kinds=False, unseen=False)
        meant: set[Combatant] = set()
        for found, unnamed in matches:
            meant |= set(found) - {one for one in unnamed if one.status is Status.DOWN}
        spared = {one for match in matches for one in match.found} - meant
        return self._in_order(meant), self._in_order(spared)

    def _in_order(self, wanted: set[Combatant]) -> Found:
        return [c for c in self._everyone if c in wanted]

    def _matches(self, who: Several, sides: bool, kinds: bool, unseen: bool) -> list[Match]:
        if not isinstance(who, str):
            return [self._by_id(number) for number in ((who,) if isinstance(who, int) else who)]
        if len(who) > MAX_WHO:
            raise Refusal(tr("That list of names is too long. Use ranges, like Goblin 1-9."))
        find = cache(lambda piece: self._piece(piece, sides, kinds, unseen))
        return self._list(tidy(who), find)

    def side(self, who: Several) -> str | None:
        """The side that `who` names, in full or by its beginning, or None."""
        if not isinstance(who, str) or not (typed := unaccented(who)):
            return None
        names = [unaccented(c.name) for c in self._everyone]
        called = {side: unaccented(_called(side, typed)) for side in self._sides}
        sides = [side for side in called if called[side].startswith(typed)]
        exact = [side for side in sides if called[side] == typed]
        if typed in names or (not exact and any(name.startswith(typed) for name in names)):
            return None
        return next(iter(exact or sides), None)

    @cached_property
    def _sides(self) -> dict[str, Found]:
        spellings: dict[str, str] = {}
        sides: dict[str, Found] = {}
        for combatant in self._among:
            side = spellings.setdefault(fold(combatant.side), combatant.side)
            sides.setdefault(side, []).extend(combatant.individuals)
        return sides

    @cached_property
    def _sides_as_seen(self) -> dict[str, Found]:
        return {side: _seen_first(crowd, unseen=False) for side, crowd in self._sides.items()}

    @cached_property
    def _groups(self) -> dict[str, Match]:
        return {c.name: _group(c) for c in self._among if c.members}

    def _by_id(self, number: int) -> Match:
        return _group(self._with_id(number)[1])

    def _with_id(self, number: int) -> tuple[Combatant, Combatant]:
        """Find an id: the combatant who takes its turns (maybe a group), and its own bearer."""
        for combatant in self._among:
            for one in (combatant, *combatant.members):
                if one.id == number:
                    return combatant, one
        raise Refusal(tr("They are no longer in the fight."))

    def _list(self, typed: str, find: Callable[[str], Match | None]) -> list[Match]:
        """Match a list of names.

        A name may hold a comma or “and”, so the longest is tried first.
        """
        if whole := find(typed):
            return [whole]
        matches: list[Match] = []
        for part in filter(None, map(str.strip, re.split("[,;]|(?<=[0-9]>) ?(?=<@)", typed))):
            is_one_name = not _is_bare_number(part) and find(part)
            joined = re.split(f"(?i)(?:^| )(?:and|&|{and_words()}) ", part)
            for piece in [part] if is_one_name else filter(None, joined):
                # In `Goblin 1, 3`, the 3 is of the kind before it.
                follows = matches and _is_bare_number(piece)
                kind = split_number(matches[-1].found[-1].name)[0] if follows else ""
                name = f"{kind} {piece}".strip()
                matches.append(find(name) or self._refuse(name))
        return matches or self._refuse(typed)

    def _piece(self, piece: str, sides: bool, kinds: bool, unseen: bool) -> Match | None:
        """Match one name, trying each way to name someone from the surest to the loosest."""
        if not (typed := unaccented(piece)):
            return None
        whole_sides = self._sides if unseen else self._sides_as_seen
        by_side = {_called(side, typed): Match(crowd, crowd) for side, crowd in whole_sides.items()}
        return (
            self._exact(piece, self._groups | by_side)
            or _whole(_seen_first(self._kind(typed, bare=kinds), unseen))
            or _named(self._numbered(typed))
            or self._begun(piece, by_side if sides else {})
            or self._by_word(piece, bare=kinds, unseen=unseen)
            or self._mentioned(piece)
        )

    @cached_property
    def _by_name(self) -> dict[str, Match]:
        return {c.name: Match([c]) for c in self._everyone}

    @cached_property
    def _unaccented(self) -> dict[str, str]:
        """Each name without its accents."""
        return {name: unaccented(name) for name in self._by_name}

    @cached_property
    def _namesakes(self) -> dict[str, list[str]]:
        """The names that are alike but for accents and capitals, by what they have in common."""
        return _grouped((plain, name) for name, plain in self._unaccented.items())

    @cached_property
    def _departed_namesakes(self) -> dict[str, Found]:
        return _grouped((unaccented(c.name), c) for c in individuals_of(self._departed))

    def _exact(self, piece: str, crowds: dict[str, Match]) -> Match | None:
        typed = unaccented(piece)
        namesakes = {name: self._by_name[name] for name in self._namesakes.get(typed, ())}
        for form in (fold, unaccented):
            wanted = form(piece)
            for names in (namesakes, crowds):
                if exact := [name for name in names if form(name) == wanted]:
                    return names[piece if piece in exact else _only(piece, exact)]
            for gone in self._departed_namesakes.get(typed, ()):
                if form(gone.name) == wanted:
                    raise _has_left([gone])
        return None

    def _begun(self, piece: str, sides: dict[str, Match]) -> Match | None:
        names, typed = sides | self._by_name, unaccented(piece)
        plain = {side: unaccented(side) for side in sides} | self._unaccented
        begun = [name for name in plain if plain[name].startswith(typed)]
        return names[_only(piece, begun)] if begun else None

    def _by_word(self, piece: str, *, bare: bool, unseen: bool) -> Match | None:
        """Match a later word of a name, as `Dragon` in Red Dragon. Whole words are tried first."""
        if not self._any_word or _is_bare_number(piece):
            return None
        typed = unaccented(piece)
        holding = {name: plain for name, plain in self._unaccented.items() if typed in plain}
        for ending in (r"(?!\w)", "") if holding else ():
            word = re.compile(rf"(?<!\w){re.escape(typed)}{ending}")
            if not (names := [name for name, plain in holding.items() if word.search(plain)]):
                continue
            if bare and len({split_number(name)[0] for name in names}) == 1:
                return _whole(_seen_first([c for c in self._everyone if c.name in names], unseen))
            return self._by_name[_only(piece, names)]
        return None

    def _mentioned(self, piece: str) -> Match | None:
        """Match `<@id>`, which Discord sends for a person who was picked, or a typed `@name`."""
        if mention := _MENTION.fullmatch(piece):
            theirs = [c for c in self._everyone if c.player == int(mention[1])]
            if not theirs:
                raise Unknown(tr("That person has no character in this fight."))
            names = [c.name for c in _seen_first(theirs, unseen=False)]
            return self._by_name[_only(tr("That person"), names)]
        is_handle = piece.startswith("@") and not piece.startswith("@@")
        return self._piece(piece[1:], sides=False, kinds=False, unseen=False) if is_handle else None

    @cached_property
    def _kinds(self) -> dict[str, dict[int, Combatant]]:
        """Numbered combatants by kind and number. Beside `Goblin 2`, a plain `Goblin` is 1."""
        kinds: dict[str, dict[int, Combatant]] = {}
        parts = [(*split_number(c.name), c) for c in individuals_of(self._departed)]
        parts += [(*split_number(c.name), c) for c in self._everyone]
        numbered = {unaccented(kind) for kind, number, _ in parts if number}
        for kind, number, combatant in sorted(parts, key=lambda part: part[1] is not None):
            if unaccented(kind) in numbered:
                kinds.setdefault(unaccented(kind), {})[number or 1] = combatant
        return kinds

    @cached_property
    def _plurals(self) -> dict[str, set[str]]:
        return {kind: plurals(kind) for kind in self._kinds}

    @cached_property
    def _kind_of(self) -> dict[Combatant, str]:
        """The kind of each individual in the fight, in roster order."""
        return {c: unaccented(split_number(c.name)[0]) for c in self._everyone}

    def _kinds_like(self, typed: str) -> list[str]:
        kinds = self._plurals
        exact = [kind for kind in kinds if typed == kind or typed in kinds[kind]]
        found = exact or [kind for kind in kinds if kind.startswith(typed)]
        if found or not self._any_word:
            return found
        return [k for k in kinds if any(f" {typed}" in one for one in (k, *kinds[k]))]

    def _kind(self, typed: str, *, bare: bool) -> Found:
        # Translators: Before a kind of monster, as in "all goblins". Include any article.
        every = any_of(tr_as("typed", "all, all the, every"))
        if (word := re.sub(f"^(?:(?:all|every)(?: of)?(?: the)?|{every}) ", "", typed)) != typed:
            kinds = self._kinds_like(word) or [word]
        else:
            bare = bare or typed.endswith("s")
            kinds = [
                k for k, many in self._plurals.items() if typed in many or (bare and typed == k)
            ]
        found = [c for c, kind in self._kind_of.items() if kind in kinds] if kinds else []
        if len(names := {split_number(c.name)[0] for c in found}) > 1 and len(kinds) > 1:
            raise _ambiguous(typed, sorted(names))
        return found

    def _numbered(self, typed: str) -> Found:
        """Match `gob 2` or `Goblin 2-4`. A range skips those who have left."""
        match = re.fullmatch(rf"(.*?[^0-9 ]) ?{_numbers()}", plain_signs(typed))
        if match is None or not (kinds := self._kinds_like(match[1])):
            return []
        low, high = sorted((int(match[2]), int(match[3] or match[2])))
        kinds = [kind for kind in kinds if low in self._kinds[kind]] or kinds[:1]
        spelt = {split_number(next(iter(self._kinds[k].values())).name)[0]: k for k in kinds}
        kind = _only(typed, list(spelt))
        members, found = self._kinds[spelt[kind]], []
        for number in range(low, high + 1):
            if number not in members:
                self._refuse(f"{kind} {number}")
            found.append(members[number])
        if not (present := [c for c in found if c in self._kind_of]):
            raise _has_left(found)
        return present

    def _refuse(self, typed: str) -> NoReturn:
        here = tr("In it: {names}.", names=names_of(self._everyone)) if self._among else ""
        if self._is_party:
            nobody = tr("Nobody in the party is called {typed}.", typed=quote(typed))
        else:
            nobody = tr("Nobody in the fight is called {typed}.", typed=quote(typed))
        raise Unknown(sentences(nobody, here))


def is_mention(typed: str) -> bool:
    return _MENTION.fullmatch(typed.strip()) is not None


def _called(side: str, typed: str) -> str:
    """The name of a side to compare with `typed`: its translation if that fits, or its own."""
    title = side_title(side)
    return title if unaccented(title).startswith(typed) else side


def _numbers() -> str:
    # Translators: In a range, as in "Goblin 2 to 4".
    to = any_of(tr_as("typed", "to"))
    return rf"#?([0-9]{{1,9}})(?: ?(?:-|to|{to}) ?#?([0-9]{{1,9}}))?"


def _is_bare_number(piece: str) -> bool:
    return re.fullmatch(_numbers(), plain_signs(piece)) is not None


def _grouped(pairs: Iterable[tuple[str, Value]]) -> dict[str, list[Value]]:
    groups: dict[str, list[Value]] = {}
    for key, value in pairs:
        groups.setdefault(key, []).append(value)
    return groups


def _seen_first(found: Found, unseen: bool) -> Found:
    return found if unseen else [c for c in found if not c.hidden] or found


def _has_left(gone: Found) -> Unknown:
    return Unknown(tr_about(gone, "{name} has left the fight.", "{name} have left the fight."))


def _only(typed: str, names: list[str]) -> str:
    if len(names) > 1:
        raise _ambiguous(typed, names, several=True)
    return names[0]


def _ambiguous(typed: str, names: list[str], *, several: bool = False) -> Refusal:
    kind, *others = {split_number(name)[0] for name in names}
    hint = (
        tr("Type more of the name, or “all {kind}”.", kind=kind)
        if several and not others
        else tr("Type more of the name.")
    )
    some = listing(names, "or", most=10)
    return Refusal(sentences(tr("{typed} could be {names}.", typed=quote(typed), names=some), hint))


def side_named(typed: str, combatants: Sequence[Combatant]) -> str:
    """The side that was typed: an existing one in its own spelling, or else a new one."""
    name = parse_name(typed, tr("A side's name"))
    known = dict.fromkeys([*(c.side for c in combatants), PLAYERS, MONSTERS])
    spelt = (side for form in (str, side_title) for side in known if fold(form(side)) == fold(name))
    return next(spelt, name)
