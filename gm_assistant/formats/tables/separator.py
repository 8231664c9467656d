"""What this computer's spreadsheet expects between the cells of a CSV."""

import locale
import os
import sys
from contextlib import suppress
from pathlib import Path

from gm_assistant.text.catalog import language


def list_separator() -> str:
    """Where the system does not say, the app's language decides."""
    return _of_system() or (";" if language() == "ru" else ",")


def _of_system() -> str | None:
    if sys.platform == "win32":
        import winreg

        regional = r"Control Panel\International"
        with suppress(OSError), winreg.OpenKey(winreg.HKEY_CURRENT_USER, regional) as key:
            separator = str(winreg.QueryValueEx(key, "sList")[0])
            return separator if separator in (",", ";", "|", "\t") else None
        return None
    # Other systems have no such setting: a semicolon is used where the comma is the decimal mark.
    names = (os.environ.get(variable, "") for variable in ("LC_ALL", "LC_NUMERIC", "LANG"))
    region = (_mac_region() if sys.platform == "darwin" else "") or next(filter(None, names), "")
    return {",": ";", ".": ","}.get(_decimal_mark(region)) if "_" in region else None


def _mac_region() -> str:
    import plistlib

    with suppress(OSError, ValueError):
        settings = plistlib.loads((Path.home() / "Library/Preferences/.GlobalPreferences.plist").read_bytes())
        return str(settings.get("AppleLocale", "")).partition("@")[0]
    return ""


def _decimal_mark(region: str) -> str:
    before = locale.setlocale(locale.LC_NUMERIC)
    try:
        locale.setlocale(locale.LC_NUMERIC, region)
        return str(locale.localeconv()["decimal_point"])
    except locale.Error:
        return ""
    finally:
        locale.setlocale(locale.LC_NUMERIC, before)
