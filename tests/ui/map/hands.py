"""Small fights on maps, and a mouse that works in the map's units."""

from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDropEvent
from PySide6.QtTest import QTest

LEFT, RIGHT = Qt.MouseButton.LeftButton, Qt.MouseButton.RightButton
NONE, SHIFT = Qt.KeyboardModifier.NoModifier, Qt.KeyboardModifier.ShiftModifier
CTRL = Qt.KeyboardModifier.ControlModifier

SKIRMISH = """
system = "anima"
steps = [{ do = "begin_turn", dice = { Light = 9, Dark = 2 } }]
characters = [
  { name = "Knight", side = "Light", at = [10, 6], attack = 5, damage = 3, defense = 9, life = 20 },
  { name = "Archer", side = "Light", at=[10, 22], attack=5, damage=4, defense=8, life=12, range=16 },
  { name = "Wolf", side = "Dark", at = [20, 6], attack = 4, damage = 3, defense = 9, life = 12 },
  { name = "Imp", side = "Dark", at = [18, 30], attack = 4, damage = 3, defense = 9, life = 12 },
]
[map]
terrain = [{ kind = "difficult", points = [[12, 0], [15, 0], [15, 12], [12, 12]] }]
"""

CELLAR = """
system = "irn"
[[characters]]
name = "Mage"
side = "Party"
kind = "pc"
at = [2.5, 5.5]
life = 16
spells = [{ name = "Storm", casting_time = 2, damage = "7", area = { size = 2 } }]
[[characters]]
name = "Ann"
side = "Party"
kind = "pc"
at = [2.5, 7.5]
life = 20
skills = [{ name = "Sword", damage = "2" }]
[[characters]]
name = "Orc"
side = "Foes"
at = [15.5, 5.5]
life = 20
[map]
width = 20
height = 12
grid = { step = 1 }
walls = [[[10, 0], [10, 5]], [[10, 6], [10, 12]]]
doors = [{ points = [[10, 5], [10, 6]] }]
"""


class Mouse:
    def __init__(self, app, board=None):
        self.app, self.board = app, board or app.panes.board
        self.canvas = self.board.canvas

    def click(self, point, held=NONE, button=LEFT):
        QTest.mouseClick(self.canvas, button, held, self.canvas.to_pixel(point))
        self.app.activate()

    def double_click(self, point):
        QTest.mouseDClick(self.canvas, LEFT, NONE, self.canvas.to_pixel(point))
        self.app.activate()

    def hold(self, start, end, held=NONE):
        QTest.mousePress(self.canvas, LEFT, held, self.canvas.to_pixel(start))
        self.move(end)

    def move(self, point):
        QTest.mouseMove(self.canvas, self.canvas.to_pixel(point))
        self.app.activate()

    def release(self, point, held=NONE):
        QTest.mouseRelease(self.canvas, LEFT, held, self.canvas.to_pixel(point))
        self.app.activate()

    def drag(self, start, end, held=NONE):
        self.hold(start, end, held)
        self.release(end, held)


def choose(app, text):
    """In the menu that is open, or in one of its submenus."""
    menu = app.dialog
    actions = [it for top in menu.actions() for it in (top.menu().actions() if top.menu() else [top])]
    action = next(it for it in actions if it.text().startswith(text))
    menu.hide()
    action.trigger()
    app.activate()


def drop_file(app, path):
    files = QMimeData()
    files.setUrls([QUrl.fromLocalFile(str(path))])
    app.window.dropEvent(QDropEvent(QPointF(9, 9), Qt.DropAction.CopyAction, files, LEFT, NONE))
    app.activate()
