"""The saved parties of a campaign, and what they can be built from."""

from typing import cast

from gm_assistant.formats.reading import Found
from gm_assistant.rules.anima.additions import Addition
from gm_assistant.rules.anima.house_rules import AnimaRules
from gm_assistant.rules.anima.parties import Member, Muster, Party, Recruit
from gm_assistant.rules.anima.sheet import AnimaSheet, Card
from gm_assistant.rules.core.events import Refused, meaningless
from gm_assistant.rules.core.fight import fresh_names
from gm_assistant.rules.core.model import fold
from gm_assistant.services.campaign import Campaign
from gm_assistant.services.library.books import Books
from gm_assistant.text.catalog import tr

_PARTIES = "parties"


class Parties:
    """It reads the roster once, so make a new one after that has changed."""

    def __init__(self, campaign: Campaign) -> None:
        self.campaign = campaign
        self.rules = cast(AnimaRules, campaign.house_rules)
        self._books = Books(campaign.store, {_PARTIES: Party})
        sheets = campaign.roster.get_many([entry.id for entry in campaign.roster.entries()])
        self.sheets = cast(dict[int, AnimaSheet], sheets)
        self.additions: dict[str, Addition] = {it.name: it for it in campaign.books.entries("additions")}

    def saved(self) -> list[Party]:
        return self._books.entries(_PARTIES)

    def free_name(self, name: str) -> str:
        return fresh_names(name, 1, {it.name for it in self.saved()})[0]

    def replace(self, old: Party | None, new: Party | None) -> None:
        """Adds, changes or deletes one. Raises `Refused` for a name that another has."""
        if new and any(it.name == new.name for it in self.saved() if not old or it.name != old.name):
            raise Refused([meaningless("problem.repeated", "", name=new.name)])
        with self.campaign.store.writing():
            if old:
                self._books.remove(_PARTIES, old.name)
            if new:
                self._books.put(_PARTIES, new)

    def upgrades_for(self, sheet: AnimaSheet) -> list[Addition]:
        own = (it for it in self.additions.values() if not it.is_advantage)
        return [it for it in own if fold(it.only_for) == fold(sheet.name)]

    def recruit(self, member: Member) -> Recruit | None:
        """None once its sheet is deleted."""
        if (sheet := self.sheets.get(member.sheet_id)) is None:
            return None
        needs_pilot = any(it.kind == "pilot" for it in self.upgrades_for(sheet))
        return Recruit(member.sheet_id, sheet, self._known(member.additions), needs_pilot)

    def given(self, member: Member, addition: Addition) -> Member:
        """A pilot takes the place of the one before."""
        pilots = [it.name for it in self._known(member.additions) if it.kind == addition.kind == "pilot"]
        kept = (name for name in member.additions if name not in (*pilots, addition.name))
        return member.but(additions=(*kept, addition.name))

    def muster(self, party: Party) -> Muster:
        named = (*party.additions, *(name for it in party.members for name in it.additions))
        missing = [self.name_of(it) for it in party.members if it.sheet_id not in self.sheets]
        missing += [name for name in named if name not in self.additions]
        recruits = tuple(filter(None, map(self.recruit, party.members)))
        return Muster(party, recruits, self._known(party.additions), tuple(missing))

    def name_of(self, member: Member) -> str:
        return (self.sheets.get(member.sheet_id) or self.campaign.roster.get(member.sheet_id)).name

    def to_print(self, party: Party) -> list[Found]:
        """A card for each different character, with what it carries. The side's own go with the first."""
        muster, found = self.muster(party), []
        for recruit in muster.recruits:
            sheet = recruit.sheet()
            one = Found(
                sheet.but(cards=(*_without_offers(sheet, self.upgrades_for(sheet)), *recruit.dealt)),
                portrait=self.campaign.roster.portrait(recruit.sheet_id),
            )
            if one not in found:
                found.append(one)
        if found and muster.additions:
            own = (
                Card(name=it.title, text=f"({tr('anima_party.whole_party')}) {it.text}", scope="party")
                for it in muster.additions
            )
            found[0] = found[0]._replace(sheet=found[0].sheet.but(cards=(*_cards_of(found[0]), *own)))
        return found

    def _known(self, names: tuple[str, ...]) -> tuple[Addition, ...]:
        return tuple(self.additions[name] for name in names if name in self.additions)


def _cards_of(one: Found) -> tuple[Card, ...]:
    return cast(AnimaSheet, one.sheet).cards


def _without_offers(sheet: AnimaSheet, offers: list[Addition]) -> list[Card]:
    """An imported sheet also tells of every upgrade that it might take."""
    return [it for it in sheet.cards if it.scope != "party" or not any(o.title in it.name for o in offers)]
