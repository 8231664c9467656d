"""The names that every Irn formula knows, and the check of those that a campaign adds (IRN-28)."""

from pydantic_core import PydanticCustomError

from gm_assistant.rules.core import limits
from gm_assistant.rules.core.dice import Term
from gm_assistant.rules.core.formulas.bound import names_of
from gm_assistant.rules.core.formulas.syntax import read
from gm_assistant.rules.core.formulas.tree import Name, nodes_of
from gm_assistant.rules.core.model import distinct, fold, invalid

SHEET_NUMBERS = ("life", "armor", "reaction", "dexterity_primary", "intelligence_secondary")
RUSSIAN_NAMES = {
    "life": "жизнь",
    "armor": "доспех",
    "reaction": "реакция",
    "dexterity_primary": "ОМ Ловкости",
    "intelligence_secondary": "ВМ Интеллекта",
    "rank": "ранг",
    "margin": "перевес",
    "life_left": "остаток жизни",
    "damage": "урон",
    "stat": "параметр",
}
FROM_RUSSIAN = {fold(russian): name for name, russian in RUSSIAN_NAMES.items()}


def check_derived(derived: dict[str, str]) -> dict[str, str]:
    """Refuses a name that no formula could reach, a circle, and a chain past the limit."""
    distinct(map(fold, derived))
    by_key = {fold(name): name for name in derived}
    for key, name in by_key.items():
        if key in RUSSIAN_NAMES or key in FROM_RUSSIAN:
            raise invalid("problem.derived_taken", name=name)
        if not _can_be_named(name):
            raise invalid("problem.derived_name", name=name)

    def lookup(name: str) -> Term | None:
        return Term("", 0) if fold(name) in by_key else None

    rests_on = {
        name: [by_key[fold(it)] for it in names_of(text, lookup, check=False) if lookup(it)]
        for name, text in derived.items()
    }
    depths: dict[str, int] = {}
    for name in derived:
        if _depth(name, rests_on, depths, ()) > limits.DERIVED_DEPTH:
            raise invalid("problem.derived_deep", name=name, most=limits.DERIVED_DEPTH)
    return derived


def _can_be_named(name: str) -> bool:
    try:
        tree = read(name, lambda it: it == name)
    except PydanticCustomError:
        return False
    return any(isinstance(node, Name) and node.name == name for node in nodes_of(tree))


def _depth(name: str, rests_on: dict[str, list[str]], depths: dict[str, int], path: tuple[str, ...]) -> int:
    if name in path:
        raise invalid("problem.derived_circle", circle=" → ".join((*path[path.index(name) :], name)))
    if name not in depths:
        depths[name] = 1 + max([0, *(_depth(it, rests_on, depths, (*path, name)) for it in rests_on[name])])
    return depths[name]
