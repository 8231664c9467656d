"""The Python interface that later releases keep. docs/api.md describes it."""

from collections.abc import Mapping, Sequence
from random import Random

from gm_assistant.formats.scenario_steps import written_answers
from gm_assistant.rules.core import gm as gm_moves
from gm_assistant.rules.core.chances import Odds, TooLarge
from gm_assistant.rules.core.commands import ActorCommand, Command, Join, SetHouseRules, SetSheet
from gm_assistant.rules.core.events import Refused, UnknownName, because
from gm_assistant.rules.core.fight import Combatant, Fight
from gm_assistant.rules.core.ruleset import Move, Ruleset
from gm_assistant.rules.core.sheet import HouseRules, Sheet
from gm_assistant.rules.core.step import Step
from gm_assistant.rules.core.tray import GM
from gm_assistant.services.campaign import Campaign
from gm_assistant.services.fights.encounters import Group
from gm_assistant.services.fights.play import Play
from gm_assistant.services.storage.failures import StorageError
from gm_assistant.systems import register
from gm_assistant.systems.system import System
from gm_assistant.text.catalog import add_section, speaking, tr
from gm_assistant.text.secrecy import declare_events
from gm_assistant.text.sentences import line_of, reasons_text
from gm_assistant.views.core import gm_tools
from gm_assistant.views.core.form import Action
from gm_assistant.views.core.presenter import Presenter
from gm_assistant.views.core.tracker import Heading, Row

__all__ = [
    "Action", "ActorCommand", "Campaign", "Combatant", "Command", "Fight", "Group", "Heading", "HouseRules",
    "Join", "Move", "Odds", "Play", "Presenter", "Refused", "Row", "Ruleset", "SetHouseRules", "SetSheet",
    "Sheet", "Step", "StorageError", "System", "TooLarge", "add_section", "add_sheet", "because",
    "declare_events", "gm_moves", "gm_tools", "odds", "reasons_text", "register", "sheets", "speaking",
    "start_fight", "take", "tr",
]  # fmt: skip


def sheets(campaign: Campaign) -> dict[int, Sheet]:
    """The roster by id, in its order."""
    return campaign.roster.get_many([entry.id for entry in campaign.roster.entries()])


def add_sheet(campaign: Campaign, **fields: object) -> int:
    """The fields are those of a scenario's character. Returns the sheet's id."""
    return campaign.roster.add(campaign.system.ruleset.sheet_type.model_validate(fields))


def start_fight(campaign: Campaign, name: str, lineup: Sequence[Group]) -> Play:
    known = {entry.id for entry in campaign.roster.entries()}
    if unknown := [group.sheet_id for group in lineup if group.sheet_id not in known]:
        raise ValueError(f"the roster has no sheet with the id {unknown[0]}")
    with campaign.store.writing():
        return campaign.start(campaign.encounters.add(name, lineup))


def take(
    play: Play,
    do: str,
    /,
    *,
    dice: Mapping[str, object] | None = None,
    choices: Mapping[str, object] | None = None,
    force: bool = False,
    random: Random | None = None,
    **fields: object,
) -> list[str]:
    """Play and store one step, written as in a scenario, and return its log. Missing dice are rolled."""
    command, dice, choices = _command(play, do, fields), dice or {}, choices or {}
    answers = written_answers(random or Random(), dice, choices)
    # A misspelt roller's dice would be rolled by the app, in silence. Those who join have no names yet.
    if not isinstance(command, Join):
        known = {GM, *play.fight.who, *(one.side for one in play.fight.who.values())}
        for name in (*dice, *choices):
            if name.strip() not in known:
                raise UnknownName(name)
    entry = play.do(command, answers, force=force)
    return [str(line_of(record)) for record in entry.events]


def odds(play: Play, do: str, /, **fields: object) -> Odds | None:
    """Exact odds of a step, even of one that would have to be forced. None if it has none."""
    ruleset, command = play.system.ruleset, _command(play, do, fields)
    if against := [reason for reason in ruleset.check(play.fight, command) if not reason.forcible]:
        raise Refused(against)
    return ruleset.odds(play.fight, command, {})


def _command(play: Play, do: str, fields: Mapping[str, object]) -> Command:
    ruleset = play.system.ruleset
    if do not in ruleset.moves:
        raise ValueError(f"{ruleset.name} has no step {do!r}; it has {', '.join(sorted(ruleset.moves))}")
    return ruleset.command(do, **fields)
