"""Which thing of the campaign's the GM means by `2 potions` or `50 монет`."""

import re
from collections.abc import Iterable, Iterator
from typing import Literal, NamedTuple

from gm_assistant.rules.core.documents import Document, combatant_document
from gm_assistant.rules.core.fight import Combatant
from gm_assistant.rules.core.model import fold
from gm_assistant.services.fights.contents import Contents
from gm_assistant.services.fights.logbook import party_of
from gm_assistant.text.catalog import LANGUAGES, template

_ENDING = re.compile(r"(?<=\w{3})(?:e?s|e|ов|ев|ых|их|[аеийоыьюя]{1,2})$")
_FLEETING_VOWEL = re.compile(r"(?<=\w{2})[ео](?=[кц]$)")
_QUOTED = re.compile(r'["«“](.+)["»”]')


class Meant(NamedTuple):
    item: Document  # a counter has only a name
    found: Literal["known", "new", "several"]


def is_called(name: str, phrase: str) -> bool:
    """Whether a word of the name is one of the phrase's, in any language."""
    known = {word for code in LANGUAGES for word in fold(template(phrase, code) or "").split()}
    return not known.isdisjoint(fold(name).split())


def things_for(campaign: Contents, id: int, fighters: Iterable[Combatant] = ()) -> list[Document]:
    """The counters and items of an encounter's line-up, the party and these fighters, and then the book's."""
    party, lineup = party_of(campaign), campaign.encounters[id].lineup
    sheets = campaign.roster.get_many([group.sheet_id for group in lineup]).values()
    everyone = (*(party.fight.who.values() if party else ()), *fighters)
    holders = [sheet.model_dump(mode="json", exclude_defaults=True) for sheet in sheets]
    holders += [combatant_document(campaign.system.ruleset, one) for one in everyone]
    things: list[Document] = []
    for holder in holders:
        things += [*({"name": name} for name in holder.get("counters", ())), *holder.get("items", ())]
    book = campaign.books.entries("items") if "items" in campaign.books.shelves else []
    return things + [item.model_dump(mode="json", exclude_defaults=True) for item in book]


def meant_by(typed: str, things: Iterable[Document]) -> Meant:
    """Of things with one name, the last counts. A name in quotes means nothing but itself."""
    by_name = {fold(thing["name"]): thing for thing in things}
    quoted = _QUOTED.fullmatch(typed)
    name = (quoted[1].strip() if quoted else "") or typed
    if fold(name) in by_name:
        return Meant(by_name[fold(name)], "known")
    if quoted:
        return Meant({"name": name}, "new")
    for alike in _likenesses(name, by_name):
        if alike:
            return Meant(alike[0], "known") if len(alike) == 1 else Meant({"name": name}, "several")
    money = (it for code in LANGUAGES for it in (template("reward.coin_names", code) or "").split())
    return Meant({"name": next((it for it in money if _stems(it) == _stems(name)), name)}, "new")


def _likenesses(name: str, by_name: dict[str, Document]) -> Iterator[list[Document]]:
    """The same words in any form, and then the longer names of the same sort of thing."""
    stems = _stems(name)
    yield [thing for other, thing in by_name.items() if sorted(_stems(other)) == sorted(stems)]
    if not is_called(name, "reward.coin_words"):  # gold is no Gold ring
        yield [
            thing for other, thing in by_name.items() if _noun(other) in stems and {*stems} < {*_stems(other)}
        ]


def _noun(name: str) -> str:
    """A Healing potion and a Potion of speed are potions, and a Rope ladder is no rope."""
    if re.search("[а-я]", name):
        word = next((it for it in name.split() if not re.search("(?:[иыо]й|ая|яя|[оеыи]е)$", it)), name)
    else:
        word = re.split(r" of |[(,+]", name)[0].strip().rpartition(" ")[2]
    return "".join(_stems(word))


def _stems(name: str) -> list[str]:
    return [_FLEETING_VOWEL.sub("", _ENDING.sub("", word)) for word in re.findall(r"\w+", fold(name))]
