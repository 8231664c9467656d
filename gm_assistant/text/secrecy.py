"""Who may see each event. `events.toml` declares it, and an event that it does not name is secret."""

from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Literal

from gm_assistant.text.catalog import template

Seen = Literal["gm", "own", "all"]


@cache
def declared() -> dict[str, Mapping[str, Seen]]:
    """By phrase section and key."""
    import tomllib

    return tomllib.loads(Path(__file__).with_name("events.toml").read_text("utf-8"))


def declare_events(section: str, events: Mapping[str, Seen]) -> None:
    """For a rule system that keeps its phrases elsewhere."""
    declared()[section] = events


def seen_by(key: str) -> Seen:
    section, _, name = key.partition(".")
    if section in declared():
        return declared()[section].get(name, "gm")
    # A system with no list of events declares each in its headline: public, unless that begins with `~ `.
    headline = template(key)
    return "all" if headline and not headline.startswith("~ ") else "gm"
