"""An ability's or a passive's heading and text as fields and clauses."""

import re
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from pydantic import ValidationError

from gm_assistant.formats.battlescribe import grammar, terms
from gm_assistant.formats.battlescribe import words as w
from gm_assistant.formats.battlescribe.draft import Draft
from gm_assistant.formats.battlescribe.draft import Fields as Fields
from gm_assistant.formats.battlescribe.wording import LONGEST, Wording, sentences
from gm_assistant.formats.battlescribe.wording import state_named as state_named
from gm_assistant.formats.reading import excerpt
from gm_assistant.formats.tables.columns import plain
from gm_assistant.rules.anima.clauses import STANDING, Clause
from gm_assistant.rules.anima.sheet import Ability
from gm_assistant.text.catalog import tr

# "ooo — Name (Ki, Ranged Attack)": a circle for each action point, and + where more may be spent.
_HEADING = re.compile(r"(?:([oO0оО○●•]{1,12}|[1-9])(\+?) ?[—–-]+ )?(.+?)(?: ?\(([^()]*)\)?)?", re.DOTALL)
_SOURCES = {"ki": "ki", "magic": "magic", "special": "other", "subterfuge": "other"}
_ACTIONS = {
    "dodge": "dodge",
    "counterattack": "counter",
    "charge": "charge",
    "ranged": "ranged",
    "attack": "attack",
    "effect": "effect",
    "seek": "effect",
    "movement": "effect",
}
_OTHER_TAGS = ("reactive", "escape")
_LABEL = re.compile(r"((?:[A-Z][\w'’-]*)(?: (?:[A-Z][\w'’-]*|for|a|of|the)){0,3}): (\S.*)")
_ONE_OF = re.compile(
    rf"once (?:per|a|each) (turn|game),? {w.ACTOR} {w.MAY} {w.USE} (?:only )?1 of "
    r"(?:the following|these)(?: abilities| actions)?:"
)
# A passive about these shapes a party, and does nothing once the game has begun.
_OF_THE_PARTY = re.compile(
    r"(?:have|assigned|associated with) (?:\w+ )?advantage cards|on upgrades|in (?:your"
    r"|the same) (?:party|group)"
    r"|used as (?:a )?leader",
    re.IGNORECASE,
)
_OF_OTHERS = re.compile(r"\b(?:friendly|enemy|control zone|units|gnosis|in play)\b", re.IGNORECASE)


class Parsed(NamedTuple):
    fields: Fields
    doubts: list[str]


class Context(NamedTuple):
    """The rest of the character's card, which a text may name."""

    character: str = ""
    entries: Mapping[str, str] | None = None  # the action of each, by name
    secondary: frozenset[str] = frozenset()  # the stats that have a second value

    def draft(self, name: str, action: str) -> Draft:
        entries = self.entries or {}
        charges = frozenset(it for it in entries if entries[it] == "charge")
        return Draft(Wording(self.character, name, list(entries)), action, charges, self.secondary)


class Heading(NamedTuple):
    name: str
    cost: int | None
    more: bool
    tags: list[str]

    @property
    def action(self) -> str:
        return next((action for tag, action in _ACTIONS.items() if tag in self.tags), "")


class Entry(NamedTuple):
    """An ability or a passive, as it is written."""

    heading: str
    text: str
    is_ability: bool
    bundle: str = ""  # the card that it shares a limit through
    limit: str | None = None


def heading_of(text: str) -> Heading:
    found = _HEADING.fullmatch(text)
    assert found, "any text that is not empty is a heading"
    circles, tags = found[1], plain(found[4] or "").split()
    is_tagged = any(tag in _SOURCES or tag in _ACTIONS for tag in tags)
    name = found[3] if is_tagged or not found[4] else f"{found[3]} ({found[4]})"
    cost = None if not circles else int(circles) if circles in "123456789" else len(circles)
    return Heading(name, cost, bool(found[2]), tags if is_tagged else [])


def has_cost(heading: str) -> bool:
    return heading_of(heading).cost is not None if heading else False


