"""Names that counted 0 when an older campaign was last played, and have a value today (IRN-28)."""

from gm_assistant.rules.core.model import fold
from gm_assistant.services.fights.contents import Contents
from gm_assistant.text.catalog import tr

# The setting of a campaign whose GM has nothing to be told. One from format 1 lacks it.
NAMES_TOLD = "names_told"
_LISTED = 12


def newly_valued(campaign: Contents) -> dict[str, list[str]]:
    """Each name, with the sheets whose formulas it changes. Empty once the GM has been told."""
    if campaign.store.setting(NAMES_TOLD):
        return {}
    sheets = campaign.roster.get_many([entry.id for entry in campaign.roster.entries()])
    spellings: dict[str, str] = {}
    found: dict[str, list[str]] = {}
    for sheet in sheets.values():
        for name in campaign.system.ruleset.newly_valued(sheet, campaign.house_rules):
            found.setdefault(spellings.setdefault(fold(name), name), []).append(sheet.name)
    return found


def notice(found: dict[str, list[str]]) -> str:
    lines = [f"{name}: {', '.join(_first(sheets))}" for name, sheets in found.items()]
    return "\n".join([tr("rules.new_names"), "", *_first(lines)])


def mark_told(campaign: Contents) -> None:
    campaign.store.set(NAMES_TOLD, True)


def _first(texts: list[str]) -> list[str]:
    more = len(texts) - _LISTED
    return [*texts[:_LISTED], tr("players.more", count=more)] if more > 0 else texts
