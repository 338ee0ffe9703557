"""Whose a party is, what it is called, and who may change either."""

from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from bot.engine.base.names import listing, numbered
from bot.engine.base.refusal import Refusal
from bot.engine.base.text import fold, parse_name
from bot.engine.base.words import sentences, tr
from bot.engine.model.actions import Actor
from bot.engine.model.party import Party
from bot.engine.model.wording import name_of
from bot.engine.play.encounter import Encounter

MAX_NAMED_PARTIES = 25  # For one GM in one server. Unnamed parties have no limit.


class WhichParty(Refusal):
    """Raised when several parties could be meant. The likeliest is first."""

    def __init__(self, parties: Sequence[Party]) -> None:
        super().__init__(tr("Which party plays here?"))
        self.parties = parties


def title_of(party: Party) -> str:
    """The party's name or, if it has none, its characters' names."""
    names = listing((character.name for character in party.present), most=3)
    return party.name or names[:80] or tr("Unnamed party")


def titles_of(parties: Iterable[Party]) -> dict[int, str]:
    """A distinct title for each party, by id."""
    titles = {party.id: title_of(party) for party in parties}
    return dict(zip(titles, numbered([*titles.values()], ()), strict=True))


def require_owner(party: Party, actor: Actor, refusal: str) -> None:
    """Refuse all but the party's GMs and server managers. Whom to ask is added to `refusal`."""
    if not (party.is_run_by(actor) or actor.manages_server):
        ask = tr(
            "Ask {names}, or anyone with Manage Server.", names=listing(party.gms.values(), "or")
        )
        raise Refusal(sentences(refusal, ask))


def require_replaceable(encounter: Encounter | None, party: Party, actor: Actor) -> None:
    if encounter is not None and not encounter.is_over:
        if encounter.fight.begun:
            raise Refusal(tr("This fight is under way. /init end closes it, and then you can."))
        if encounter.link.party_is_a_guess and encounter.fight.is_gm(actor):
            return
    require_owner(party, actor, tr("Only the party's GM can put another in its place."))


def renamed(party: Party, typed: str, actor: Actor, theirs: Iterable[Party]) -> Party:
    require_owner(party, actor, tr("Only the party's GM can rename it."))
    name = party_name(typed)
    if any(fold(other.name) == fold(name) and other.id != party.id for other in theirs):
        raise Refusal(tr("You already run a party called {name}. Choose another name.", name=name))
    return replace(party, name=name, gms=party.gms or {actor.id: name_of(actor)})


def founded(party_id: int, typed: str | None, actor: Actor, theirs: Iterable[Party]) -> Party:
    name = "" if typed is None else party_name(typed)
    if name and sum(bool(party.name) for party in theirs) >= MAX_NAMED_PARTIES:
        raise Refusal(
            tr(
                "You run {most} named parties in this server, which is the most there can be. "
                "/party delete takes one away.",
                most=MAX_NAMED_PARTIES,
            )
        )
    return Party(party_id, name, {actor.id: name_of(actor)})


def party_name(typed: str) -> str:
    return parse_name(typed, tr("A party's name"))


def copy_of(party: Party, party_id: int) -> Party:
    """A copy of the party for another GM: its characters and rules, but no name, GMs or secrets."""
    return Party(party_id, rules=party.rules, characters=party.characters)


def no_party_yet() -> Refusal:
    return Refusal(
        tr("No party plays here yet. /party use, /party join or /init start brings one.")
    )
