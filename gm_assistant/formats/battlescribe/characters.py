"""Finding the characters of a BattleScribe file, and what belongs to each."""

import re
from collections.abc import Iterator
from typing import NamedTuple
from xml.etree.ElementTree import Element

from pydantic import ValidationError

from gm_assistant import systems
from gm_assistant.formats.battlescribe import abilities, modifiers
from gm_assistant.formats.battlescribe.additions import Additions
from gm_assistant.formats.battlescribe.card import CardDraft, are_stats
from gm_assistant.formats.battlescribe.library import Library
from gm_assistant.formats.files import BadFile
from gm_assistant.formats.reading import Found, Reading, Remark, check_count, excerpt
from gm_assistant.formats.tables.cells import tidy, whole
from gm_assistant.rules.anima.sheet import AnimaSheet
from gm_assistant.rules.core.sheet import Sheet
from gm_assistant.text.catalog import tr
from gm_assistant.text.problems import problems_of

_ENTRIES = ("selectionEntry", "selection")
_OPTIONS = ("selectionEntries/*", "selectionEntryGroups/*", "entryLinks/*[@type='selectionEntry']")
# An update renews the card, and leaves what the GM added to it: kind, counters, notes and tags.
_GIVEN = frozenset((name,) for name in {*AnimaSheet.model_fields} - {*Sheet.model_fields} | {"name", "life"})


class _Info(NamedTuple):
    """A profile or a rule."""

    name: str
    kind: str
    values: dict[str, str]

    @property
    def text(self) -> str:
        said = {label: text for label, text in self.values.items() if text not in ("", "-")}
        return "\n".join(
            text if label == "Description" else f"{label}: {text}" for label, text in said.items()
        )


def _name(element: Element) -> str:
    return " ".join(tidy(element.get("name", "")).split())


def _modified_name(link: Element, target: Element) -> str:
    name = _name(target)
    for modifier in link.iterfind("modifiers/modifier[@field='name']"):
        if modifier.find("conditions") is None and modifier.find("conditionGroups") is None:
            # Some catalogues put the words in `join`, which is meant for the separator.
            words = modifier.get("value") or modifier.get("join", "")
            name = words if modifier.get("type") == "set" else f"{name} {words}"
    return name.strip()


def read(library: Library) -> Reading:
    if library.game and not re.search(r"\banima\b", library.game, re.IGNORECASE):
        raise BadFile(tr("importing.other_game", game=excerpt(library.game)))
    reader = _Reader(library)
    reader.visit(library.root, None)
    reader.additions.finish()
    reading = reader.reading
    reading.remarks += _grouped(reader)
    if reader.missing:
        names = excerpt(", ".join(reader.missing), 600)
        phrase = "importing.dead_links" if library.game else "importing.no_game_system"
        reading.remarks.insert(0, Remark(tr(phrase, names=names), fault=not reading.found))
    if reader.blank:
        reading.remarks.append(Remark(tr("importing.no_stats", names=excerpt(", ".join(reader.blank), 600))))
    if not reading.found and not library.game and any(True for _ in library.root.iter("profile")):
        raise BadFile(tr("importing.unknown_game", name=excerpt(_name(library.root))))
    return reading


def _grouped(reader: "_Reader") -> Iterator[Remark]:
    """Each thing once: the guesses, the commonest first; what is not applied, the most first; the options."""
    for doubt, names in sorted(reader.doubts.items(), key=lambda it: -len(it[1])):
        if len(names) == 1:
            yield Remark(doubt, who=names[0], changes_number=True)
        else:
            whose = tr(
                "importing.for_several", doubt=doubt, n=len(names), names=excerpt(", ".join(names), 600)
            )
            yield Remark(whose, changes_number=True)
    for name, entries in sorted(reader.unapplied.items(), key=lambda it: -len(it[1])):
        yield Remark(tr("importing.not_applied", names=excerpt(", ".join(entries), 600)), who=name)
    if options := [f"{name} ({len(own)})" for name, own in reader.options.items()]:
        yield Remark(tr("importing.options", names=excerpt(", ".join(options), 600)))


