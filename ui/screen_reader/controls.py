"""Buttons, labels, charts and the other painted widgets outside a fight."""

from functools import partial

from PySide6.QtCore import QRect

from gm_assistant.text.catalog import tr
from gm_assistant.text.keyboard import written
from gm_assistant.text.percent import percent
from ui.roster.portrait import Portrait
from ui.roster.summaries import Summaries
from ui.screen_reader.reading import Reading, Role, lines, listed, reads
from ui.simulator.charts import Bars, Columns
from ui.transfer.printing import Paper
from ui.widgets.buttons import Button
from ui.widgets.formula_field import FormulaCard
from ui.widgets.labels import OneLine
from ui.widgets.layout import Panel
from ui.widgets.parts import Titled
from ui.window.workspace import Workspace


@reads(Workspace)
def _workspace(workspace: Workspace) -> Reading:
    return Reading(tr("screen_reader.campaign", title=workspace.desk.campaign.title), is_sorted=True)


@reads(Button, Role.Button)
def _button(button: Button) -> Reading:
    """A barred button can still be pressed, to force the step, so it is not disabled."""
    face, name = button.face, button.accessibleName()
    chosen, hint = face.tone in ("chosen", "tab"), "" if face.hint == name else face.hint
    about = listed(
        chosen and tr("screen_reader.chosen"),
        face.figure != "–" and face.figure,
        face.note.strip(),
        face.barred and tr("screen_reader.barred"),
        hint,
        face.key and tr("screen_reader.key", key=written(face.key)),
    )
    return Reading(name, description=about, key=written(face.key), checked=chosen, press=button.click)


@reads(Panel)
def _panel(panel: Panel) -> Reading:
    return Reading(is_sorted=True)


@reads(Titled)
def _titled(field: Titled) -> Reading:
    """Its hint is its tooltip."""
    return Reading()


@reads(Portrait, Role.Button)
def _portrait(portrait: Portrait) -> Reading:
    return Reading(press=portrait.click)


@reads(OneLine, Role.StaticText)
def _one_line(line: OneLine) -> Reading:
    return Reading(line.text)


@reads(FormulaCard, Role.ToolTip)
def _formula_card(card: FormulaCard) -> Reading:
    return Reading(listed(*card.quoted, *(text for _, text, _ in card.lines)))


@reads(Summaries, Role.List)
def _summaries(summaries: Summaries) -> Reading:
    def entry(index: int) -> Reading:
        name, text, problem = summaries.summary_of(index)
        remove = Reading(
            f"{tr('roster.remove_entry')}: {name}",
            Role.Button,
            summaries.cross(index),
            press=partial(summaries.crossed.emit, index),
        )
        return Reading(
            listed(name, text[:500], problem),
            Role.ListItem,
            summaries.cell(index),
            selected=summaries.hasFocus() and index == summaries.current,
            press=partial(summaries.picked.emit, index, False),
            parts=[remove],
        )

    return Reading(parts=[entry(index) for index in summaries.closed])


@reads(Bars, Role.Chart)
def _bars(chart: Bars) -> Reading:
    high = chart.minimumHeight() // max(1, len(chart.bars))
    return Reading(
        tr("screen_reader.chances"),
        parts=[
            Reading(
                listed(f"{it.name}: {it.figure}", it.note), rect=QRect(0, place * high, chart.width(), high)
            )
            for place, it in enumerate(chart.bars)
        ],
    )


@reads(Columns, Role.Chart)
def _columns(chart: Columns) -> Reading:
    return Reading(
        tr("screen_reader.lengths"),
        parts=lines(
            *(
                f"{label}: {'' if before is None else percent(before) + ' → '}{percent(now)}"
                for label, now, before in chart.columns
            )
        ),
    )


@reads(Paper, Role.Graphic)
def _paper(paper: Paper) -> Reading:
    return Reading(tr("screen_reader.first_page"))
