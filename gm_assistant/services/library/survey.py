"""A look over the roster, for the names that its sheets use and those that they lack."""

from collections.abc import Iterable

from gm_assistant.rules.core.fight import AnyFight
from gm_assistant.rules.core.formulas.faults import grouped
from gm_assistant.rules.core.ruleset import Ruleset
from gm_assistant.rules.core.sheet import SHEET_KINDS, HouseRules, Sheet
from gm_assistant.services.library.roster import Roster
from gm_assistant.text.catalog import tr
from gm_assistant.text.collation import natural
from gm_assistant.text.sentences import reasons_text

MOST_SHEETS = 300  # more would hold up a key press
_MOST_LINES = 4


def some_sheets(roster: Roster) -> list[Sheet]:
    """All of a usual roster. Of a larger one, the player characters and NPCs first."""
    ids = [it.id for kind in SHEET_KINDS for it in roster.entries() if it.kind == kind]
    return list(roster.get_many(ids[:MOST_SHEETS]).values())


def counter_names(roster: Roster) -> list[str]:
    return sorted({name for sheet in some_sheets(roster) for name in sheet.counters}, key=natural)


def warning_lines(ruleset: Ruleset[AnyFight], sheets: Iterable[Sheet], rules: HouseRules) -> list[str]:
    """A line for each missing name, which lists who lacks it; then the sheets' other warnings."""
    warnings = grouped(it for sheet in sheets for it in ruleset.sheet_warnings(sheet, rules))
    warnings.sort(key=lambda it: not it.key.startswith("refusal.missing_name"))
    lines = list(dict.fromkeys(reasons_text([it]) for it in warnings))
    more = len(lines) - _MOST_LINES
    return lines[:_MOST_LINES] + ([tr("roster.more_warnings", count=more)] if more > 0 else [])
