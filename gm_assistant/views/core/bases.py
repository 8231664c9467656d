"""A sheet's base in words."""

from gm_assistant.rules.core.sheet import Sheet
from gm_assistant.text.catalog import tr
from gm_assistant.views.core.tracker import Fact


def base_facts(sheet: Sheet) -> tuple[Fact, ...]:
    """None for a sheet that names no base."""
    if sheet.base is None:
        return ()
    size = tr(f"map_ui.{sheet.base}") if isinstance(sheet.base, str) else f"{sheet.base:g}"
    return (Fact(tr("map_ui.base"), size),)
