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
from gm_assistant.services.fights.play import Play
from gm_assistant.services.storage.preferences import backup_root
from gm_assistant.services.transfer.demos import demo_scenario
from gm_assistant.services.transfer.rehearsal import rehearse
from gm_assistant.services.transfer.scenarios import play_steps, set_up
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
    with Campaign.open(arguments.campaign, writer=False) as campaign, campaign.store.reading():
        current = campaign.current()
        if arguments.json:
            steps, state = (current.history.cursor, current.snapshot()) if current else (0, {})
            text = json.dumps({"steps": steps, "state": state}, ensure_ascii=False)
        else:
            text = "\n".join(_tracker(current)) if current else tr("cli.nothing_played")
    # Inside the transaction, a failure to print would be blamed on the campaign.
    print(text, flush=True)
    return 0


def _tracker(current: Play) -> Iterator[str]:
    presenter, fight = current.system.presenter, current.fight
    steps = tr("cli.steps", steps=current.history.cursor)
    yield " · ".join(filter(None, (current.name, *presenter.heading(fight), steps)))
    for id in presenter.order(fight):
        one, chips = fight.who[id], [chip.text for chip in presenter.row(fight, id).chips]
        yield "  ".join((">" if id == fight.turn else " ", one.name, f"{one.life}/{one.sheet.life}", *chips))
