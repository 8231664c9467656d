"""The words that may trail a predicate: for how long, on what condition, and in place of what."""

from gm_assistant.formats.battlescribe import words as w
from gm_assistant.formats.battlescribe.draft import Draft, opposite, require
from gm_assistant.formats.battlescribe.subjects import (
    FACT,
    Found,
    Part,
    Take,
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
    draft.made[-1].update(per="life_missing", every=int(found["n"] or 1))


def _instead(draft: Draft, found: Found) -> None:
    """It takes the moment of the sentence before, and that sentence holds only where this one does not."""
    require(len(draft.frame.needs) == 1 and draft.frame.when == "always" and draft.earlier.when != "always")
    for clause in draft.clauses[draft.earlier.start : draft.frame.start]:
        clause["needs"].append(opposite(draft.frame.needs[0]))
    for clause in draft.made:
        clause.update(when=draft.earlier.when, needs=[*draft.earlier.needs, *clause["needs"]])


def _after(do: str, *names: str) -> Take:
    """Words that add nothing, and make sense only after one kind of predicate."""

    def take(draft: Draft, found: Found) -> None:
        require(draft.made and draft.made[-1]["do"] == do)
        require(not names or draft.made[-1].get("name") in names)

    return take


def _besides_its_move(draft: Draft, found: Found) -> None:
    require(draft.made and draft.made[-1]["do"] == "move" and not draft.fields.get("moves"))


_LASTS = r"(?:(?:remains|stays|is) (?:in effect|active)|lasts|is (?:maintained|upkept))"
_FULL_LIFE = rf"self's {w.FULL} lp"
_MISSING = rf"(?:that )?self (?:is (?:below|under) {_FULL_LIFE}|is missing|has lost)"
_NO_MOVE = rf"{w.THIS} (?:{w.IS_NOT}(?: considered)?|{w.NOT} counts? as) a {w.MOVEMENT}"
_NO_CRASH = rf"{w.THIS} {w.NOT} {w.CAUSE} (?:a |any )?(?:collisions?|crash(?:es)?)"
_STRAIGHT = r"(?:moving (?:it|them) )?(?:in|along) a straight line"
_NO_CONTACT = (
    rf"{w.EVEN_IF} (?:self is )?(?:not {w.TOUCHING}|out of contact)(?: with (?:the enemy|{w.TARGET}|them))?"
)

TAILS: list[Part] = [
    (rf"this turn|this game|(?:(?:for )?as long as|while) this {_LASTS}", _for_a_time),
    (r"(?:for|on|during) this(?! turn| game)", lambda draft, _: require(draft.strikes)),
    (rf"against {w.SINGLE} attack", _one_attack),
    (rf"(?:if|against|when making|when attacking|when making an attack against) (?P<fact>{FACT})", _only_if),
    (rf"{w.PER} (?:(?P<n>\d+) )?lp {_MISSING}", _per_life_missing),
    (r"instead", _instead),
    (w.AT_ALL, _after("bar")),
    (w.aside(rf"{_NO_MOVE}|{w.EVEN_IF} {w.HAS_MOVED}(?: this turn)?"), _besides_its_move),
    (w.aside(f"{_NO_CRASH}|{_STRAIGHT}"), _after("move")),
    (_NO_CONTACT, _after("reach")),
]
