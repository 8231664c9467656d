import io
import zipfile
from pathlib import Path

import openpyxl

from gm_assistant.formats.rosters import open_file, open_text

SAMPLES = Path(__file__).parents[2] / "samples"
SCENARIOS = Path(__file__).parents[2] / "scenarios"


def read(path, content=None):
    if content is not None:
        path.write_bytes(content.encode() if isinstance(content, str) else content)
    return open_file(path).reading


def pasted(text):
    return open_text(text).reading


def said(remarks):
    return "\n".join(map(str, remarks))


def workbook(**pages):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for title, rows in pages.items():
        page = book.create_sheet(title)
        for row in rows:
            page.append(row)
    book.save(file := io.BytesIO())
    return file.getvalue()


def zipped(files):
    with zipfile.ZipFile(file := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return file.getvalue()
