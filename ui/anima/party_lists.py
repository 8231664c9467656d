"""The party builder's two lists: what a party has, and what it can take."""

from collections.abc import Callable
from typing import NamedTuple

from gm_assistant.rules.anima.additions import Addition
from gm_assistant.rules.anima.parties import Member, Party, allegiance_of
from gm_assistant.services.club.parties import Parties
from gm_assistant.text.catalog import tr
from gm_assistant.text.collation import searchable
from gm_assistant.text.keyboard import on_other_layout
from gm_assistant.views.anima import parties as words
from ui.widgets.labels import label
from ui.widgets.layout import Panel
from ui.widgets.lists import NameList, SearchBox


class Line(NamedTuple):
    title: str
    note: str
    text: str
    member: int | None  # its place in the party; None for a card of the whole side
    addition: str = ""


class PartyList(NameList):
    def __init__(self, tell: Callable[[str], object]) -> None:
        super().__init__(tr("anima_party.members"), lambda row: tell(self.lines[row].text))
        self.lines: list[Line] = []

    @property
    def line(self) -> Line | None:
        return self.lines[self.row] if 0 <= self.row < len(self.lines) else None

    @property
    def member(self) -> int | None:
        return self.line.member if self.line else None

    def select(self, member: int) -> None:
        row = next(row for row, line in enumerate(self.lines) if line.member == member)
        self.setCurrentIndex(self.names.index(row))

    def show_party(self, parties: Parties, party: Party) -> None:
        def added(name: str, member: int | None) -> Line:
            lead = "" if member is None else "    + "
            if it := parties.additions.get(name):
                return Line(lead + it.title, words.addition_note(it), words.addition_text(it), member, name)
            return Line(lead + name, tr("anima_party.deleted"), "", member, name)

        row, lines = self.row, []
        for place, member in enumerate(party.members):
            note, text = tr("anima_party.deleted"), ""
            if recruit := parties.recruit(member):
                note = words.character_note(recruit.level, recruit.allegiance)
                text = words.sheet_text(recruit.sheet())
            lines.append(Line(parties.name_of(member), note, text, place))
            lines += [added(name, place) for name in member.additions]
        lines += [added(name, None) for name in party.additions]
        self.lines = lines
        self.fill([it.title for it in lines], lambda at: lines[at].note, min(max(row, 0), len(lines) - 1))


class _Offer(NamedTuple):
    title: str
    note: str
    what: int | Addition


class Offers(Panel):
    """The selected character's upgrades, then the roster, then the Advantage cards."""

    def __init__(self, take: Callable[[int | Addition], object], tell: Callable[[str], object]) -> None:
        self.list = NameList(tr("anima_party.add"), self._describe)
        self.search = SearchBox(tr("anima_party.search"), self.list)
        self._hint = label("", "small", "muted", wrap=True)
        super().__init__(self.search, (self.list, 1), self._hint)
        self._take, self._tell = take, tell
        self._parties: Parties | None = None
        self._all: list[_Offer] = []
        self.shown: list[_Offer] = []
        self.search.textChanged.connect(self._filter)
        self.list.doubleClicked.connect(self.take)

    def offer(self, parties: Parties, member: Member | None) -> None:
        self._parties = parties
        sheet = parties.sheets.get(member.sheet_id) if member else None
        upgrades = parties.upgrades_for(sheet) if sheet else []
        cards = [it for it in parties.additions.values() if it.is_advantage]
        self._all = [
            *(_Offer(it.title, words.addition_note(it), it) for it in upgrades),
            *(
                _Offer(it.name, words.character_note(it.level, allegiance_of(it.tags)), id)
                for id, it in parties.sheets.items()
            ),
            *(_Offer(it.title, words.addition_note(it), it) for it in cards),
        ]
        hint = tr("anima_party.hint_bearer", name=sheet.name) if sheet else tr("anima_party.hint")
        self._hint.setText(hint if cards else f"{tr('anima_party.hint')} {tr('anima_party.no_cards')}")
        self._list_matches(self.shown[self.list.row].what if 0 < self.list.row < len(self.shown) else None)

    def take(self) -> None:
        if self.list.row >= 0:
            what = self.shown[self.list.row].what
            self.search.clear()
            self._take(what)

    def _filter(self) -> None:
        self._list_matches(None)
        self._describe(0)
        if not self.shown:
            self._tell(tr("anima_party.nothing_found"))

    def _list_matches(self, current: int | Addition | None) -> None:
        for text in (self.search.text(), on_other_layout(self.search.text())):
            typed = searchable(text)
            keyed = ((it, searchable(f"{it.title} {it.note}")) for it in self._all)
            found = [it for it, key in keyed if all(word in key for word in typed.split())]
            if found:
                break
        shown = self.shown = sorted(found, key=lambda it: not searchable(it.title).startswith(typed))
        row = next((row for row, it in enumerate(shown) if it.what == current), 0)
        self.list.fill([it.title for it in shown], lambda at: shown[at].note, row)

    def _describe(self, row: int) -> None:
        if self._parties and row < len(self.shown):
            what = self.shown[row].what
            self._tell(
                words.sheet_text(self._parties.sheets[what])
                if isinstance(what, int)
                else words.addition_text(what)
            )
