"""The demo campaigns. Each is a scenario in `demos/`, whose texts are written `"English | Русский"`."""

import re
import tomllib
from importlib import resources
from pathlib import Path

from gm_assistant.formats.scenario import Scenario, parse_scenario
from gm_assistant.rules.core.geometry.layout import BattleMap
from gm_assistant.services.campaign import SUFFIX, Campaign
from gm_assistant.services.maps.atlas import Staging
from gm_assistant.services.storage.preferences import free_campaign_path
from gm_assistant.services.transfer.scenarios import set_up
from gm_assistant.text.catalog import language, tr

_BOTH = re.compile(r'"([^"|\n]*) \| ([^"|\n]*)"')


def _in_our_language(name: str) -> str:
    text = (resources.files("gm_assistant") / "demos" / f"{name}.toml").read_text("utf-8")
    return _BOTH.sub(r'"\2"' if language() == "ru" else r'"\1"', text)


def demo_scenario(system: str) -> Scenario:
    return parse_scenario(_in_our_language(system))


def _prepare_on_a_map(campaign: Campaign, first: int) -> None:
    """A second encounter, with the same characters as the first."""
    name = f"{campaign.system.name}_map"
    if not (resources.files("gm_assistant") / "demos" / f"{name}.toml").is_file():
        return
    demo = tomllib.loads(_in_our_language(name))
    with campaign.store.writing():
        id = campaign.encounters.add(demo["title"], campaign.encounters[first].lineup)
        map = campaign.maps.add(BattleMap.model_validate(demo["map"]))
        campaign.maps.set_staging(id, Staging(map=map.id, fog=demo.get("fog", "none")))
        opening = campaign.opening_of(id)
        campaign.maps.set_places(id, opening, dict(zip(opening.who, demo["places"], strict=False)))


def create_demo(system: str, path: Path | None = None, backup_root: Path | None = None) -> Campaign:
    """A campaign with the demo's characters, and its fight ready to play."""
    scenario = demo_scenario(system)
    title = tr("app.demo_title", system=tr(f"{system}_play.title"))
    free = path or free_campaign_path(title, SUFFIX)
    number = "" if path else free.stem.rpartition(" ")[2]
    campaign = Campaign.create(
        free,
        system,
        f"{title} {number}" if number.isdecimal() else title,  # or a second demo would pass for the first
        rules=scenario.rules,
        backup_root=backup_root,
    )
    _prepare_on_a_map(campaign, set_up(campaign, scenario, title).id)
    return campaign