def unbundled(character: str, heading: str, text: str) -> Iterator[Entry]:
    """With neither a cost nor an action it is a passive, or several entries under headings and labels."""
    if has_cost(heading) or heading_of(heading).action:
        yield Entry(heading, text, True)
        return
    parts: list[tuple[str, list[str]]] = [(heading, [])]
    lines = [line.strip() for line in text.splitlines() if line.strip()]
    for line in lines:
        in_a_list = any(it.endswith(":") for it in parts[-1][1]) and (len(line) < 60 or len(parts) == 1)
        if has_cost(line) and heading_of(line).tags:
            parts.append((line, []))
        elif (label := _LABEL.fullmatch(line)) and not in_a_list and not has_cost(parts[-1][0]):
            parts.append((label[1], [label[2]]))
        else:
            parts[-1][1].append(line)
    lead = " ".join(parts[0][1])[:LONGEST]
    shared = _ONE_OF.fullmatch(Wording(character, heading, []).spelt(lead))
    for name, own in parts[1:] if len(parts) > 1 and (shared or not lead) else parts:
        yield Entry(name, "\n".join(own), has_cost(name), *((heading, shared[1]) if shared else ()))


def parse(heading: str, text: str, context: Context | None = None) -> Parsed:
    head = heading_of(heading)
    action = head.action or "effect"
    source = next((_SOURCES[tag] for tag in head.tags if tag in _SOURCES), "other")
    fields: Fields = {"name": head.name, "source": source, "action": action, "text": text}
    if head.cost is None:
        return Parsed(fields | {"unapplied": text}, [tr("importing.no_cost")])
    draft, unread = grammar.read(_by_tags((context or Context()).draft(head.name, action), head), text)
    said = {
        *_SOURCES,
        *_OTHER_TAGS,
        "attack",
        "effect",
        *[tag for tag in _ACTIONS if tag in head.tags][:1],
        "seek",
        "movement",
    }
    unsaid = [f"{'o' * head.cost}+"] * (head.more and "extra" not in draft.fields)
    unsaid += [tag.capitalize() for tag in head.tags if tag not in said]
    unread = [f"({', '.join(unsaid)})"] * bool(unsaid) + unread
    if unsaid:
        fields["text"] = f"{unread[0]} {text}".strip()
    doubts = [tr("importing.open_cost", cost=head.cost)] if head.more and "extra" not in draft.fields else []
    doubts += [] if head.action or "reactive" in head.tags else [tr("importing.no_action")]
    fields = _finished(fields | {"cost": head.cost}, draft, unread)
    if left := fields.get("unapplied"):
        doubts.append(tr("importing.left_as_text", text=excerpt(left, 90)))
    return Parsed(fields, doubts)


def _by_tags(draft: Draft, head: Heading) -> Draft:
    if "reactive" in head.tags:
        draft.set(reactive=True)
    if "movement" in head.tags:
        draft.set(moves=True)
    if "seek" in head.tags:
        draft.set(aim="enemy", everyone=True, within="zone")
        draft.add("seek", on="other")
    return draft


def parse_passive(name: str, text: str, context: Context) -> Fields:
    """A card's fields, or an ability's if it has to be switched on. It is applied whole or not at all."""
    card: Fields = {"name": name, "text": text}
    if _OF_THE_PARTY.search(text):
        return card | {"scope": "party", "unapplied": text}
    wording = context.draft(name, "passive").wording
    spelt = [wording.spelt(it[:LONGEST]) for it in list(sentences(text))[:20]]
    switched_on = any(terms.SWITCHED_ON.search(it) for it in spelt)
    for action in ("effect", "attack") if switched_on else ("passive",):
        draft, unread = grammar.read(context.draft(name, action), text)
        if unread or not (draft.clauses or draft.fields.get("around")):
            continue
        in_its_activation = "self's activation" in " ".join(spelt)
        own = {"action": action, "innate": True, "reactive": not in_its_activation} if switched_on else {}
        if (fields := _finished(card | own, draft, [])).get("applied"):
            return fields
    return card | {"unapplied": text or name, "scope": "table" if _OF_OTHERS.search(text) else "bearer"}


