"""The words that may trail a predicate: for how long, on what condition, and in place of what."""

from gm_assistant.formats.battlescribe.draft import Draft, opposite, require
from gm_assistant.formats.battlescribe.subjects import (
    FACT,
    Found,
    Part,
    facts,
)


def _for_a_time(draft: Draft, found: Found) -> None:
    """An attack's own words hold for that attack, unless they give a time."""
    for clause in draft.made:
        if found[0] == "this game":
            clause["until"] = "game"
        clause["timed"] = True


def _one_attack(draft: Draft, found: Found) -> None:
    draft.set(moment="defense")
    for clause in draft.made:
        clause["until"] = "attack"


def _only_if(draft: Draft, found: Found) -> None:
    require(draft.made)
    for clause in draft.made:
        clause["needs"] += facts(found["fact"])


def _per_life_missing(draft: Draft, found: Found) -> None:
    require(draft.made and draft.made[-1]["do"] == "bonus")
    draft.made[-1].update(per="life_missing", every=int(found["n"]))


def _instead(draft: Draft, found: Found) -> None:
    """It takes the moment of the sentence before, and that sentence holds only where this one does not."""
    require(len(draft.frame.needs) == 1 and draft.frame.when == "always" and draft.earlier.when != "always")
    for clause in draft.clauses[draft.earlier.start : draft.frame.start]:
        clause["needs"].append(opposite(draft.frame.needs[0]))
    for clause in draft.made:
        clause.update(when=draft.earlier.when, needs=[*draft.earlier.needs, *clause["needs"]])


TAILS: list[Part] = [
    (r"this turn|this game|as long as this remains in effect", _for_a_time),
    (r"for this", lambda draft, _: require(draft.strikes)),
    (r"against a (?:specific|single) attack", _one_attack),
    (rf"(?:if|against|when making|when attacking|when making an attack against) (?P<fact>{FACT})", _only_if),
    (r"for every (?P<n>\d+) lp self is below self's starting lp", _per_life_missing),
    (r"instead", _instead),
]
