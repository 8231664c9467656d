"""What the monkey can do. It knows no screen: it takes whatever widgets and menu items are in front of it."""

from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QApplication,
    QComboBox,
    QHeaderView,
    QLineEdit,
    QMenu,
    QPlainTextEdit,
    QScrollArea,
    QWidget,
)

from gm_assistant.text.catalog import LANGUAGES
from tests.contract.random_gm import TEXTS
from ui.map.canvas import Canvas
from ui.theme import look

Mouse = Qt.MouseButton
KEYS = (
    *("Enter", "Enter", "Enter", "Esc", "Tab", "Shift+Tab", "Space", "Ctrl+Enter", "Shift+Enter"),
    *("Up", "Down", "Left", "Right", "Home", "End", "PgDown", "Backspace", "Del", "Ins"),
    *("Ctrl+Z", "Ctrl+Z", "Ctrl+Y", "Ctrl+A", "Ctrl+V"),
    *"1234567890+-=/,RMSж",
)
TYPED = (
    *TEXTS,
    *("", " ", "0", "-2", "+7", "12", "999999999999", "1.5", "1/0", "d0", "((", "²", "%s", "=1+1"),
    *("wolf", "3 wolves", "волк", "Łucznik", "שלום", "a" * 70),
)
PASTED = ("Name\tLife\nWolf\t9\nAnna\t20", "Имя;Жизнь\nВолк;много", "one line", "")
SIZES = ((800, 500), (1024, 600), (1366, 768), (1920, 1080))


def described(widget):
    return f"{type(widget).__name__} {widget.accessibleName()[:40]!r}"


