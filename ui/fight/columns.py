"""The widths of the fight's columns, as the GM last left them."""

from gm_assistant.services.storage.preferences import Preferences

_SHARES = {"columns": [590, 480, 285], "map_columns": [345, 565, 440]}


def column_sizes(preferences: Preferences, name: str) -> list[int]:
    usual = _SHARES[name]
    kept = preferences.get(name, usual)
    sound = len(kept) == len(usual) and all(type(size) is int and 0 < size < 10**5 for size in kept)
    return [size * 10 for size in (kept if sound else usual)]
