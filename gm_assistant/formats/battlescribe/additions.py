"""The Advantage cards of a catalogue, and the upgrades and pilots that it offers each character."""

import re
from collections.abc import Callable, Iterator, Sequence
from typing import Protocol
from xml.etree.ElementTree import Element

from pydantic import ValidationError

from gm_assistant.formats.battlescribe import abilities, modifiers
from gm_assistant.formats.battlescribe.card import CardDraft, are_stats
from gm_assistant.formats.battlescribe.library import Library
from gm_assistant.formats.reading import Reading, Remark, check_count, excerpt
from gm_assistant.formats.tables.cells import tidy, whole
from gm_assistant.rules.anima.additions import Addition, Kind
from gm_assistant.rules.anima.parties import allegiance_of
from gm_assistant.rules.anima.sheet import Card
from gm_assistant.rules.core import limits
from gm_assistant.text.catalog import tr
from gm_assistant.text.problems import problems_of

_OFFERS = ("selectionEntries/*", "entryLinks/*[@type='selectionEntry']")
_CARD_KINDS: tuple[Kind, ...] = ("plot", "team", "power", "equipment")
# A card that anyone may carry has many words for whoever does. The reader of cards wants one name.
_BEARER = "Bearer"
_WORDS_FOR_BEARER = re.compile(
    r"\b(?:(?:the|its) )?(?:(?:character|unit) (?:carrying|with|who has|that possess(?:es)?) (?:this card|it)"
    r"|(?:owner|possessor|bearer)(?: of this card)?)\b",
    re.IGNORECASE,
)
_TO_ATTRIBUTE = re.compile(rf"^([+-]\d+) to {_BEARER}'s (\w+) attribute")
_GRAFTS = ("range", "powers", "immunities", "abilities", "cards")


class Info(Protocol):
    """A profile or a rule."""

    @property
    def name(self) -> str: ...
    @property
    def kind(self) -> str: ...
    @property
    def values(self) -> dict[str, str]: ...
    @property
    def text(self) -> str: ...


def _name(element: Element) -> str:
    return " ".join(tidy(element.get("name", "")).split())


def _cost(entry: Element, pattern: str) -> int:
    costs = (it for it in entry.iterfind("costs/cost") if re.match(pattern, _name(it), re.IGNORECASE))
    return max(0, sum(whole(cost.get("value", "")) or 0 for cost in costs))


def _of_one_bearer(text: str) -> str:
    return _TO_ATTRIBUTE.sub(rf"{_BEARER} gets \1 \2", _WORDS_FOR_BEARER.sub(_BEARER, text))


def _only_with(entry: Element, option: Element) -> Iterator[str]:
    """What a pilot whom several share says when it is this character's."""
    for modifier in option.iterfind("profiles//modifier[@type='append']"):
        if any(it.get("childId") == entry.get("id") for it in modifier.iter("condition")):
            yield modifier.get("value", "")


class Additions:
    def __init__(
        self, library: Library, infos: Callable[[Element], Sequence[Info]], reading: Reading
    ) -> None:
        self._library, self._infos, self._reading = library, infos, reading
        self._found: dict[str, Addition] = {}

    def of_character(self, name: str, entry: Element) -> None:
        for holder in (entry, *entry.iterfind("selectionEntryGroups/*")):
            for link, option in self._offered(holder):
                infos = self._infos(option)
                if any(are_stats(it.values) or "advantage" in it.kind for it in infos):
                    continue
                pilots = any("pilot" in it.kind for it in infos)
                changes = modifiers.changes(self._library, entry, option, link)
                changes += [it for it in _only_with(entry, option) if it not in changes]
                self._add(option, "pilot" if pilots else "upgrade", name, changes)

    def finish(self) -> None:
        """Reads the cards that are no one character's, and hands all to the reading."""
        cards = len(self._found)
        for group in self._library.root.iter("selectionEntryGroup"):
            title = _name(group)
            for _, option in self._offered(group):
                infos = self._infos(option)
                if any("advantage" in it.kind for it in infos):
                    said = " ".join((title, *(it.values.get("Type", "") for it in infos))).lower()
                    self._add(option, next((it for it in _CARD_KINDS if it in said), "equipment"))
                elif (
                    allegiance_of([title]).organization
                    and infos
                    and not any(are_stats(it.values) for it in infos)
                ):
                    self._add(option, "organization", title)
        if self._found:
            self._reading.stock["additions"] = list(self._found.values())
            told = tr("anima_party.imported", cards=len(self._found) - cards, upgrades=cards)
            self._reading.remarks.insert(0, Remark(told))

    def _offered(self, holder: Element) -> Iterator[tuple[Element, Element]]:
        for link in (it for path in _OFFERS for it in holder.iterfind(path)):
            option = self._library.target(link) if link.tag == "entryLink" else link
            if option is not None:
                yield link, option

    def _add(self, option: Element, kind: Kind, only_for: str = "", changes: Sequence[str] = ()) -> None:
        title, infos = _name(option)[: limits.NAME_LENGTH] or "?", self._infos(option)
        draft = CardDraft(only_for or _BEARER)
        recovery = None
        for info in infos if kind not in ("plot", "team", "organization") else ():
            if "pilot" in info.kind:
                recovery = _take_pilot(draft, info)
            elif "abilit" in info.kind or abilities.has_cost(info.name):
                draft.take_ability(info.name, info.text)
            else:
                text = info.values.get("Description") or info.text
                draft.take_rule(info.name, text if only_for else _of_one_bearer(text))
        draft.read_entries()
        lines = (it.text if it.name == title else f"{it.name}: {it.text}".strip(": ") for it in infos)
        text = "\n".join((*lines, *changes))
        grafts = {field: draft.fields[field] for field in _GRAFTS if field in draft.fields}
        links = (
            self._library.by_id.get(it.get("targetId", ""), it) for it in option.iterfind("categoryLinks/*")
        )
        leads = re.search(r"optional leader|becomes a leader", f"{title} {text}", re.IGNORECASE)
        try:
            if changes or not (grafts or recovery):
                unread = Card(
                    name=title,
                    text=(text if title in (it.name for it in infos) else "\n".join(changes))
                    or text
                    or title,
                )
                others = (it for it in grafts.get("cards", ()) if it["name"] != title)
                grafts["cards"] = [*others, unread]
            addition = Addition(
                name=f"{title} · {only_for}"[: limits.NAME_LENGTH] if only_for else title,
                title=title,
                kind=kind,
                only_for=only_for,
                points=_cost(option, "adv"),
                levels=_cost(option, "le?ve?l"),
                text=text,
                tags=tuple(dict.fromkeys((*filter(None, map(_name, links)), *["Leader"] * bool(leads)))),
                recovery=recovery,
                **grafts,
            )
        except ValidationError as error:
            self._reading.remarks += [Remark(str(it), who=excerpt(title)) for it in problems_of(error)]
        else:
            self._found[addition.name] = addition
            check_count(len(self._found))


def _take_pilot(draft: CardDraft, info: Info) -> int | None:
    """Returns the AP recovery that the pilot gives, which is written as so many pips."""
    recovery = None
    for label, text in info.values.items():
        if text in ("", "-"):
            continue
        if label.lower() == "recharge" and re.fullmatch("[o0]{1,9}", text, re.IGNORECASE):
            recovery = len(text)
        elif label.lower().startswith("innate"):
            for power in filter(
                None, map(str.strip, re.split(r"\n" if ":" in text else r",(?![^(]*\))|\n", text))
            ):
                draft.take_rule(power, power)
        else:
            draft.take_rule(f"{info.name} ({label})", text)
    return recovery
