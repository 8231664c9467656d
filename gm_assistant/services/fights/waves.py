"""Groups of a line-up that join in a later round. Whether one has come is read from the fight itself."""

from collections.abc import Iterable, Sequence
from random import Random
from typing import NamedTuple

from gm_assistant.rules.core import on_map
from gm_assistant.rules.core.answers import Question, ScriptedAnswers, TableAnswers
from gm_assistant.rules.core.commands import Command
from gm_assistant.rules.core.events import Refused, meaningless
from gm_assistant.rules.core.geometry.plane import Point
from gm_assistant.services.fights import lineups
from gm_assistant.services.fights.contents import Contents
from gm_assistant.services.fights.encounters import Group
from gm_assistant.services.fights.logbook import Logbook
from gm_assistant.services.fights.play import Play
from gm_assistant.services.fights.staging import wave_places
from gm_assistant.text.catalog import tr


class Wave(NamedTuple):
    round: int  # in which it is offered
    groups: dict[int, Group]  # by their place in the line-up, from 1
    due: bool


def waiting(play: Logbook) -> list[Wave]:
    """The next first. All that is due, or was put off to one round, makes one wave."""
    fight, lineup = play.fight, play.campaign.encounters[play.id].lineup
    late = {place: group for place, group in enumerate(lineup, 1) if group.round}
    if not late or fight.over:
        return []
    come = {one.wave for one in (*fight.who.values(), *(it.one for it in play.history.departures()))}
    now = play.system.presenter.present_round(fight)
    by_round: dict[int, dict[int, Group]] = {}
    for place, group in late.items():
        if place not in come:
            by_round.setdefault(max(group.round, fight.waves_wait_for, now), {})[place] = group
    return [Wave(round, groups, round == now) for round, groups in sorted(by_round.items())]


def bring(play: Play, random: Random) -> dict[int, Group]:
    """The next wave, due or not, as one undo. Returns the groups that wait for dice of their own (GM-5)."""
    if not (waves := waiting(play)):
        raise Refused([meaningless("waves.none_left", "")])
    held_back: dict[int, Group] = {}
    places: dict[str, Point] = {}
    before = play.history.cursor
    with play.campaign.store.writing():
        for place, group in waves[0].groups.items():
            answers, here = TableAnswers([], random), set(play.fight.who)
            try:
                play.do(joining(play, place, group), answers, attached=play.history.cursor > before)
            except Question:
                held_back[place] = group
            else:
                newcomers = [id for id in play.fight.who if id not in here]
                places |= {id: at for id, at in zip(newcomers, wave_places(play, place), strict=False) if at}
        _put_down(play, places)
    return held_back


def _put_down(play: Play, places: dict[str, Point]) -> None:
    """One whose place has been taken meanwhile waits beside the map."""
    fight = play.fight
    free = {id: at for id, at in places.items() if not on_map.footing(fight, fight.who[id], at).bases}
    if free:
        first = next(iter(free))
        command = play.system.ruleset.command("place", actor=first, at=free.pop(first), others=free)
        play.do(command, ScriptedAnswers(Random()), attached=True)


def joining(play: Logbook, place: int, group: Group) -> Command:
    return lineups.group_joins(play, group.as_wave(place))


def put_off(play: Play) -> None:
    """By one round."""
    waves = waiting(play)
    if not waves or not waves[0].due:
        raise Refused([meaningless("waves.none_due", "")])
    command = play.system.ruleset.command("put_off_waves", round=waves[0].round + 1)
    play.do(command, ScriptedAnswers(Random()))


def groups_text(campaign: Contents, groups: Iterable[Group]) -> str:
    """Such as `2 × Archer (GM only), Baron`."""
    groups = list(groups)
    sheets = campaign.roster.get_many([group.sheet_id for group in groups])
    texts = []
    for group in groups:
        name = sheets[group.sheet_id].name
        text = f"{group.count} × {name}" if group.count > 1 else name
        texts.append(tr("waves.hidden", who=text) if group.gm_only else text)
    return ", ".join(texts)


def yet_to_come(campaign: Contents, id: int) -> Sequence[Group]:
    encounter = campaign.encounters[id]
    if encounter.status == "prepared":
        return [group for group in encounter.lineup if group.round]
    return [group for wave in waiting(Logbook(campaign, id)) for group in wave.groups.values()]
