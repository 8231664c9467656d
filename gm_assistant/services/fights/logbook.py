"""One fight as it is stored. `Play` adds the GM's steps, which may reach the party too."""

from random import Random

from gm_assistant.formats.directions import direction_of
from gm_assistant.rules.core.answers import ScriptedAnswers
from gm_assistant.rules.core.fight import AnyFight
from gm_assistant.services.fights.contents import Contents
from gm_assistant.text.records import record_of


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

    def do_by_itself(self, do: str, **fields: object) -> None:
        """A step that the app takes, with no question to the GM."""
        command = self.system.ruleset.command(do, **fields)
        step = self.system.ruleset.run(self.fight, command, ScriptedAnswers(Random()))
        direction = direction_of(command, step) | {"automatic": True}
        self.history.append(step.fight, [record_of(event) for event in step.events], direction)


def party_of(campaign: Contents) -> Logbook | None:
    id = campaign.party_id
    return None if id is None else Logbook(campaign, id)
