"""An ability or a passive while its sentences are read."""

from dataclasses import dataclass, field
from typing import Any

from gm_assistant.formats.battlescribe.wording import Wording

Fields = dict[str, Any]
STRIKES = ("attack", "ranged", "charge", "counter")
_MOST_CLAUSES = 30


class NotRead(Exception):
    """The words fit a pattern, but not in a place where the rules could do what they say."""


def need(what: str, of: str = "self", **fields: object) -> Fields:
    return {"what": what, "of": of, **fields}


def opposite(it: Fields) -> Fields:
    return it | {"negated": not it.get("negated")}


@dataclass
class Frame:
    """What the words so far in a sentence say of all that follows in it."""

    when: str = "always"
    on: str = ""  # the subject: self or other; "" until there is one
    of_attacks: bool = False  # the subject is an attack, so Armor is the target's
    needs: list[Fields] = field(default_factory=list)
    aura: str | None = None
    until: str | None = None
    optional: bool = False
    start: int = 0  # the first of the draft's clauses that this sentence made


@dataclass
class Draft:
    """`action` is "passive" for a rule that nobody uses."""

    wording: Wording
    action: str
    charges: frozenset[str] = frozenset()  # the card's charge abilities
    secondary: frozenset[str] = frozenset()  # its stats that have a second value
    fields: Fields = field(default_factory=dict)
    clauses: list[Fields] = field(default_factory=list)
    frame: Frame = field(default_factory=Frame)
    earlier: Frame = field(default_factory=Frame)  # of the sentence before
    difficulty: int | None = None

    @property
    def strikes(self) -> bool:
        return self.action in STRIKES

    @property
    def passive(self) -> bool:
        return self.action == "passive"

    @property
    def made(self) -> list[Fields]:
        """The clauses of this sentence."""
        return self.clauses[self.frame.start :]

    def set(self, **fields: object) -> None:
        """A field holds whatever happens, so a condition or a second value cannot go with it."""
        require(not self.passive and all(self.fields.get(name, it) == it for name, it in fields.items()))
        self.fields.update(fields)

    def set_plainly(self, **fields: object) -> None:
        require(self.frame.when == "always" and not self.frame.needs)
        self.set(**fields)

    def demand(self, *needs: Fields) -> None:
        """A condition of use."""
        require(not self.passive)
        self.fields["needs"] = [*self.fields.get("needs", ()), *needs]

    def add(self, do: str, **fields: object) -> None:
        require(len(self.clauses) < _MOST_CLAUSES)
        frame = self.frame
        clause = {"do": do, "when": frame.when, "on": frame.on or "self", "needs": list(frame.needs)}
        self.clauses.append(clause | {"aura": frame.aura, "until": frame.until} | fields)

    def rests_on(self, do: str, *names: str) -> bool:
        return any(it["do"] == do and (not names or it.get("name") in names) for it in self.clauses)


def require(fits: object) -> None:
    if not fits:
        raise NotRead
