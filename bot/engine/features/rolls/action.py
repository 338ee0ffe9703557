"""What `/roll` asks for."""

from bot.engine.model.actions import Press


class RollDice(Press, frozen=True, kw_only=True):
    verb: str = "dice"
    dice: str = ""
    secret: bool = False
    difficulty: int | None = None
    specialty: bool = False
    willpower: bool = False
    # Whether it comes from Again. Anyone may press that, so `who` is dropped if it is refused.
    again: bool = False

    @property
    def asks_for_pool(self) -> bool:
        return self.difficulty is not None or self.specialty or self.willpower
