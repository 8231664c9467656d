"""A roll made beside the step in hand, which keeps its form and its dice."""

from collections.abc import Sequence
from random import Random
from types import SimpleNamespace
from typing import cast

from gm_assistant.rules.core.answers import Answers
from gm_assistant.rules.core.commands import Command
from gm_assistant.services.campaign import Campaign
from gm_assistant.services.fights.history import Entry, History
from gm_assistant.services.fights.play import Play
from gm_assistant.services.session.attempt import Typed
from gm_assistant.services.session.composer import Composer
from gm_assistant.services.session.draft import Choices, Draft
from gm_assistant.services.session.notices import Listener
from gm_assistant.text.records import record_of
from gm_assistant.views.core.tray import tray_action


class Unlogged(Play):
    """Where to roll while there is neither a fight nor a party. Nothing is stored."""

    def __init__(self, campaign: Campaign) -> None:
        self.campaign, self.system, self.id = campaign, campaign.system, 0
        empty = campaign.system.ruleset.new_fight(campaign.house_rules)
        self._steps = SimpleNamespace(fight=empty, recent=(), last=None)
        self.history = cast(History, self._steps)

    @property
    def is_party(self) -> bool:
        return False

    def do(self, command: Command, answers: Answers, *, force: bool = False, attached: bool = False) -> Entry:
        step = self.system.ruleset.run(self.fight, command, answers, force)
        entry = self._steps.last = Entry(0, [record_of(event) for event in step.events], {}, {})
        return entry


def place_to_roll(campaign: Campaign, shown: Play | None) -> Play:
    """The log in sight, or else that of the running fight, or else the party's. It may make the party."""
    for play in (shown, campaign.current()):
        if play and not play.fight.over:
            return play
    return campaign.party() if campaign.system.party else Unlogged(campaign)


class _TrayDraft(Draft):
    def __init__(self, play: Play, likely: str, picked: dict[str, object]) -> None:
        super().__init__(play)
        self._likely, self._from_the_start = likely, picked

    @property
    def usual_actor(self) -> str:
        return ""

    def offer(self) -> None:
        self.actions = [tray_action(self._play.fight, self._likely)]

    def set(self, choices: Choices) -> None:
        super().set(choices if choices.action else Choices(self.actions[0].id, self._from_the_start))


class TrayComposer(Composer):
    """Good for one roll. It is not among the session's, so no seat is asked or told of its form."""

    def __init__(self, play: Play, random: Random, tell: Listener, likely: str, picked: dict[str, object]):
        super().__init__(play, random, tell, _TrayDraft(play, likely, picked))
        self.rolled: Entry | None = None
        self.last_picked = picked

    @property
    def can_go_back(self) -> bool:
        return self.midway is not None

    def submit(self, typed: Sequence[Typed] | None = None, *, ask_all: bool = False) -> None:
        self.last_picked = self.draft.choices.picked
        super().submit(typed, ask_all=ask_all)
        if self.midway is None:
            self.rolled = self.play.history.last
