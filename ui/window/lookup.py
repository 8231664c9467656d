"""Ctrl+K and F1: finding any command, character or rule."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import TYPE_CHECKING

from gm_assistant.rules.core.model import fold
from gm_assistant.services.library.rulebook import Rule, rules_of
from gm_assistant.text.catalog import LANGUAGES, speaking, tr
from ui.desk import Order
from ui.widgets.finder import Find, Finder

if TYPE_CHECKING:
    from ui.window.workspace import Workspace

_SCREENS_WITH_ORDERS = ("fight", "roster", "encounters")


def _rules(workspace: "Workspace") -> list[Rule]:
    campaign, table = workspace.desk.campaign, workspace.table
    return rules_of(campaign.system, table.play.fight.rules if table else campaign.house_rules)


def _orders(workspace: "Workspace") -> list[Order]:
    """Those of the other screens too; running one goes there first."""
    orders = workspace.orders()
    for name in _SCREENS_WITH_ORDERS:
        if name != workspace.tab and not (name == "fight" and workspace.table):
            there = workspace.screen_named(name).orders()
            orders += [it._replace(key="", run=partial(_run_on, workspace, name, it.run)) for it in there]
    return orders


def _run_on(workspace: "Workspace", screen: str, run: Callable[[], object]) -> None:
    workspace.go(screen)
    if workspace.tab == screen:
        run()


def _names(workspace: "Workspace") -> list[tuple[str, str]]:
    orders = ((it.label, tr(it.group) if it.group else "") for it in _orders(workspace))
    return [*orders, *((rule.title, rule.number) for rule in _rules(workspace))]


def _finds(workspace: "Workspace") -> Iterator[Find]:
    orders, rules = _orders(workspace), _rules(workspace)
    spoken = []
    for language in LANGUAGES:
        with speaking(language):
            spoken.append(_names(workspace))
    words = (
        fold(" ".join(name for name, _ in both) + "\n" + " ".join(group for _, group in both))
        for both in zip(*spoken, strict=True)
    )
    for order in orders:
        note = " · ".join(filter(None, (order.group and tr(order.group), order.key)))
        yield Find(order.label, note, order.run, next(words))
    if table := workspace.table:
        for one in table.play.fight.who.values():
            yield Find(one.name, tr("menu.in_the_fight"), partial(table.resolver.select, one.id))
    campaign = workspace.desk.campaign
    for entry in campaign.roster.entries():
        yield Find(entry.name, tr("fight.card"), partial(workspace.go, "roster", entry.id), entry.key)
    for it in campaign.encounters.of("prepared", "running", "finished"):
        screen = "chronicle" if it.status == "finished" else "encounters"
        yield Find(it.name, tr(f"app.{screen}"), partial(workspace.go, screen, it.id))
    for rule in rules:
        yield Find(rule.title, rule.number, partial(show_rule, workspace, rule.number), next(words))


def show_palette(workspace: "Workspace") -> None:
    Finder(workspace, tr("menu.palette"), list(_finds(workspace))).open()


def show_reference(workspace: "Workspace") -> None:
    from ui.rules.reference import Reference

    Reference(workspace.window(), workspace.orders(), _rules(workspace)).open()


def show_rule(workspace: "Workspace", number: str) -> None:
    from ui.rules.reference import RuleCard

    if rule := next((rule for rule in _rules(workspace) if rule.number == number), None):
        RuleCard(workspace.window(), rule).show()
    else:
        show_reference(workspace)
