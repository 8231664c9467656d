"""Taking the roster, an empty template or a fight's log out of a campaign."""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from gm_assistant.formats import markdown, roster_toml
from gm_assistant.formats.files import BadFile, is_zip, unzip, write_bytes
from gm_assistant.formats.reading import Condition, Found, Progress, WithItems, unwatched
from gm_assistant.formats.tables import grid, writing
from gm_assistant.rules.core import limits
from gm_assistant.rules.core.model import Model
from gm_assistant.rules.core.sheet import Sheet
from gm_assistant.services.campaign import Campaign
from gm_assistant.services.fights.contents import Contents
from gm_assistant.services.fights.play import Play
from gm_assistant.services.viewers.audience import audience_of
from gm_assistant.text.catalog import tr
from gm_assistant.text.sentences import line_of

TABLE_SUFFIXES = (".xlsx", ".csv", ".tsv")
ROSTER_SUFFIXES = (*TABLE_SUFFIXES, ".toml")


def characters(
    campaign: Campaign, ids: Sequence[int] | None = None, *, portraits: bool = True
) -> list[Found]:
    """The chosen sheets, or the whole roster in its order."""
    roster = campaign.roster
    with campaign.store.reading():
        sheets = roster.get_many([entry.id for entry in roster.entries()] if ids is None else ids)
        return [
            Found(sheet, portrait=roster.portrait(id) if portraits else None) for id, sheet in sheets.items()
        ]


def as_they_are(campaign: Campaign, ids: Sequence[int] | None = None, *, writer: bool = True) -> list[Found]:
    """With the `condition` of each who is not fresh: in the fight being played, or else in the party."""
    ids = [entry.id for entry in campaign.roster.entries()] if ids is None else list(dict.fromkeys(ids))
    fights = []
    if parties := campaign.encounters.of("party"):
        # Only a writer may bring the party up to date with sheets that were edited since.
        fights.append((campaign.party() if writer else campaign.play(parties[0].id)).fight)
    if (play := campaign.current()) and not play.fight.over:
        if writer:
            campaign.catch_up(play)
        fights.append(play.fight)
    conditions: dict[int | None, Condition] = {}
    items: dict[int | None, tuple[Model, ...]] = {}
    for fight in fights:
        uses = Counter(one.sheet_id for one in fight.who.values())
        for one in fight.who.values():
            if uses[one.sheet_id] == 1 and one.sheet.kind != "template":
                chips = campaign.system.presenter.row(fight, one.id).chips
                marks = tuple(chip.text for chip in chips if chip.tone in ("effect", "magic"))
                conditions[one.sheet_id] = Condition(one.life, one.counters, marks)
                items[one.sheet_id] = getattr(one, "items", ())
    return [
        one._replace(condition=_unless_fresh(conditions.get(id), items.get(id, ()), one.sheet))
        for id, one in zip(ids, characters(campaign, ids), strict=True)
    ]


def _unless_fresh(condition: Condition | None, items: tuple[Model, ...], sheet: Sheet) -> Condition | None:
    if condition is None:
        return None
    counters = getattr(sheet, "maxima", {}) | sheet.counters
    now = Condition(min(condition.life, sheet.life), counters | condition.counters, condition.marks)
    if items != tuple(it for it in getattr(sheet, "items", ()) if it.count):
        laden = WithItems(*now)
        laden.items = items
        return laden
    return None if now == Condition(sheet.life, counters, ()) else now


def save(campaign: Contents, path: Path, data: bytes) -> None:
    """Raises `BadFile`, and leaves an earlier file as it was, if it cannot be written."""
    if path.exists() and campaign.path.exists() and path.samefile(campaign.path):
        raise BadFile(tr("exporting.onto_campaign", path=str(path)))
    write_bytes(path, data)


def write_roster(campaign: Campaign, path: Path, progress: Progress = unwatched) -> list[str]:
    """In the format of the path's extension. Returns what the GM should know of the file."""
    suffix = checked_suffix(path, ROSTER_SUFFIXES)
    found = characters(campaign, portraits=suffix == ".toml")
    warnings = []
    if suffix == ".toml":
        data = roster_toml.write(campaign.system, found)
        if len(data) > limits.FILE_BYTES and any(one.portrait for one in found):
            data = roster_toml.write(campaign.system, [Found(one.sheet) for one in found])
            warnings.append(tr("exporting.without_portraits", limit=limits.FILE_BYTES // 2**20))
    else:
        sheets = [one.sheet for one in found]
        laid = writing.lay_out(campaign.system.ruleset.sheet_type, sheets, typed=suffix == ".xlsx")
        data = _table(laid, suffix, progress)
    save(campaign, path, data)
    if not _can_be_read_in(data):
        warnings.append(tr("exporting.too_large", limit=limits.FILE_BYTES // 2**20))
    return warnings


def write_template(campaign: Campaign, path: Path) -> None:
    laid = writing.template(campaign.system.ruleset.sheet_type)
    save(campaign, path, _table(laid, checked_suffix(path, TABLE_SUFFIXES), unwatched))


def log_text(play: Play, *, players: bool) -> str:
    """The players' version has neither the encounter's name nor its notes: both are the GM's own."""
    entries = play.history.entries()
    if players:
        audience = audience_of(play)
        shown = (line for entry in entries for line in audience.lines(entry))
        return markdown.log_page(tr("exporting.log_title"), "", shown, rules=False)
    lines = (line_of(record) for entry in entries for record in entry.events)
    notes = play.campaign.encounters[play.id].notes
    return markdown.log_page(play.name or tr("exporting.log_title"), notes, lines, rules=True)


def write_log(play: Play, path: Path, *, players: bool) -> None:
    save(play.campaign, path, log_text(play, players=players).encode())


def checked_suffix(path: Path, known: Sequence[str]) -> str:
    if path.suffix.lower() not in known:
        raise BadFile(tr("exporting.unknown_suffix", path=str(path), known=", ".join(known)))
    return path.suffix.lower()


def _table(laid: writing.Laid, suffix: str, progress: Progress) -> bytes:
    if suffix != ".xlsx":
        return grid.delimited(laid.rows, tabs=suffix == ".tsv")
    from gm_assistant.formats.tables import workbook

    return workbook.write(tr("exporting.worksheet"), laid.columns, laid.rows, progress)


def _can_be_read_in(data: bytes) -> bool:
    try:
        return bool(unzip(data)) if is_zip(data) else len(data) <= limits.FILE_BYTES
    except BadFile:
        return False
