"""A table's own game in one TOML file: its house rules, with their conditions, and its books."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

from pydantic import ValidationError

from gm_assistant import systems
from gm_assistant.formats.files import BadFile, decode, is_zip, parse_toml, read_bytes
from gm_assistant.formats.reading import excerpt, other_system
from gm_assistant.rules.core.fight import AnyFight
from gm_assistant.rules.core.model import Model
from gm_assistant.rules.core.sheet import HouseRules
from gm_assistant.systems.system import System
from gm_assistant.text.catalog import tr
from gm_assistant.text.problems import Place, Problem, problems_of, with_suggestion

MOST_ENTRIES = 20_000
_KEYS = ["system", "house_rules", "books"]
# A scenario's house rules can be taken too. The rest of it is passed over.
_OF_A_SCENARIO = ("characters", "title", "seed", "allow_missing_names", "steps", "map")


@dataclass(frozen=True)
class Pack:
    rules: HouseRules | None = None
    books: Mapping[str, tuple[Model, ...]] = field(default_factory=dict)
    has_characters: bool = False


def write(system: System[AnyFight], pack: Pack) -> bytes:
    import tomli_w

    def body(model: Model) -> dict[str, object]:
        return model.model_dump(mode="json", exclude_defaults=True)

    books = {shelf: list(map(body, entries)) for shelf, entries in pack.books.items() if entries}
    rules = {"house_rules": body(pack.rules)} if pack.rules else {}
    return tomli_w.dumps({"system": system.name, **rules, "books": books}).encode()


def read(path: Path, system: System[AnyFight]) -> Pack:
    """Raises `BadFile` with every fault, so a file comes in whole or not at all."""
    data = read_bytes(path)
    if is_zip(data) or data.startswith(b"SQLite format") or path.suffix.lower() in (".csv", ".tsv"):
        raise BadFile(tr("library.not_a_pack"))
    document = parse_toml(decode(data))
    if not document.keys() & {"house_rules", "books"}:
        raise BadFile(tr("library.is_a_roster" if "characters" in document else "library.not_a_pack"))
    if unknown := [key for key in document if key not in (*_KEYS, *_OF_A_SCENARIO)]:
        raise BadFile(_unknown((key,), _KEYS) for key in unknown)
    if document.get("system") not in systems.names():
        raise BadFile([Problem(("system",), tr("problem.one_of", expected=", ".join(systems.names())))])
    if document["system"] != system.name:
        raise other_system(system, systems.get(document["system"]))
    problems: list[Problem] = []
    rules = None
    if "house_rules" in document:
        rules = _model(system.ruleset.house_rules_type, document["house_rules"], ("house_rules",), problems)
    books = _books(system, document.get("books", {}), problems)
    if problems:
        raise BadFile(problems)
    assert rules is None or isinstance(rules, HouseRules)
    return Pack(rules, books, "characters" in document)


def _unknown(place: Place, known: list[str]) -> Problem:
    return Problem(place, with_suggestion(tr("problem.unknown_key"), str(place[-1]), known))


def _model(kind: type[Model], table: object, place: Place, problems: list[Problem]) -> Model | None:
    try:
        return kind.model_validate(table)
    except ValidationError as error:
        for inner, message in problems_of(error):
            if len(inner) == 1 and inner[0] not in kind.model_fields:
                problems.append(_unknown((*place, *inner), list(kind.model_fields)))
            else:
                problems.append(Problem((*place, *inner), message))
        return None


def _books(system: System[AnyFight], books: object, problems: list[Problem]) -> dict[str, tuple[Model, ...]]:
    if not isinstance(books, dict):
        raise BadFile([Problem(("books",), tr("problem.table"))])
    if sum(len(it) for it in books.values() if isinstance(it, list)) > MOST_ENTRIES:
        raise BadFile(tr("library.too_many", limit=MOST_ENTRIES))
    found = {}
    for shelf, tables in books.items():
        if shelf not in system.shelves:
            problems.append(_unknown(("books", shelf), list(system.shelves)))
        elif not isinstance(tables, list):
            problems.append(Problem(("books", shelf), tr("problem.list")))
        else:
            found[shelf] = _shelf(system.shelves[shelf], tables, ("books", shelf), problems)
    return found


def _shelf(kind: type[Model], tables: list[object], at: Place, problems: list[Problem]) -> tuple[Model, ...]:
    entries: dict[str, Model] = {}
    for number, table in enumerate(tables):
        if entry := _model(kind, table, (*at, number), problems):
            name = vars(entry)["name"]
            if entries.setdefault(name, entry) is not entry:
                problems.append(Problem((*at, number), tr("problem.repeated", name=excerpt(name))))
    return tuple(entries.values())
