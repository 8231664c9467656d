"""`import` and `export`."""

import json
import os
import sys
from argparse import Namespace
from contextlib import ExitStack
from pathlib import Path

from gm_assistant import systems
from gm_assistant.formats.code_pages import PAGES
from gm_assistant.formats.files import BadFile
from gm_assistant.formats.reading import Reading, excerpt, other_system, system_title
from gm_assistant.formats.rosters import open_file
from gm_assistant.services.campaign import Campaign
from gm_assistant.services.storage.preferences import backup_root
from gm_assistant.services.transfer import exporting, importing
from gm_assistant.text.catalog import tr
from ui.cli.main import UNUSABLE


def import_roster(arguments: Namespace) -> int:
    path: Path | None = arguments.campaign
    if arguments.system and arguments.system not in systems.names():
        raise BadFile(f"{arguments.system}: {tr('problem.one_of', expected=', '.join(systems.names()))}")
    with ExitStack() as closing:
        campaign = None
        if path and path.exists():
            campaign = closing.enter_context(Campaign.open(path, backup_root=backup_root()))
        system = systems.get(arguments.system) if arguments.system else None
        if campaign and system and system is not campaign.system:
            raise other_system(campaign.system, system)
        source = open_file(
            arguments.file, campaign.system if campaign else system, encoding=arguments.encoding
        )
        reading = source.reading
        remarks = importing.all_remarks(reading, campaign.house_rules if campaign else None)
        for remark in sorted(remarks, key=lambda remark: remark.fault):
            level = tr("importing.fault" if remark.fault else "importing.warning")
            print(f"{arguments.file}: {level}: {remark}", file=sys.stderr)
        if source.encoding and source.doubts and not arguments.encoding:
            others = ", ".join(name for name in PAGES if name != source.encoding)
            print(tr("importing.encoding_hint", encoding=source.encoding, others=others), file=sys.stderr)
        if reading.faults or not reading.found:
            if not path and reading.found:
                _show(reading, arguments.json)
            print(tr("importing.nothing_stored"), file=sys.stderr)
            return UNUSABLE
        if path:
            campaign = campaign or closing.enter_context(
                Campaign.create(path, reading.system.name, path.stem, backup_root=backup_root())
            )
            result = _store(campaign, reading, arguments.existing)
        else:
            result = tr("importing.previewed", system=system_title(reading.system), count=len(reading.found))
    _show(reading, arguments.json)
    if not arguments.json:
        print(result)
    return 0


def _store(campaign: Campaign, reading: Reading, existing: importing.Choice) -> str:
    taken = importing.namesakes(campaign, reading.found)
    outcome = importing.store(
        campaign, reading.found, ["add" if id is None else existing for id in taken], reading.stock
    )
    skipped = [sheet.name for sheet, id in zip(reading.sheets, taken, strict=True) if id is not None]
    if skipped and existing == "skip":
        print(tr("importing.skipped_hint", names=excerpt(", ".join(skipped), 200)), file=sys.stderr)
    return tr("importing.stored", **outcome._asdict())


def _show(reading: Reading, as_json: bool) -> None:
    if as_json:
        sheets = [sheet.model_dump(mode="json", exclude_none=True) for sheet in reading.sheets]
        print(json.dumps(sheets, ensure_ascii=False))
        return
    for sheet in reading.sheets:
        print(sheet.name)
        for title, facts in reading.system.presenter.sections(sheet):
            if title:
                print(*(f"  {label}: {excerpt(value, 90)}" for label, value in facts), sep="\n")
            else:
                print("  " + ", ".join(f"{label} {value}" for label, value in facts))


def export_roster(arguments: Namespace) -> int:
    out: Path = arguments.out
    suffix = exporting.checked_suffix(out, (*exporting.ROSTER_SUFFIXES, ".pdf", ".md"))
    with Campaign.open(arguments.campaign, writer=False) as campaign:
        if suffix == ".md":
            play = campaign.current()
            if play is None:
                raise BadFile(tr("cli.nothing_played"))
            exporting.write_log(play, out, players=arguments.players)
        elif suffix == ".pdf":
            exporting.save(campaign, out, _pdf(campaign, notes=not arguments.players, now=arguments.now))
        else:
            for warning in exporting.write_roster(campaign, out):
                print(warning, file=sys.stderr)
    print(tr("exporting.written", path=str(out)))
    return 0


def _pdf(campaign: Campaign, *, notes: bool, now: bool) -> bytes:
    from ui.cli import qt_check

    characters = exporting.as_they_are(campaign, writer=False) if now else exporting.characters(campaign)
    if not characters:
        raise BadFile(tr("exporting.no_sheets"))
    if sys.platform == "linux":
        os.environ["QT_QPA_PLATFORM"] = "offscreen"  # drawing a page needs fonts, but no display
    if command := qt_check.missing_packages():
        raise BadFile(tr("cli.missing_packages", command=command))

    from PySide6.QtGui import QGuiApplication

    from ui.transfer.pages import Options, font_warning, pdf_of

    _application = QGuiApplication.instance() or QGuiApplication([])
    options = Options(notes=notes, now=now)
    if warning := font_warning(campaign.title, characters, options):
        print(warning, file=sys.stderr)
    return pdf_of(campaign.system, campaign.title, characters, options)
