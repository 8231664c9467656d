"""A party as it is built before a game, and its limits (ANI-36)."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Annotated, NamedTuple

from pydantic import Field

from gm_assistant.rules.anima.additions import Addition
from gm_assistant.rules.anima.house_rules import AnimaRules
from gm_assistant.rules.anima.sheet import AnimaSheet, Card
from gm_assistant.rules.core import limits
from gm_assistant.rules.core.events import Reason, because
from gm_assistant.rules.core.model import Count, Model, Name, Positive, fold

SIZES = (100, 200, 300, 450, 600)

# A sheet says these by its tags, in either language.
_FACTIONS = {"light": "light", "свет": "light", "dark": "dark", "тьма": "dark"}
_NEUTRAL = ("neutral", "нейтральный")
_ROLES = {
    "leader": "leader",
    "лидер": "leader",
    "agent": "agent",
    "агент": "agent",
    "summon": "summon",
    "призванный": "summon",
    "wanderer": "wanderer",
    "странник": "wanderer",
}
_ORGANIZATIONS = (
    ("Empire", "Империя"),
    ("Church", "Церковь"),
    ("Azur Alliance", "Альянс Азур"),
    ("Wissenschaft", "Виссеншафт"),
    ("Samael", "Самаэль"),
    ("Black Sun", "Чёрное Солнце"),
)
_ORGANIZATION_OF = {fold(name): names[0] for names in _ORGANIZATIONS for name in names}


class Member(Model):
    sheet_id: Count
    additions: tuple[Name, ...] = ()


class Party(Model):
    name: Name
    size: Positive = 300
    members: Annotated[tuple[Member, ...], Field(max_length=limits.COMBATANTS)] = ()
    additions: tuple[Name, ...] = ()


class Allegiance(NamedTuple):
    faction: str  # light, dark or neutral; "" if the tags do not say
    organization: str
    roles: frozenset[str]


def allegiance_of(tags: Sequence[str]) -> Allegiance:
    words = [fold(tag) for tag in tags]
    neutral = "neutral" if any(it in _NEUTRAL for it in words) else ""
    return Allegiance(
        next((_FACTIONS[it] for it in words if it in _FACTIONS), neutral),
        next((_ORGANIZATION_OF[it] for it in words if it in _ORGANIZATION_OF), ""),
        frozenset(_ROLES[it] for it in words if it in _ROLES),
    )


class Recruit(NamedTuple):
    """A member, with all that its names stand for."""

    sheet_id: int
    plain: AnimaSheet
    additions: tuple[Addition, ...] = ()
    needs_pilot: bool = False

    @property
    def level(self) -> int:
        return self.plain.level + sum(it.levels for it in self.additions)

    @property
    def allegiance(self) -> Allegiance:
        return allegiance_of([*self.plain.tags, *(tag for it in self.additions for tag in it.tags)])

    @property
    def dealt(self) -> tuple[Card, ...]:
        """The cards that it holds beside its sheet."""
        return tuple(card for it in self.additions if not it.changes_sheet for card in it.cards)

    def sheet(self) -> AnimaSheet:
        sheet = self.plain
        for addition in (it for it in self.additions if it.changes_sheet):
            abilities = {it.name: it for it in (*sheet.abilities, *addition.abilities)}
            sheet = sheet.but(
                level=min(sheet.level + addition.levels, limits.NUMBER),
                recovery=addition.recovery or sheet.recovery,
                range=addition.range or sheet.range,
                abilities=tuple(abilities.values()),
                **{
                    field: tuple(dict.fromkeys((*getattr(sheet, field), *getattr(addition, field))))
                    for field in ("tags", "powers", "immunities", "cards")
                },
            )
        return sheet


class Muster(NamedTuple):
    """A party, with all that its names stand for."""

    party: Party
    recruits: tuple[Recruit, ...]
    additions: tuple[Addition, ...] = ()
    missing: tuple[str, ...] = ()  # deleted from the campaign since

    @property
    def levels(self) -> int:
        return sum(it.level for it in self.recruits)

    @property
    def points(self) -> int:
        carried = sum(addition.points for it in self.recruits for addition in it.additions)
        return carried + sum(it.points + it.levels for it in self.additions)

    def allowance(self, rules: AnimaRules) -> int:
        """For Advantage cards: their own share, and the levels that are not spent on characters."""
        size = self.party.size
        return size * rules.party.advantage_share // 100 + max(0, size - self.levels)


def breaches(rules: AnimaRules, muster: Muster) -> Iterator[Reason]:
    size, recruits = muster.party.size, muster.recruits
    if muster.missing:
        yield _breach("missing", names=", ".join(muster.missing))
    if muster.levels > size:
        yield _breach("levels", over=muster.levels - size)
    if muster.points > muster.allowance(rules):
        yield _breach("points", over=muster.points - muster.allowance(rules))
    yield from _check_allegiance(muster)
    unique = Counter(it.plain.name for it in recruits if not it.allegiance.roles & {"agent", "summon"})
    yield from (_breach("twice", name=name) for name, count in unique.items() if count > 1)
    for role, each in (("agent", rules.party.levels_per_agent), ("leader", rules.party.levels_per_leader)):
        if (count := sum(role in it.allegiance.roles for it in recruits)) > size // each:
            yield _breach(f"{role}s", count=count, most=size // each, size=size)
    for recruit in recruits:
        if recruit.needs_pilot and sum(it.kind == "pilot" for it in recruit.additions) != 1:
            yield _breach("pilot", name=recruit.plain.name)


def _check_allegiance(muster: Muster) -> Iterator[Reason]:
    everyone = [it.allegiance for it in muster.recruits if "summon" not in it.allegiance.roles]
    sworn = [it for it in everyone if "wanderer" not in it.roles]
    organizations = {it.organization for it in sworn}
    is_organization = len(organizations) == 1 and "" not in organizations and len(everyone) - len(sworn) <= 1
    if {"light", "dark"} <= {it.faction for it in everyone} and not is_organization:
        yield _breach("mixed")
    for addition in muster.additions if everyone else ():
        wanted = allegiance_of([addition.only_for]).organization
        if wanted and not (is_organization and wanted in organizations):
            yield _breach("organization", card=addition.title, organization=addition.only_for)


def _breach(what: str, **values: object) -> Reason:
    return because(f"anima_party.breach_{what}", "ANI-36", **values)
