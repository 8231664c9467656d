"""Modules of a release that now live elsewhere. Importing the old name gives the very same module."""

import sys
from collections.abc import Sequence
from importlib import import_module
from importlib.machinery import ModuleSpec
from types import ModuleType

_SERVICES = {
    "storage": "store failures backups preferences",
    "library": "roster books rulebook",
    "fights": "encounters history play party edits",
    "session": "attempt composing joining",
    "viewers": "audience player_view",
    "transfer": "importing exporting scenarios rehearsal demos",
    "forecasting": "forecasts odds playouts simulation",
}
MODULES = {
    f"gm_assistant.services.{name}": f"gm_assistant.services.{group}.{name}"
    for group, names in _SERVICES.items()
    for name in names.split()
}


class _Forwarder:
    """A finder and a loader. It has no base class, since `importlib.abc` is slow to import."""

    def find_spec(
        self, name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        return ModuleSpec(name, self) if name in MODULES else None  # type: ignore[arg-type]

    def create_module(self, spec: ModuleSpec) -> None:
        return None

    def exec_module(self, module: ModuleType) -> None:
        # An import returns whatever is in `sys.modules` once the loader is done.
        sys.modules[module.__name__] = import_module(MODULES[module.__name__])


def forward_old_names() -> None:
    sys.meta_path.append(_Forwarder())
