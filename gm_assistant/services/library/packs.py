"""Taking house rules and books out of a campaign, and bringing others in: a file's, or a ready set's."""

from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

from pydantic import ValidationError

from gm_assistant.formats.packs import Pack
from gm_assistant.rules.core.events import Refused, meaningless
from gm_assistant.rules.core.model import Model, fold
from gm_assistant.rules.core.sheet import HouseRules
from gm_assistant.services.library.catalogue import Library
from gm_assistant.services.library.revisions import Holdings, Revision, Swap, name_of
from gm_assistant.services.library.rulebook import house_rules_of
from gm_assistant.systems.system import Start
from gm_assistant.text.catalog import template, tr
from gm_assistant.text.formulas import in_language
from gm_assistant.text.problems import problems_of


class RuleChange(NamedTuple):
    path: tuple[str, ...]
    value: object
    label: str
    old: str
    new: str


Change = RuleChange | Swap


def pack_of(campaign: Holdings) -> Pack:
    return Pack(
        campaign.house_rules, {it: tuple(campaign.books.entries(it)) for it in campaign.books.shelves}
    )


def changes_by(campaign: Holdings, pack: Pack, keys: Collection[str] | None = None) -> list[Change]:
    """Of the house rules only the `keys`, if given. A pack adds and replaces, and takes nothing away."""
    changes: list[Change] = []
    shelves = dict(pack.books)
    if pack.rules:
        changes += [it for it in _rule_changes(campaign, pack.rules) if keys is None or it.path[0] in keys]
        shelves = {shelf: getattr(pack.rules, shelf) for shelf in campaign.system.rule_shelves} | shelves
    for shelf, entries in shelves.items():
        present = Library(campaign).entries(shelf)
        # Two conditions cannot differ by letter case alone, though two entries of a book can.
        called = fold if shelf in campaign.system.rule_shelves else str
        own = {called(name_of(it)): it for it in present}
        changes += [Swap(shelf, old, it) for it in entries if (old := own.get(called(name_of(it)))) != it]
    return changes


def changes_to_start(campaign: Holdings, start: Start) -> list[Change]:
    if all(getattr(campaign.house_rules, key) is None for key in list(start.if_used)[:1]):
        return changes_by(campaign, Pack(start.rules), start.keys)
    return changes_by(campaign, Pack(start.rules.but(**start.if_used)), [*start.keys, *start.if_used])


def changes_to_defaults(campaign: Holdings) -> list[Change]:
    return changes_by(campaign, Pack(campaign.system.ruleset.house_rules_type()))


def apply(campaign: Holdings, changes: Sequence[Change], phrase: str, name: str = "") -> None:
    """One edit in the history of the sheets, which the phrase and the name describe."""
    fields = campaign.house_rules.model_dump(mode="json")
    for change in changes:
        if isinstance(change, RuleChange):
            table = fields
            for part in change.path[:-1]:
                table = table[part]
            table[change.path[-1]] = change.value
    swaps = tuple(it for it in changes if isinstance(it, Swap))
    try:
        rules = type(campaign.house_rules).model_validate(fields)
        if changes:
            Revision(campaign, phrase, name, swaps, (campaign.house_rules, rules)).make()
    except ValidationError as error:
        raise Refused([meaningless("library.clash", "", cause=str(problems_of(error)[0]))]) from None


def _rule_changes(campaign: Holdings, rules: HouseRules) -> Iterator[RuleChange]:
    system = campaign.system
    before = {it.key: it for it in house_rules_of(system, campaign.house_rules)}
    for rule in house_rules_of(system, rules):
        if rule.value != before[rule.key].value:
            path = tuple(rule.key.split("."))
            yield RuleChange(
                path, None if rule.value == "" else rule.value, rule.label, before[rule.key].shown, rule.shown
            )
    for key in _tables(rules):
        own, title = getattr(campaign.house_rules, key), template(f"{system.name}_house.{key}") or key
        spelt = {fold(name): name for name in own}
        for written, formula in getattr(rules, key).items():
            name = spelt.get(fold(written), written)
            if own.get(name) != formula:
                old, new = (
                    in_language(it, system.ruleset.russian_names)[0] for it in (own.get(name, ""), formula)
                )
                yield RuleChange((key, name), formula, f"{title}: {name}", old or tr("library.absent"), new)


def _tables(rules: Model) -> list[str]:
    """The house rules that are formulas by name."""
    return [key for key in type(rules).model_fields if isinstance(getattr(rules, key), dict)]
