"""A round that is about to begin: what has been declared and rolled for it so far."""

from typing import Generic

from gm_assistant.rules.core.step import F
from gm_assistant.services.session.entry import Entries
from gm_assistant.views.core.declarations import Declarations
from gm_assistant.views.core.form import Action


class Gathering(Generic[F]):
    """It is kept until another round is to begin, so that a correction or an undo loses nothing of it."""

    def __init__(self, declarations: Declarations[F]) -> None:
        self.declarations = declarations
        self.round = declarations.fight.round
        self.dice = Entries()
        self.line = ""  # the combatant whose line the GM is on

    def in_place_of(self, action: Action) -> Action:
        """The action with its command made from the declarations, if it is theirs."""
        if action.id != self.declarations.action:
            return action
        return action._replace(plan=lambda form: self.declarations.command())
