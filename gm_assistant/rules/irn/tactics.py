"""Irn's tactics as the app knows them. `decisions.py` is loaded only once something is to be decided."""

from random import Random

from gm_assistant.rules.core.answers import AnyChoice, Shares
from gm_assistant.rules.core.commands import Command
from gm_assistant.rules.core.tactics import Tactics
from gm_assistant.rules.irn.state import IrnFight

_ASSUMED = ("targets", "skills", "powers", "healing", "defence", "costs", "conditions", "limits")


class IrnTactics(Tactics[IrnFight]):
    assumptions = tuple(f"irn_tactics.{name}" for name in _ASSUMED)
    checked_every = 10

    def __init__(self) -> None:
        from gm_assistant.rules.irn.decisions import Decisions

        self._decisions = Decisions()

    def command(self, fight: IrnFight, random: Random) -> Command:
        return self._decisions.command(fight, random)

    def choice(self, fight: IrnFight, choice: AnyChoice, random: Random) -> Shares:
        return self._decisions.choice(fight, choice, random)
