"""All that the engine knows of a channel: the public fight, its order, and its secrets."""

from collections.abc import Iterator
from typing import Any

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from bot.engine.base.words import sentences
from bot.engine.contract.lookup import Lookup
from bot.engine.contract.offers import Offer, Verb, finish_offer, why_spent
from bot.engine.contract.preset import Preset
from bot.engine.contract.rows import Prompt, turn_prompt
from bot.engine.contract.state import Secrets
from bot.engine.contract.step import Step, at_work
from bot.engine.contract.system import System
from bot.engine.dice.cup import Dice
from bot.engine.features import FEATURES
from bot.engine.model.actions import Action, Actor
from bot.engine.model.fight import Combatant, Fight, Phase, Role
from bot.engine.model.party import Party, PartyLink
from bot.engine.model.wording import tr_about
from bot.engine.systems import preset_of


class Hidden(Struct, omit_defaults=True):
    """A combatant hidden by the GM. It is off the roster, so nothing public can depend on it."""

    combatant: Combatant
    kind: str  # Such as Goblin, for Goblin 3. It gets its public number when it is revealed.
    round: int  # The round that its spent turns belong to.
    seen_as: int | None = None  # Its public id, if it had one.
    result: int | None = None  # A total from real dice, to be used when it is revealed.
    tiebreak: int | None = None  # Typed with that total.
    # Entries with the same number become a group, if they are revealed together.
    group: int | None = None


class GmNotes(Struct, frozen=True):
    """Text that came with a list and names nobody, such as tactics. It is for the GM alone."""

    key: str  # The whole text is stored apart under this, so that no press has to copy it.
    opening: str


class Encounter(Struct, omit_defaults=True):
    fight: Fight
    system: System
    hidden: list[Hidden] = []
    hidden_serial: int = 0
    secrets: Secrets = {}
    notes: tuple[GmNotes, ...] = ()
    secret_steps: int = 0  # Steps that the table saw nothing of, less those undone.
    link: PartyLink = PartyLink()  # Which party plays here, and where the fight differs from it.

    def relink(self, **changes: Any) -> None:
        self.link = replace(self.link, **changes)

    @property
    def preset(self) -> Preset:
        return preset_of(self.fight.preset, self.fight.game)

    @property
    def bonus_is(self) -> str:
        """A stored key for what a bonus stands for in this fight, or nothing if none counts.

        Where only a house rule makes it count, it is a modifier to a die, as in `classic`.
        """
        by_rule = "modifier" if self.system.counts_bonus(self.fight) else ""
        return self.preset.bonus_is or by_rule

    @property
    def is_over(self) -> bool:
        return self.fight.phase is Phase.ENDED

    @property
    def is_on(self) -> bool:
        return self.fight.phase not in (Phase.ENDED, Phase.BETWEEN_FIGHTS)

    @property
    def hidden_combatants(self) -> list[Combatant]:
        return [entry.combatant for entry in self.hidden]

    @property
    def verbs(self) -> tuple[Verb, ...]:
        return (*self.system.verbs, *(verb for feature in FEATURES for verb in feature.verbs))

    def offers(self) -> Iterator[Offer]:
        yield from self.turn_offers()
        for feature in at_work(FEATURES, self.fight):
            yield from feature.offers(self.fight, lambda _: self.called)

    # These answer for a follower's turn themselves, and ask the system about any other.

    def turn_offers(self) -> list[Offer]:
        fight = self.fight
        return finish_offer(fight) if fight.acting_follower else self.system.offers(fight)

    @property
    def acting(self) -> Combatant | None:
        return self.fight.acting_follower or self.system.acting(self.fight)

    @property
    def called(self) -> list[Combatant]:
        """The combatants whom the table is waiting for."""
        follower = self.fight.acting_follower
        return [follower] if follower else self.system.called(self.fight)

    @property
    def prompt(self) -> Prompt:
        fight = self.fight
        if len(fight.floor) > len(fight.placed.floor):  # A follower has an open turn.
            return turn_prompt(fight)
        prompt, acting = self.system.prompt(fight), fight.acting if fight.has_followers else None
        theirs = fight.followers_of(acting.id) if acting else []
        if not (summons := [c for c in theirs if c.role is Role.SUMMON and c.turns_left]):
            return prompt
        after = tr_about(summons, "{name} goes straight after.", "{name} go straight after.")
        return Prompt(prompt.title, sentences(after, prompt.detail))

    def why_spent(self, combatant: Combatant) -> str | None:
        """Why this combatant has no turn to take, or None if they have one."""
        if combatant.follows is not None:
            return why_spent(self.fight, combatant)
        return self.system.why_spent(self.fight, combatant)

    def step(self, actor: Actor, dice: Dice, party: Party, action: Action | None = None) -> Step:
        return Step(
            self.fight,
            self.system,
            actor,
            dice,
            action.answers if action else None,
            self.hidden_combatants,
            self.secrets,
            FEATURES,
            party,
            action.choices if action else {},
        )

    def lookup(self, actor: Actor) -> Lookup:
        return Lookup(self.visible_to(actor), self.fight.departed)

    def visible_to(self, actor: Actor) -> list[Combatant]:
        return self.fight.roster + (self.hidden_combatants if self.fight.is_gm(actor) else [])


def copy(encounter: Encounter) -> Encounter:
    """A copy of the encounter that is safe to change. Immutable parts are shared."""
    fight, system = encounter.fight, encounter.system
    return replace(
        encounter,
        fight=replace(
            fight,
            roster=[c.copy() for c in fight.roster],
            departed=[c.copy() for c in fight.departed],
            floor=[*fight.floor],
            held=[*fight.held],
            played=[*fight.played],
        ),
        system=msgspec.msgpack.decode(msgspec.msgpack.encode(system), type=type(system)),
        hidden=[replace(entry, combatant=entry.combatant.copy()) for entry in encounter.hidden],
        secrets={who: {**theirs} for who, theirs in encounter.secrets.items()},
    )
