"""The campaign's shelves as its system shows them, or with plain fields if it has no forms of its own."""

from functools import partial

from gm_assistant.rules.core.model import Model
from gm_assistant.text.catalog import template
from ui.desk import Desk
from ui.systems import screens_of
from ui.widgets.layout import Flow
from ui.widgets.parts import Line, Record
from ui.widgets.shelf import Shelf


def shelves_of(desk: Desk) -> dict[str, Shelf]:
    system = desk.campaign.system
    make = screens_of(system.name).shelves
    own = make(desk) if make else {}
    return {
        name: own.get(name) or Shelf(_title(system.name, name), partial(_plain, system.name, model), _listed)
        for name, model in (system.shelves | system.rule_shelves).items()
    }


def _title(system: str, field: str) -> str:
    return template(f"{system}_sheet.{field}") or field


def _plain(system: str, model: type[Model]) -> Record:
    record = Record()
    fields = [name for name, it in model.model_fields.items() if it.annotation in (int, str)]
    record.setLayout(Flow(*(record.add(name, Line(_title(system, name), 140)) for name in fields)))
    return record


def _listed(entry: Model) -> str:
    fields = entry.model_dump(mode="json", exclude_defaults=True, exclude={"name"})
    return ", ".join(f"{name} {value}" for name, value in fields.items())
