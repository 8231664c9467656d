"""What the step in hand needs to know of the players' phones."""


class AtPhones:
    """This one is for a table with none. `seats.Players` gives the composer its own."""

    @property
    def joint(self) -> bool:
        """Whether the GM's form is a step that every side has a part in."""
        return False

    def ids(self) -> frozenset[str]:
        """The combatants and sides whose players are at a phone now."""
        return frozenset()

    def awaited(self) -> list[str]:
        """The names of the places that the step in hand would put a question to."""
        return []
