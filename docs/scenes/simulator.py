"""The Irn demo's fight in the simulator, compared with one more foe."""

from PySide6.QtTest import QTest

from docs.studio import demo, save


def take(language: str) -> None:
    app = demo("irn")
    app.keys("Ctrl+F6 +")
    app.dialog.resize(1180, 660)
    while app.dialog.busy:
        QTest.qWait(200)
    QTest.qWait(200)
    save(app.dialog, "simulator", language)
    app.close()
