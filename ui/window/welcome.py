"""What the window shows while no campaign is open."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QLabel, QWidget

from gm_assistant import systems
from gm_assistant.text.catalog import tr
from ui.theme.look import icon, px
from ui.widgets.buttons import Button, Face
from ui.widgets.labels import caption, label
from ui.widgets.layout import Flow, Item, Panel, column, holder, row, scrolling
from ui.widgets.menus import MenuItem


class Welcome(QWidget):
    def __init__(
        self,
        on_demo: Callable[[str], object],
        own: list[MenuItem],
        recent: list[Path],
        on_open: Callable[[Path], object],
        languages: list[MenuItem],
        manual: MenuItem,
    ) -> None:
        super().__init__()
        emblem = QLabel()
        emblem.setPixmap(icon().pixmap(px(64)))
        self.demos = {}
        for name in systems.names():
            button = self.demos[name] = Button("", partial(on_demo, name))
            button.wear(Face(tr("app.demo_title", system=tr(f"{name}_play.title")), tone="main"))
        lines: list[Item] = [
            row(
                emblem,
                (column(label("GM Assistant", "title"), label(tr("app.about"), ink="muted")), 1),
                gap=14,
            ),
            caption(tr("app.try_demo")),
            Flow(*self.demos.values()),
            caption(tr("app.your_own")),
            Flow(*(Button(item.label, item.run, key=item.key) for item in own)),
        ]
        if recent:
            buttons = (Button(path.stem, partial(on_open, path), hint=str(path)) for path in recent)
            lines += [caption(tr("menu.recent")), Flow(*buttons)]
        speak = (Button(it.label, it.run, tone="tab" if it.checked else "flat") for it in languages)
        panel = Panel(
            *lines,
            label(tr("app.unofficial"), "small", "muted", wrap=True),
            row(Button(manual.label, manual.run, key=manual.key, tone="flat"), None, *speak),
            gap=12,
            margin=24,
        )
        panel.setFixedWidth(px(600))
        # Not by alignment, under which Qt would not ask how tall the wrapped buttons are.
        page = holder(column(None, row(None, panel, None), None))
        area = scrolling(page)  # for a long list of recent campaigns on a low screen
        for part in (page, area.viewport()):
            part.setAutoFillBackground(False)
        self.setLayout(column(area))
        self.setFocusProxy(next(iter(self.demos.values())))
