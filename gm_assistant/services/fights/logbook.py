"""One fight as it is stored. `Play` adds the GM's steps, which may reach the party too."""

from random import Random
from typing import NamedTuple

from gm_assistant.formats.directions import direction_of
from gm_assistant.rules.core.answers import ScriptedAnswers
from gm_assistant.rules.core.documents import Document
from gm_assistant.rules.core.events import Event
from gm_assistant.rules.core.fight import AnyFight
from gm_assistant.services.fights.contents import Contents
from gm_assistant.text.catalog import tr
from gm_assistant.text.records import Record, record_of
from gm_assistant.text.results import heaped
from gm_assistant.text.sentences import summary


class OwnStep(NamedTuple):
    fight: AnyFight
    events: list[Event]
    direction: Document


class Logbook:
    def __init__(self, campaign: Contents, id: int) -> None:
        self.campaign = campaign
        self.system = campaign.system
        self.id = id
        self.history = campaign.history(id)

    @property
    def fight(self) -> AnyFight:
        return self.history.fight

    @property
    def name(self) -> str:
        return self.campaign.encounters[self.id].name

    @property
    def is_party(self) -> bool:
        return self.campaign.encounters[self.id].status == "party"

    def last_step_text(self) -> str:
        """All that one undo takes back, in a line."""
        events: list[Record] = []
        for entry in reversed(self.history.recent):
            events[:0] = entry.events
            if not entry.attached:
                break
        joined = [it["values"]["actor"]["name"] for it in events if it["key"] == "event.joined"]
        if len(joined) > 1 and events[0]["key"] == "event.joined":
            return tr("waves.joined", count=len(joined), who=", ".join(joined))
        return summary(heaped(events))

    def do_by_itself(self, do: str, **fields: object) -> None:
        """A step that the app takes, with no question to the GM."""
        self.store_own(self.own_step(do, **fields))

    def own_step(self, do: str, **fields: object) -> OwnStep:
        command = self.system.ruleset.command(do, **fields)
        step = self.system.ruleset.run(self.fight, command, ScriptedAnswers(Random()))
        return OwnStep(step.fight, step.events, direction_of(command, step) | {"automatic": True})

    def store_own(self, step: OwnStep) -> None:
        self.history.append(step.fight, [record_of(event) for event in step.events], step.direction)


def party_of(campaign: Contents) -> Logbook | None:
    id = campaign.party_id
    return None if id is None else Logbook(campaign, id)
