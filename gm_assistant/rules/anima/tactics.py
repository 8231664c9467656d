"""Anima Tactics played by the app, on a map. The deciding is in opponent/, which is imported on first use."""

from collections.abc import Iterator, Mapping
from random import Random
from typing import TYPE_CHECKING

from gm_assistant.rules.anima import commands
from gm_assistant.rules.anima.ruleset import AnimaRuleset
from gm_assistant.rules.anima.sheet import Ability, Card
from gm_assistant.rules.anima.state import AnimaFight
from gm_assistant.rules.core.answers import AnyChoice
from gm_assistant.rules.core.commands import Command
from gm_assistant.rules.core.events import Word
from gm_assistant.rules.core.tactics import Tactics

if TYPE_CHECKING:
    from gm_assistant.rules.anima.opponent.player import Player


class AnimaTactics(Tactics[AnimaFight]):
    assumptions = tuple(
        f"anima_tactics.{it}" for it in ("strikes", "moves", "answers", "unused", "table", "ending")
    )
    usual_fights = 200
    has_own_ending = True
    plays_on_maps = True

    def __init__(self, players: "Mapping[str, Player] | None" = None) -> None:
        """`players` are by side, for those that play in some other way."""
        from gm_assistant.rules.anima.opponent.player import Player

        self._usual, self._players = Player(AnimaRuleset()), players or {}

    def command(self, fight: AnimaFight, random: Random) -> Command:
        if not (fight.round and fight.side):
            return commands.BeginTurn()
        command = self._player(fight.side).command(fight, random)
        if not isinstance(command, commands.Assault):
            return command
        return command.but(
            defense=self._player(fight.who[command.target].side).answer(fight, command, random)
        )

    def choice(self, fight: AnimaFight, choice: AnyChoice, random: Random) -> object:
        one = fight.who.get(choice.chooser)
        return self._player(one.side if one else choice.chooser).choice(fight, choice, random)

    def objection(self, fight: AnimaFight) -> Word | None:
        if fight.map is None:
            return Word("anima_tactics.needs_map")
        unplaced = [one for one in fight.standing() if one.at is None]
        return Word("anima_tactics.not_placed", {"actor": unplaced[0]}) if unplaced else None

    def arena(self, fight: AnimaFight) -> AnimaFight:
        from gm_assistant.rules.anima.opponent.setting_up import on_a_table
        from gm_assistant.rules.core.fog import NO_FOG

        on_a_table(fight, Random(0))  # refuses now what would fail in every playout
        return fight.but(fog=NO_FOG)

    def opening(self, fight: AnimaFight, random: Random) -> AnimaFight:
        from gm_assistant.rules.anima.opponent.setting_up import on_a_table

        return on_a_table(fight, random)

    def winner(self, fight: AnimaFight) -> str | None:
        return fight.winner if fight.decided else super().winner(fight)

    def left_out(self, fight: AnimaFight) -> Iterator[Word]:
        for one in fight.standing():
            entries: list[Ability | Card] = [
                *one.sheet.abilities,
                *(it for it in one.hand if it.scope != "party"),
            ]
            for entry in (it for it in entries if it.not_applied):
                yield _unapplied(one.sheet.name, entry.name, entry.not_applied)
        for side, cards in fight.side_cards.items():
            yield from (_unapplied(side, card.name, (card.text,)) for card in cards)

    def _player(self, side: str) -> "Player":
        return self._players.get(side, self._usual)


def _unapplied(holder: str, card: str, lines: tuple[str, ...]) -> Word:
    return Word(
        "anima_cards.not_applied_of",
        {"name": holder, "card": card, "text": " ".join(" ".join(lines).split())},
    )