def _finished(fields: Fields, draft: Draft, unread: list[str]) -> Fields:
    read = {name: it for name, it in draft.fields.items() if it not in (None, []) and it != _usual(name)}
    clauses = _kept_up_in_zone(read, draft)
    if draft.action == "effect" and "aim" not in read and clauses:
        read["aim"] = "self"
        clauses = [it | {"on": "other"} if it["when"] == "always" else it for it in clauses]
    if draft.difficulty is not None and not _resisted(read, clauses, draft):
        unread = [*unread, f"Effect {draft.difficulty}."]
    if any(it.get("per") == "extra" for it in clauses) and "extra" not in read:
        return fields | {"unapplied": fields["text"]}
    if draft.action == "effect" and not clauses and not unread and fields["text"]:
        unread = [fields["text"]]
    try:
        written = [
            _written(it, draft) for it in (clauses if draft.passive else _beyond_fields(read, clauses, draft))
        ]
        made = fields | read | ({"clauses": written} if written else {})
        if not draft.passive:
            Ability.model_validate(made | {"name": "?"})
    except ValidationError:
        # A number is past what a card can hold.
        return fields | {"unapplied": fields["text"]}
    return made | ({"unapplied": "\n".join(unread)} if unread else {"applied": True})


def _kept_up_in_zone(fields: Fields, draft: Draft) -> list[Fields]:
    """An upkept gift to all in the control zone is an aura: it is theirs while they are there."""
    to_zone = fields.get("upkeep") and fields.get("everyone") and fields.get("within") == "zone"
    gifts = all(
        it["do"] in STANDING and (it["when"], it["on"], it["aura"]) == ("always", "other", None)
        for it in draft.clauses
    )
    if to_zone and gifts and draft.difficulty is None:
        return [it | {"aura": fields.get("aim", "anyone"), "on": "self"} for it in draft.clauses]
    return draft.clauses


def _usual(field: str) -> object:
    return Ability.model_fields[field].default


def _written(clause: Fields, draft: Draft) -> Fields:
    """`on` means nothing for what holds always on its own bearer."""
    own = clause["when"] == "always" and (draft.action != "effect" or clause["aura"])
    return Clause.model_validate(clause | ({"on": "other"} if own else {})).model_dump(
        mode="json", exclude_defaults=True
    )


def _resisted(fields: Fields, clauses: list[Fields], draft: Draft) -> bool:
    """An effect is resisted whole, and an attack or a passive in what it does to the other."""
    if draft.action == "effect":
        fields.update({"difficulty": draft.difficulty} if clauses else {})
        return bool(clauses)
    hostile = [it for it in clauses if it["on"] == "other" and it["when"] != "always" and it["do"] != "throw"]
    for clause in hostile:
        clause["difficulty"] = draft.difficulty
    return bool(hostile)


def _beyond_fields(fields: Fields, clauses: list[Fields], draft: Draft) -> list[Fields]:
    """Moves into an ability's plain fields what they can say, and returns the other clauses."""
    effect, left = draft.action == "effect", []
    states = [it for it in clauses if it["do"] == "state"]
    for clause in clauses:
        do, name, number = clause["do"], clause.get("name"), clause.get("number", 0)
        simple = not any(clause.get(it) for it in ("needs", "aura", "until", "per", "optional"))
        always = simple and clause["when"] == "always" and (clause["on"] == "other" or not effect)
        as_the_rules = (
            always and len(clauses) == 1 if effect else draft.strikes and clause["when"] == "damage"
        )
        taken: Fields = {}
        if always and do == "bonus" and name in ("attack", "damage", "defense"):
            taken = {name: number}
        elif always and do == "extra_dice" and draft.action not in ("effect", "counter"):
            taken = {"extra_dice": number}
        elif always and effect and do in ("heal", "lose_life"):
            taken = {"heal" if do == "heal" else "direct_damage": number}
        elif states == [clause] and name and simple and clause["on"] == "other" and as_the_rules:
            taken = {"state": name, "level": number}
            taken |= {"difficulty": clause["difficulty"]} if "difficulty" in clause else {}
        if taken and taken.keys().isdisjoint(fields):
            fields.update(taken)
        else:
            left.append(clause)
    return left
