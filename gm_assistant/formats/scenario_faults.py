"""Finding what is wrong in a scenario file, and saying where."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import is_dataclass
from typing import Any, get_args, get_type_hints

from pydantic import (
    ValidationError,
)

from gm_assistant.formats.files import BadFile
from gm_assistant.rules.core.documents import combatant_document
from gm_assistant.rules.core.fight import Entrant
from gm_assistant.rules.core.model import Model
from gm_assistant.systems.system import System
from gm_assistant.text.catalog import tr
from gm_assistant.text.problems import Place, Problem, problems_of, with_suggestion

# Combatant fields that joining sets, whatever `start` says.
_NOT_FOR_START = ("id", "number", "side", "sheet", "sheet_id")


def check_start(system: System, entrant: Entrant, start: dict[str, Any], place: Place) -> None:
    if not start:
        return
    for key in _NOT_FOR_START:
        if key in start:
            raise fault((*place, key), tr("problem.unknown_key"))
    ruleset = system.ruleset
    fresh = combatant_document(ruleset, ruleset.enlist(entrant._replace(start=None), 1))
    with faults_at(place, ruleset.combatant_type):
        ruleset.combatants.validate_python(fresh | start, extra="forbid")


def split_keys(table: dict[str, Any], model: type[Model]) -> tuple[dict[str, Any], dict[str, Any]]:
    own = {key: value for key, value in table.items() if key in model.model_fields}
    return own, {key: value for key, value in table.items() if key not in own}


def fault(place: Place, message: str) -> BadFile:
    return BadFile([Problem(place, message)])


def unknown_name(place: Place, name: str, known: list[str]) -> BadFile:
    return fault(place, with_suggestion(tr("refusal.unknown_name", name=name) + ".", name, known))


def _keys_at(kind: Any, path: Place) -> list[str]:
    """The keys that a table may have, so far down in a model or state."""
    if isinstance(kind, type) and issubclass(kind, Model):
        fields = {name: field.annotation for name, field in kind.model_fields.items()}
    elif isinstance(kind, type) and is_dataclass(kind):
        fields = get_type_hints(kind)
    else:
        return [key for inner in get_args(kind) for key in _keys_at(inner, path)]
    inner = next((number for number, part in enumerate(path) if part in fields), None)
    return list(fields) if inner is None else _keys_at(fields[str(path[inner])], path[inner + 1 :])


@contextmanager
def faults_at(place: Place, *kinds: type, also: Sequence[str] = ()) -> Iterator[None]:
    """Turns a validation error into `BadFile`; `kinds` give the keys to suggest for a misspelt one."""
    try:
        yield
    except ValidationError as error:
        problems = []
        for inner, message in problems_of(error)[:20]:
            if message == tr("problem.unknown_key"):
                keys = [key for kind in kinds for key in _keys_at(kind, inner[:-1])]
                message = with_suggestion(message, str(inner[-1]), [*keys, *also])
            problems.append(Problem((*place, *inner), message))
        raise BadFile(problems) from None
