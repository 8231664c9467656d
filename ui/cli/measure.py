"""`measure`: distance, sight and cover on a scenario's map, after its last step."""

import json
from argparse import Namespace
from itertools import permutations

from gm_assistant.formats.files import BadFile
from gm_assistant.formats.scenario import read_scenario
from gm_assistant.rules.core import on_map
from gm_assistant.services.transfer.rehearsal import rehearse
from gm_assistant.text.catalog import tr


def measure(arguments: Namespace) -> int:
    scenario = read_scenario(arguments.file)
    fight = rehearse(scenario)
    if (map := fight.map) is None:
        raise BadFile(tr("map.no_map") + ".")
    about = {"width": map.width, "height": map.height, "walls": map.wall_segments, "doors": len(map.doors)}
    pairs: list[dict[str, object]] = []
    lines = [tr("map_files.measured", **{key: f"{value:g}" for key, value in about.items()})]
    for one, other in permutations(fight.present(on_map.bases(fight)), 2):
        apart = on_map.distance(fight, one, other) or 0.0
        seen, cover = scenario.system.ruleset.sight(fight, one, other) or (False, False)
        pairs.append(
            {"from": one.id, "to": other.id, "distance": round(apart, 4), "sight": seen, "cover": cover}
        )
        sight = tr("map_play.in_cover" if cover else "map_play.in_sight" if seen else "map_play.out_of_sight")
        lines.append(f"{one.name} → {other.name}: {on_map.with_unit(fight, apart)}, {sight}")
    text = json.dumps({"map": about, "pairs": pairs}, ensure_ascii=False)
    print(text if arguments.json else "\n".join(lines), flush=True)
    return 0
