"""The one place where rule systems are registered."""

from importlib import import_module
from typing import cast

from gm_assistant.rules.core.step import F
from gm_assistant.systems.system import System

# A system's module is imported when first asked for, so a campaign pays only for its own.
_systems: dict[str, System | str] = {
    "irn": "gm_assistant.systems.irn",
    "anima": "gm_assistant.systems.anima",
}


def register(system: System[F]) -> None:
    # Its kind of fight is forgotten here: a campaign hands a system only the fights that it made.
    _systems[system.name] = cast(System, system)


def names() -> list[str]:
    return list(_systems)


def get(name: str) -> System:
    """Raises KeyError for a system that this version lacks."""
    entry = _systems[name]
    if isinstance(entry, str):
        system: System = import_module(entry).SYSTEM
        register(system)
        return system
    return entry
