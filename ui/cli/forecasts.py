"""`odds` and `simulate`."""

import json
from argparse import Namespace
from collections import deque
from fractions import Fraction
from typing import Any

from gm_assistant.formats.files import BadFile
from gm_assistant.formats.scenario import read_scenario
from gm_assistant.rules.core.events import Refused, meaningless
from gm_assistant.services.forecasting import forecasts, simulation
from gm_assistant.services.forecasting.odds import last_step_odds
from gm_assistant.services.transfer.scenarios import rehearse
from gm_assistant.text.catalog import tr
from gm_assistant.text.percent import percent, percent_range


def odds(arguments: Namespace) -> int:
    hit, down, life_lost = last_step_odds(read_scenario(arguments.file))
    if arguments.json:
        lost = {str(life): str(chance) for life, chance in sorted((life_lost or {}).items())}
        print(json.dumps({"hit": str(hit), "down": str(down), "life_lost": lost}))
    elif life_lost is None:
        print(tr("forecast.success", chance=_exact(hit)))
    else:
        print(tr("forecast.hit", chance=_exact(hit)), tr("forecast.down", chance=_exact(down)), sep="\n")
        print(tr("forecast.life_lost"))
        for life, chance in sorted(life_lost.items()):
            print(f"{life:>5}  {_exact(chance)}")
    return 0


def _exact(chance: Fraction) -> str:
    return f"{percent(chance)} ({chance})"


def simulate(arguments: Namespace) -> int:
    cores = simulation.all_cores() if arguments.cores is None else arguments.cores
    for option, value, most in (
        ("--fights", arguments.fights, simulation.MOST_FIGHTS),
        ("--cores", arguments.cores, simulation.MOST_WORKERS),
    ):
        if value is not None and not 1 <= value <= most:
            raise Refused([meaningless("forecast.out_of_range", "", option=option, most=most)])
    scenario = read_scenario(arguments.file)
    seed = scenario.seed if arguments.seed is None else arguments.seed
    fight = rehearse(scenario)
    forecast = forecasts.prepare(scenario.system, fight, seed)
    try:
        (tally,) = deque(simulation.simulate(forecast.trial, arguments.fights, cores * (cores > 1)), maxlen=1)
    except simulation.WorkerLost:
        raise BadFile(tr("simulator.worker_lost")) from None
    forecast, assumed = (
        forecast._replace(tally=tally),
        forecasts.caveats(scenario.system, fight)
        + forecasts.assumptions(scenario.system, forecast.trial.fight),
    )
    if arguments.json:
        print(json.dumps(_as_json(forecast) | {"tactics": assumed}, ensure_ascii=False))
    else:
        print(*_lines(forecast), "", tr("simulator.assumed"), *(f"- {line}" for line in assumed), sep="\n")
    return 0


def _as_json(forecast: forecasts.Forecast) -> dict[str, Any]:
    tally = forecast.tally
    return {
        "fights": tally.fights,
        "seed": forecast.trial.seed,
        "wins": {side: tally.wins[side] for side in forecast.sides},
        "undecided": tally.undecided,
        "intervals": {
            side: [round(end, 4) for end in forecast.interval(tally.wins[side])] for side in forecast.sides
        },
        "rounds": {str(number): tally.rounds[number] for number in sorted(tally.rounds)},
        "falls": {member.id: tally.falls[member.id] for member in forecast.members},
    }


def _lines(forecast: forecasts.Forecast) -> list[str]:
    tally = forecast.tally
    lines = [tr("simulator.played", fights=tally.fights), "", tr("simulator.wins")]
    for side in forecast.sides:
        interval = percent_range(*forecast.interval(tally.wins[side]))
        lines.append(f"{percent(forecast.share(tally.wins[side])):>6}  {side}  ({interval})")
    if tally.undecided:
        lines.append(f"{percent(forecast.share(tally.undecided)):>6}  {tr('simulator.undecided')}")
    if tally.rounds:
        usual, first, last = map(forecast.round_by, (0.5, 0.1, 0.9))
        lines += ["", tr("simulator.length", usual=usual, first=first, last=last)]
    lines += ["", tr("simulator.falls")]
    return lines + [f"{percent(forecast.share(tally.falls[it.id])):>6}  {it.name}" for it in forecast.members]
