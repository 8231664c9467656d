"""The demo campaigns. Each is a scenario in `demos/`, whose texts are written `"English | Русский"`."""

import re
from importlib import resources
from pathlib import Path

from gm_assistant.formats.scenario import Scenario, parse_scenario
from gm_assistant.services.campaign import SUFFIX, Campaign
from gm_assistant.services.storage.preferences import free_campaign_path
from gm_assistant.services.transfer.scenarios import set_up
from gm_assistant.text.catalog import language, tr

_BOTH = re.compile(r'"([^"|\n]*) \| ([^"|\n]*)"')


def demo_scenario(system: str) -> Scenario:
    text = (resources.files("gm_assistant") / "demos" / f"{system}.toml").read_text("utf-8")
    return parse_scenario(_BOTH.sub(r'"\2"' if language() == "ru" else r'"\1"', text))


def create_demo(system: str, path: Path | None = None, backup_root: Path | None = None) -> Campaign:
    """A campaign with the demo's characters, and its fight ready to play."""
    scenario = demo_scenario(system)
    title = tr("app.demo_title", system=tr(f"{system}_play.title"))
    campaign = Campaign.create(
        path or free_campaign_path(title, SUFFIX),
        system,
        title,
        rules=scenario.rules,
        backup_root=backup_root,
    )
    set_up(campaign, scenario, title)
    return campaign
