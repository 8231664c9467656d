"""The screens around a fight: preparing it, its rewards, the journal, house rules and backups."""

from PySide6.QtCore import QRect

from docs.studio import demo, keep, save
from gm_assistant.formats.rosters import open_text
from gm_assistant.text.catalog import tr
from tests.ui.driver import Driver
from ui.transfer.preview import Preview

_SIZE = (1180, 660)
_TYPED = {
    "en": {
        "ambush": "Ambush at the ford",
        "foes": ("three thugs", "two bog hounds in round 3, GM only"),
        "page": "The old mill",
        "text": "## Who is here\n\n- [[Miller Gorm]] pays the [[Marsh Crone]] in flour.\n"
        "- His daughter went to the [[Drowned Chapel]] and has not come back.\n\n"
        "> Come alone, and bring **the key**.",
        "spell": "ember",
        "damage": "5d6",
        "roll": "4d6kh3 + 2",
        "cells": "Name;HP;Armor;Skill;Rank;Damage;Village\nRatibor;30;2;Sword;4;d8+2;Alder Ford\n"
        ";;;Bow;2;d6;\nWolf;12/14;0;Bite;2;d6;\nFerryman;lots;1;Oar;1;d4;Alder Ford",
    },
    "ru": {
        "ambush": "Засада у брода",
        "foes": ("трое громил", "два болотных пса в раунде 3, только Мастеру"),
        "page": "Старая мельница",
        "text": "## Кто здесь\n\n- [[Мельник Горм]] платит дань мукой, а берёт её [[Болотная карга]].\n"
        "- Его дочь ушла в [[Затопленная часовня|часовню]] и не вернулась.\n\n"
        "> Приходи один и принеси **ключ**.",
        "spell": "угольн",
        "damage": "5к6",
        "roll": "4к6kh3 + 2",
        "cells": "Имя;Жизнь;Доспех;Скил;Ранг;Урон;Деревня\nРатибор;30;2;Меч;4;к8+2;Ольховый Брод\n"
        ";;;Лук;2;к6;\nВолк;12/14;0;Укус;2;к6;\nПаромщик;много;1;Весло;1;к4;Ольховый Брод",
    },
}


def take(language: str) -> None:
    app = demo("irn")
    app.window.resize(*_SIZE)
    app.activate()
    for scene in (_preparing, _fighting, _writing, _dialogs):
        scene(app, language)
    app.close()


def _preparing(app: Driver, language: str) -> None:
    typed = _TYPED[language]
    app.workspace.go("encounters")
    app.keys("Ctrl+N")
    for line in (typed["ambush"], *typed["foes"]):
        app.type(line)
        app.keys("Enter")
    app.workspace.flush()
    app.activate()
    save(app.window, "encounter", language)
    app.workspace.go("rules")
    app.activate()
    save(app.window, "house-rules", language)
    app.workspace.go("library")
    app.screen.show_shelf("conditions")
    app.activate()
    save(app.window, "condition", language)
    app.keys("Ctrl+F")
    app.type(typed["spell"])
    app.keys("Enter Tab Tab Ctrl+A")
    app.type(typed["damage"])
    app.keys("Tab")
    save(app.window, "library", language)


def _fighting(app: Driver, language: str) -> None:
    app.workspace.go("fight")
    app.keys("1 5 Enter 1 2 Enter Enter Enter Enter")
    while app.steps < 25 or app.panes.resolver.composer.plan.action.id != "attack":
        app.keys("Enter")
    app.keys("Ctrl+E")
    app.type(_TYPED[language]["roll"])
    save(app.window, "dice-tray", language)
    app.keys("Esc Esc F9 Enter")
    save(app.window, "summary", language)
    app.workspace.go("party")
    app.keys("2 T")
    save(app.window, "items", language)
    app.keys("Esc")


def _writing(app: Driver, language: str) -> None:
    app.workspace.go("journal")
    app.screen.enter(app.screen.journal.add(_TYPED[language]["page"], _TYPED[language]["text"]))
    app.activate()
    save(app.window, "journal", language)


def _dialogs(app: Driver, language: str) -> None:
    preview = Preview(app.window, app.campaign, tr("importing.pasted"), open_text(_TYPED[language]["cells"]))
    preview.open()
    preview.resize(*_SIZE)
    app.activate()
    save(preview, "import", language)
    preview.reject()
    path = app.campaign.path
    app.window.show_welcome()
    app.window.open_campaign(path)
    app.window.show_backups()
    app.activate()
    _save_top(app, 110, "backups", language)
    app.keys("Esc")
    app.window.new_campaign()
    app.activate()
    _save_top(app, 420, "new-campaign", language)


def _save_top(app: Driver, height: int, name: str, language: str) -> None:
    keep(app.dialog.grab(QRect(0, 0, app.dialog.width(), height)).toImage(), f"{name}-{language}.png")