class _Reader:
    def __init__(self, library: Library) -> None:
        self._library = library
        self._visited: set[Element] = set()
        self._infos_of: dict[Element, list[_Info]] = {}
        self._bodies: set[str] = set()
        self.reading = Reading(systems.get("anima"))
        self.additions = Additions(library, self._infos, self.reading)
        self.missing: dict[str, None] = {}
        self.blank: dict[str, None] = {}
        self.doubts: dict[str, list[str]] = {}  # whose each is
        self.unapplied: dict[str, list[str]] = {}  # by character
        self.options: dict[str, list[str]] = {}

    def visit(self, element: Element, entry: Element | None) -> None:
        """`entry` is the innermost entry around the element."""
        if element in self._visited:
            return
        self._visited.add(element)
        entry = element if element.tag in _ENTRIES else entry
        before = len(self.reading.found)
        if entry is not None and element.tag in (*_ENTRIES, "infoGroup"):
            for info in self._infos(element):
                if are_stats(info.values):
                    self._character(info, element, entry)
        for child in element:
            self.visit(child, entry)
        if element.tag == "entryLink" and entry is None and (target := self._target(element)) is not None:
            if target.tag == "selectionEntry":
                self.visit(target, None)
        elif (
            element.get("type") == "model"
            and len(self.reading.found) == before
            and not self._has_stats(element)
        ):
            self.blank[_name(element)] = None

    def _target(self, link: Element) -> Element | None:
        target = self._library.target(link)
        if target is None:
            self.missing[_name(link) or link.get("targetId", "")] = None
        return target

    def _infos(self, holder: Element) -> list[_Info]:
        if holder not in self._infos_of:
            self._infos_of[holder] = []  # ends a ring of links
            self._infos_of[holder] = list(self._read_infos(holder))
        return self._infos_of[holder]

    def _read_infos(self, holder: Element) -> Iterator[_Info]:
        for path in ("profiles/*", "rules/*", "infoLinks/*"):
            for element in holder.iterfind(path):
                target = self._target(element) if element.tag == "infoLink" else element
                # A link that leads nowhere still has its name, which is all that a power needs.
                target = element if target is None else target
                if target.tag == "infoGroup":
                    yield from self._infos(target) if holder.tag != "infoGroup" else ()
                    continue
                values = {
                    _name(it): tidy(it.text or it.get("value", "")) for it in target.iter("characteristic")
                }
                kind = target.get("typeName") or target.get("profileTypeName") or ""
                values = values or {"Description": tidy(target.findtext("description", ""))}
                yield _Info(_modified_name(element, target) or "?", kind.lower(), values)

    def _has_stats(self, element: Element) -> bool:
        return any(are_stats(info.values) for holder in element.iter() for info in self._infos(holder))

    def _parts(self, entry: Element) -> Iterator[Element]:
        """The entry with its groups, and with the upgrades taken for it in a roster."""
        yield entry
        for path in ("infoGroups/*", "selections/*"):
            for child in entry.iterfind(path):
                if not self._has_stats(child):
                    yield from self._parts(child)

    def _character(self, stats: _Info, holder: Element, entry: Element) -> None:
        parts = [*self._parts(entry), *([holder] if holder is not entry else [])]
        alone = holder is entry and sum(are_stats(info.values) for info in self._infos(entry)) == 1
        own_name = tidy(entry.get("customName", "")) or _name(entry) or stats.name
        draft = CardDraft(own_name if alone or stats.name == own_name else f"{own_name} ({stats.name})")
        draft.take_stats(stats.values)
        draft.take_level(sum(map(_levels, parts)) // max(1, whole(entry.get("number", "1")) or 1))
        links = [*entry.iterfind("categoryLinks/*"), *entry.iterfind("categories/*")]
        draft.take_categories([_name(self._library.by_id.get(it.get("targetId", ""), it)) for it in links])
        for info in (info for part in parts for info in self._infos(part) if not are_stats(info.values)):
            if "abilit" in info.kind or abilities.has_cost(info.name):
                draft.take_ability(info.name, info.text)
            else:
                draft.take_rule(info.name, info.text)
        draft.read_entries()
        for part in parts:
            if part.tag == "selection" and part is not entry and not self._infos(part):
                name = _with_levels(part)
                draft.take_text(name or "?", "\n".join(modifiers.changes(self._library, entry, part)))
                draft.doubts.append(tr("importing.changes_only", name=excerpt(name)))
        self.additions.of_character(draft.fields["name"], entry)
        self._finish(draft, list(self._options(entry, entry, draft)))

    def _options(self, entry: Element, holder: Element, draft: CardDraft) -> Iterator[str]:
        """What a catalogue offers but nobody has chosen is kept to be read."""
        for child in (child for path in _OPTIONS for child in holder.iterfind(path)):
            option = self._target(child) if child.tag == "entryLink" else child
            if option is None or self._has_stats(option):
                continue
            lines = [f"{info.name}: {info.text}".strip(": ") for info in self._infos(option)]
            text = "\n".join((*lines, *modifiers.changes(self._library, entry, option, child)))
            if text or (option.tag == "selectionEntry" and not any(option.findall(it) for it in _OPTIONS)):
                name = _with_levels(option)
                draft.take_text(tr("importing.option", name=name), text, scope="party")
                yield name
            if option is child:
                yield from self._options(entry, option, draft)

    def _finish(self, draft: CardDraft, options: list[str]) -> None:
        name, remarks = excerpt(draft.fields["name"]), self.reading.remarks
        try:
            sheet = AnimaSheet.model_validate(draft.fields)
        except ValidationError as error:
            remarks += [Remark(str(problem), who=name, fault=True) for problem in problems_of(error)]
        else:
            if (body := sheet.model_dump_json()) in self._bodies:
                return
            self._bodies.add(body)
            self.reading.found.append(Found(sheet, _GIVEN))
            check_count(len(self.reading.found))
            if draft.unapplied:
                self.unapplied[name] = draft.unapplied
            if options:
                self.options[name] = options
        for doubt in dict.fromkeys(draft.doubts):
            self.doubts.setdefault(doubt, []).append(name)


def _with_levels(upgrade: Element) -> str:
    return _name(upgrade) + (f" (+{levels})" if (levels := _levels(upgrade)) else "")


def _levels(entry: Element) -> int:
    costs = [it for it in entry.iterfind("costs/cost") if re.match(r"le?ve?l", _name(it), re.IGNORECASE)]
    return sum(whole(cost.get("value", "")) or 0 for cost in costs)
