"""One character's card, put together from the profiles, rules and categories of its entry."""

import re
from typing import Any

from gm_assistant.formats.battlescribe import abilities
from gm_assistant.formats.reading import excerpt
from gm_assistant.formats.tables import cells
from gm_assistant.formats.tables.columns import columns_of, plain
from gm_assistant.rules.anima.clauses import NAMES
from gm_assistant.rules.anima.house_rules import AnimaRules
from gm_assistant.rules.anima.sheet import CATEGORIES, POWERS, AnimaSheet
from gm_assistant.rules.core import limits
from gm_assistant.text.catalog import tr

_COLUMNS = columns_of(AnimaSheet)
_MOST_NAMED = 40  # entries of one card that its texts may name
# A catalogue has no field for the base, but a rule's text may let it slip.
_OWN_BASE = re.compile(r"\bbeing on a (medium|large)(?:[ -]sized?)? base\b", re.IGNORECASE)


def are_stats(characteristics: dict[str, str]) -> bool:
    named = {_COLUMNS.exact.get(plain(name)) for name in characteristics}
    return named.issuperset(column for column in _COLUMNS.required if column is not _COLUMNS.name)


class CardDraft:
    def __init__(self, name: str) -> None:
        self.fields: dict[str, Any] = {"name": name}
        self.doubts: list[str] = []  # guesses that the rules will count with
        self.unapplied: list[str] = []  # the entries that are not applied whole
        self._entries: list[abilities.Entry] = []

    def _add(self, field: str, item: Any) -> None:
        listed = self.fields.setdefault(field, [])
        if item not in listed:
            listed.append(item)

    def _keep(self, label: str, text: str) -> None:
        self.fields["notes"] = f"{self.fields.get('notes', '')}\n{label}: {text}".strip()

    def take_stats(self, characteristics: dict[str, str]) -> None:
        for name, text in characteristics.items():
            column = _COLUMNS.exact.get(plain(name))
            if column is None or column.kind != "number" or column.role not in ("field", "pair"):
                if text and name:
                    self.fields.setdefault("extra", {})[name] = text
                continue
            try:
                value = cells.read(column, text)
            except cells.BadCell:
                value = None
            if value is None or isinstance(value.parts[0], str):
                self.doubts.append(f"{name}: {tr('importing.not_a_stat', cell=excerpt(text))}")
                self._keep(name, text)
                continue
            self.fields |= {
                field: it for field, it in zip(column.path, value.parts, strict=True) if it is not None
            }
            second = re.fullmatch(r"\d{1,3} ?/ ?(\d{1,3})", text)
            if second and len(column.path) == 1 and column.path[0] in NAMES["secondary"]:
                self.fields.setdefault("secondary", {})[column.path[0]] = int(second[1])
            if value.keep:
                self.doubts.append(f"{name}: {value.doubt}")
                self._keep(name, text)

    def take_level(self, level: int) -> None:
        if level > 0:
            self.fields["level"] = level
        else:
            self.doubts.append(tr("importing.no_level", level=AnimaSheet.model_fields["level"].default))

    def take_categories(self, names: list[str]) -> None:
        known = [category for name in names if (category := cells.choice_of(CATEGORIES, name))]
        for name in names:
            if name and (len(set(known)) > 1 or not cells.choice_of(CATEGORIES, name)):
                self._add("tags", name)
        if known:
            self.fields["category"] = known[0]
        if len(set(known)) != 1:
            word = cells.choice_word(CATEGORIES, known[0] if known else CATEGORIES[0])
            self.doubts.append(tr("importing.no_category", category=word))

    def take_ability(self, heading: str, text: str) -> None:
        """Entries wait for `read_entries`, since one may name another."""
        name = abilities.heading_of(heading).name
        if power := cells.choice_of(POWERS, name):
            # Stealth is written as an ability, but hiding is an action of the rules themselves.
            self._add("powers", power)
            self.take_text(name, f"{heading}\n{text}", applied=_is_plain_stealth(heading, text))
        else:
            self._entries += abilities.unbundled(self.fields["name"], heading, text)

    def read_entries(self) -> None:
        entries, self._entries = list(dict.fromkeys(self._entries)), []
        heads = [abilities.heading_of(it.heading) for it in entries[:_MOST_NAMED]]
        actions = {head.name: head.action for head in heads}
        context = abilities.Context(self.fields["name"], actions, frozenset(self.fields.get("secondary", ())))
        for entry in entries:
            if base := _OWN_BASE.search(entry.text):
                self.fields["base"] = base[1].lower()
            if entry.is_ability:
                fields, doubts = abilities.parse(entry.heading, entry.text, context)
                fields |= {"limit": entry.limit, "shares_limit": entry.bundle} if entry.bundle else {}
                self.doubts += [f"{fields['name']}: {it}" for it in doubts if not fields.get("unapplied")]
            else:
                fields = abilities.parse_passive(entry.heading, entry.text, context)
            if fields.get("unapplied") and fields.get("scope") != "party":
                self.unapplied.append(fields["name"])
            if "action" in fields:
                self._add_ability(fields)
            else:
                self.take_text(**fields)

    def _add_ability(self, fields: dict[str, Any]) -> None:
        name = fields["name"] = fields["name"][: limits.NAME_LENGTH - 6]
        namesakes = [it for it in self.fields.get("abilities", []) if it["name"].partition(" #")[0] == name]
        if any(it | {"name": name} == fields for it in namesakes):
            return
        if namesakes:
            fields["name"] = f"{name} #{len(namesakes) + 1}"
        self._add("abilities", fields)

    def take_rule(self, name: str, text: str) -> None:
        head, _, detail = name.partition("(")
        if power := cells.choice_of(POWERS, head):
            self._add("powers", power)
        elif plain(name).startswith("ranged attack"):
            if reach := re.search(r"\d{1,3}", name):
                self.fields["range"] = int(reach[0])
            else:
                self.take_text(name, text)
                self.doubts.append(tr("importing.no_range"))
        elif re.match(r"immun\w+", name, re.IGNORECASE):
            self._take_immunities(
                name, text, re.findall(r"\w+", name)[1:] or ([] if detail else _short(text))
            )
        else:
            self._entries.append(abilities.Entry(name, text, is_ability=False))

    def _take_immunities(self, name: str, text: str, words: list[str]) -> None:
        words = [word for word in words if word.lower() not in ("to", "and")]
        states = [abilities.state_named(word) for word in words]
        for word, state in zip(words, states, strict=True):
            if state:
                self._add("immunities", state)
                if not cells.choice_of((state,), word):
                    self.doubts.append(
                        tr("importing.near_state", word=word, state=cells.choice_word((state,), state))
                    )
        if not states or None in states:
            self.take_text(name, text)
            self.doubts.append(f"{name}: {tr('importing.no_state')}")

    def take_text(self, name: str, text: str, **fields: object) -> None:
        left = {} if fields.get("applied") else {"unapplied": text}
        self._add("cards", {"name": name[: limits.NAME_LENGTH], "text": text} | left | fields)


def _is_plain_stealth(heading: str, text: str) -> bool:
    """Whether it says no more than the rules on hiding, at their usual prices."""
    rules, said = AnimaRules(), re.fullmatch(r"[\w' ]{1,60} becomes hidden\. upkeep: (o+)\.?", text.lower())
    costs = (abilities.heading_of(heading).cost, len(said[1]) if said else None)
    return costs == (rules.costs.hide, rules.stealth_upkeep)


def _short(text: str) -> list[str]:
    """The words of a text that is only a list; a longer one explains immunity in general."""
    words = re.findall(r"\w+", text)
    return words if len(words) <= 5 else []