class Moves:
    """Each move notes what it is about to do, and returns False if there is nothing to do it to."""

    def __init__(self, random, note):
        self.random, self.note, self.app = random, note, None

    def any(self):
        weights = {
            self.press_a_key: 16,
            self.press_a_shown_key: 14,
            self.finish_a_form: 10,
            self.fight_on: 30,
            self.click_a_button: 16,
            self.type_in_a_field: 14,
            self.use_a_list: 8,
            self.click_anywhere: 6,
            self.drag: 2,
            self.use_the_menu: 4,
            self.resize: 1,
            self.change_the_look: 0.5,
        }
        if (self.app.dialog or self.app.window).findChild(Canvas):
            weights[self.use_a_scene] = 60
        if isinstance(self.app.dialog, QMenu) and self.random.random() < 0.85:
            self.choose_from(self.app.dialog)
            return
        while self.random.choices(list(weights), list(weights.values()))[0]() is False:
            pass

    def press(self, *keys):
        for key in keys:
            self.note(f"press {key}")
            self.app.keys(key)

    def press_a_key(self):
        key = self.random.choice(KEYS)
        if key == "Ctrl+V":
            QApplication.clipboard().setText(self.random.choice(PASTED))
        self.press(key)

    def press_a_shown_key(self):
        keys = [it.face.key for it in self.app.buttons()]
        if self.app.workspace and not self.app.dialog:
            keys += [it.key for it in self.app.screen.menu_items()]
        if not any(keys):
            return False
        self.press(self.random.choice([key.replace("−", "-") for key in keys if key]))
        return True

    def finish_a_form(self):
        self.press(
            *self.random.choice(("Enter", "{} Enter", "{} Enter {} Enter")).format(*self._digits()).split()
        )

    def fight_on(self):
        """What the fight suggests next. Without this it would hardly get anywhere."""
        if self.app.dialog or not (self.app.workspace and self.app.panes):
            return False
        self.press("Esc")
        for _ in range(3):
            field = isinstance(QApplication.focusWidget(), QLineEdit)
            self.press(*self._digits()[:field], self.random.choice(("Enter", "Enter", "Ctrl+Enter")))
        return True

    def click_a_button(self):
        tabs = self.app.workspace.tabs.values() if self.app.workspace else ()
        button = self._one(QAbstractButton, but=tabs)
        return bool(button) and self.click(button, button.rect().center())

    def type_in_a_field(self):
        field = self._one(QLineEdit | QPlainTextEdit)
        if field is None:
            return False
        text, over = self.random.choice(TYPED), self.random.random() < 0.7
        self.note(f"type {text!r} {'over' if over else 'into'} {described(field)}")
        field.setFocus()
        if over:
            field.selectAll()
        if text:
            self.app.type(text)
        else:
            self.app.keys("Backspace")
        return True

    def use_a_list(self):
        view = self._one(QAbstractItemView | QComboBox)
        if view is None or isinstance(view, QComboBox):
            return bool(view) and self.click(view, view.rect().center())
        return self.click(view.viewport(), self._cell(view), self._way())

    def click_anywhere(self):
        """For widgets that paint their own parts, and for links."""
        widget = self._one(QWidget)
        return bool(widget) and self.click(widget, self._point(widget), self._way())

    def drag(self):
        view = self._one(QAbstractItemView if self.random.random() < 0.6 else QWidget)
        if view is None:
            return False
        rows = isinstance(view, QAbstractItemView)
        widget = view.viewport() if rows else view
        ends = [self._cell(view) if rows else self._point(view) for _ in range(2)]
        return self._drag(view, widget, ends)

    def use_a_scene(self):
        """A map: its items are too small to be hit by chance."""
        view = self._one(Canvas)
        if view is None:
            return False
        places = [view.to_pixel(it.at) for it in view.tokens.values()]
        places = [it for it in places if view.rect().contains(it)]
        ends = [
            self.random.choice(places) if places and self.random.random() < share else self._point(view)
            for share in (0.6, 0.3)
        ]
        if self.random.random() < 0.2:
            tools = [it for it in view.parentWidget().findChildren(QAbstractButton) if it.isVisible()]
            return self.click(tool := self.random.choice(tools), tool.rect().center())
        if self.random.random() < 0.3:
            return self.click(view, ends[0], self._way())
        return self._drag(view, view, ends)

    def _drag(self, view, widget, ends):
        self.note(f"drag in {described(view)} from {ends[0].toTuple()} to {ends[1].toTuple()}")
        window = widget.window()
        start, end = (widget.mapTo(window, it) for it in ends)
        handle = window.windowHandle()
        for act, *how in (
            (QTest.mousePress, Mouse.LeftButton, Qt.KeyboardModifier.NoModifier, start),
            (QTest.mouseMove, end),
            (QTest.mouseRelease, Mouse.LeftButton, Qt.KeyboardModifier.NoModifier, end),
        ):
            if self.app.is_shown(handle):
                act(handle, *how)
        return True

    def use_the_menu(self):
        if self.app.dialog or not self.app.workspace:
            return False
        self.press("F10")
        if isinstance(self.app.dialog, QMenu):
            self.choose_from(self.app.dialog)
        return True

    def choose_from(self, menu):
        action = self.random.choice([it for it in menu.actions() if not it.isSeparator()])
        self.note(f"choose {action.text()!r}")
        menu.setActiveAction(action)
        if action.menu():
            self.choose_from(action.menu())
        else:
            QTest.keyClick(menu, Qt.Key.Key_Return)

    def resize(self):
        windows = [self.app.window, self.app.dialog, self.app.workspace and self.app.workspace.players.window]
        window, size = self.random.choice([it for it in windows if it]), self.random.choice(SIZES)
        self.note(f"resize {type(window).__name__} to {size}")
        window.resize(*size)

    def change_the_look(self):
        """The theme under a dialog too, as when the system turns dark."""
        choices = {"theme": look.THEMES, "language": list(LANGUAGES), "scale": (80, 100, 150)}
        key = self.random.choice(list(choices))
        value = self.random.choice(choices[key])
        if self.app.dialog:
            self.note("the system changes its theme")
            look.apply(self.random.choice(("dark", "light")), look.scale())
        else:
            self.note(f"set {key} to {value}")
            self.app.window.prefer(key, value)

    def click(self, widget, point, way="click"):
        """Through the window, so that Qt moves the focus and opens context menus as for a mouse."""
        self.note(f"{way} {described(widget)} at {point.toTuple()}")
        window = widget.window()
        act = QTest.mouseDClick if way == "double-click" else QTest.mouseClick
        button = Mouse.RightButton if way == "right-click" else Mouse.LeftButton
        act(window.windowHandle(), button, pos=widget.mapTo(window, point))
        return True

    def _one(self, kind, but=()):
        """A widget in front, scrolled into sight."""
        found = (self.app.dialog or self.app.window).findChildren(QWidget)
        found = [it for it in found if isinstance(it, kind) and it.isVisible() and it.isEnabled()]
        found = [it for it in found if it not in but and it.width()]
        widget = outer = self.random.choice(found) if found else None
        while outer and (outer := outer.parentWidget()):
            if isinstance(outer, QScrollArea):
                outer.ensureWidgetVisible(widget)
        return widget

    def _cell(self, view):
        model = view.model()
        if isinstance(view, QHeaderView) or not model or not model.rowCount():
            return self._point(view.viewport())
        row = model.index(self.random.randrange(model.rowCount()), 0)
        view.scrollTo(row)
        return QPoint(self._point(view.viewport()).x(), view.visualRect(row).center().y())

    def _point(self, widget):
        return QPoint(int(self.random.random() * widget.width()), int(self.random.random() * widget.height()))

    def _way(self):
        return self.random.choice(("click", "click", "double-click", "right-click"))

    def _digits(self):
        return self.random.choices("123456789", k=2)
