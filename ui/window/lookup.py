"""Ctrl+K and F1: finding any command or rule, and all that the GM has written."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Protocol

from gm_assistant.services.library.rulebook import Rule, rules_of
from gm_assistant.text.catalog import LANGUAGES, speaking, tr
from gm_assistant.text.collation import searchable
from gm_assistant.text.keyboard import written
from ui.desk import Desk, Screen
from ui.fight.panes import FightPanes
from ui.widgets.finder import Find, Finder
from ui.widgets.menus import MenuItem
from ui.widgets.typed_ahead import open_with_typed_keys

_SCREENS_WITH_ITEMS = ("fight", "roster", "encounters")


class Searchable(Protocol):
    """What is looked through: the workspace."""

    desk: Desk
    tab: str

    @property
    def shown(self) -> Screen: ...
    @property
    def panes(self) -> FightPanes | None: ...
    def menu_items(self) -> list[MenuItem]: ...
    def screen_named(self, name: str) -> Screen: ...
    def go(self, name: str, what: object = None) -> None: ...


def _rules(workspace: Searchable) -> list[Rule]:
    campaign, panes = workspace.desk.campaign, workspace.panes
    return rules_of(campaign.system, panes.play.fight.rules if panes else campaign.house_rules)


def _items(workspace: Searchable) -> list[MenuItem]:
    """Those of the other screens too; running one goes there first."""
    items = workspace.menu_items()
    for name in _SCREENS_WITH_ITEMS:
        if name != workspace.tab and not (name == "fight" and workspace.panes):
            there = workspace.screen_named(name).menu_items()
            items += [it._replace(key="", run=partial(_run_on, workspace, name, it.run)) for it in there]
    if workspace.tab != "journal":
        items += [
            MenuItem(tr(f"journal.{it}"), "", partial(_press_on, workspace, "journal", key), "app.journal")
            for it, key in (("new", "Ctrl+N"), ("tonight_item", "Ctrl+T"))
        ]
    return items


def _press_on(workspace: Searchable, screen: str, key: str) -> None:
    _run_on(workspace, screen, lambda: workspace.shown.press(key))


def _run_on(workspace: Searchable, screen: str, run: Callable[[], object]) -> None:
    workspace.go(screen)
    if workspace.tab == screen:
        run()


def _names(workspace: Searchable) -> list[tuple[str, str]]:
    items = ((it.label, tr(it.group) if it.group else "") for it in _items(workspace))
    return [*items, *((rule.title, rule.number) for rule in _rules(workspace))]


def _finds(workspace: Searchable) -> Iterator[Find]:
    items, rules = _items(workspace), _rules(workspace)
    spoken = []
    for language in LANGUAGES:
        with speaking(language):
            spoken.append(_names(workspace))
    words = (
        searchable(" ".join(name for name, _ in both) + "\n" + " ".join(group for _, group in both))
        for both in zip(*spoken, strict=True)
    )
    for item in items:
        note = " · ".join(filter(None, (item.group and tr(item.group), written(item.key))))
        yield Find(item.label, note, item.run, next(words))
    if panes := workspace.panes:
        for one in panes.play.fight.who.values():
            yield Find(one.name, tr("menu.in_the_fight"), partial(panes.resolver.select, one.id))
    campaign = workspace.desk.campaign
    for entry in campaign.roster.entries():
        visit = partial(workspace.go, "roster", entry.id)
        yield Find(entry.name, tr("fight.card"), visit, entry.key, subject=("sheet", entry.id))
    for it in campaign.encounters.of("prepared", "running", "finished"):
        screen = "chronicle" if it.status == "finished" else "encounters"
        yield Find(
            it.name, tr(f"app.{screen}"), partial(workspace.go, screen, it.id), subject=("encounter", it.id)
        )
    for rule in rules:
        yield Find(rule.title, rule.number, partial(show_rule, workspace, rule.number), next(words))


def show_palette(workspace: Searchable) -> None:
    from ui.window.found import writings_of

    workspace.desk.flush()  # so that what was typed a moment ago is found
    further = writings_of(workspace.desk, partial(_go, workspace))
    finds = list(_finds(workspace))
    open_with_typed_keys(Finder(workspace.shown, tr("menu.palette"), finds, further=further))


def _go(workspace: Searchable, screen: str, what: object) -> Screen | None:
    workspace.go(screen, what)
    return workspace.shown if workspace.tab == screen else None


def show_reference(workspace: Searchable) -> None:
    from ui.rules.reference import Reference

    Reference(workspace.desk.window, workspace.menu_items(), _rules(workspace)).open()


def show_rule(workspace: Searchable, number: str) -> None:
    from ui.rules.reference import RuleCard

    if rule := next((rule for rule in _rules(workspace) if rule.number == number), None):
        RuleCard(workspace.desk.window, rule).show()
    else:
        show_reference(workspace)
