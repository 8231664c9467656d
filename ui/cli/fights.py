"""`play`, `demo` and `show`."""

import json
import os
import sys
from argparse import Namespace
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from gm_assistant import systems
from gm_assistant.formats.files import BadFile
from gm_assistant.formats.scenario import Scenario, read_scenario
from gm_assistant.services.campaign import SUFFIX, Campaign
from gm_assistant.services.demos import demo_scenario
from gm_assistant.services.preferences import backup_root
from gm_assistant.services.scenarios import play_steps, rehearse, set_up
from gm_assistant.text.catalog import tr


def play(arguments: Namespace) -> int:
    return _play(read_scenario(arguments.file), arguments.file.stem, arguments.campaign, arguments.json)


def demo(arguments: Namespace) -> int:
    if arguments.system not in systems.names():
        raise BadFile(f"{arguments.system}: {tr('problem.one_of', expected=', '.join(systems.names()))}")
    return _play(demo_scenario(arguments.system), "", None, arguments.json)


@contextmanager
def _campaign_for(scenario: Scenario, path: Path | None) -> Iterator[Campaign]:
    system = scenario.system.name
    if path is None:
        with (
            TemporaryDirectory() as folder,
            Campaign.create(Path(folder, "play" + SUFFIX), system, "") as campaign,
        ):
            yield campaign
    elif os.path.lexists(path):
        with Campaign.open(path, backup_root=backup_root()) as campaign:
            yield campaign
    else:
        with Campaign.create(
            path, system, path.stem, rules=scenario.rules, backup_root=backup_root()
        ) as campaign:
            yield campaign


def _play(scenario: Scenario, name: str, path: Path | None, as_json: bool) -> int:
    rehearse(scenario)
    failed = False
    with _campaign_for(scenario, path) as campaign:
        for played in play_steps(set_up(campaign, scenario, name), scenario):
            line = {
                "step": played.number,
                "refused": played.refused,
                "state": played.state,
                "log": played.log,
            }
            print(json.dumps(line, ensure_ascii=False) if as_json else "\n".join(played.log), flush=True)
            for failure in played.failures:
                print(failure, file=sys.stderr)
                failed = True
    return int(failed)


def show(arguments: Namespace) -> int:
    with Campaign.open(arguments.campaign, writer=False) as campaign, campaign.store.read():
        current = campaign.current()
        if arguments.json:
            shown = {
                "steps": current.history.cursor if current else 0,
                "state": current.snapshot() if current else {},
            }
            print(json.dumps(shown, ensure_ascii=False))
        elif current is None:
            print(tr("cli.nothing_played"))
        else:
            presenter, fight = campaign.system.presenter, current.fight
            steps = tr("cli.steps", steps=current.history.cursor)
            print(" · ".join(filter(None, (current.name, *presenter.heading(fight), steps))))
            for id in presenter.order(fight):
                one, chips = fight.who[id], [chip.text for chip in presenter.row(fight, id).chips]
                print(
                    ">" if id == fight.turn else " ",
                    one.name,
                    f"{one.life}/{one.sheet.life}",
                    *chips,
                    sep="  ",
                )
    return 0
