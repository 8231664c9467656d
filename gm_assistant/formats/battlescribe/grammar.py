"""Reading a card's text as clauses. A sentence counts only if the patterns use up every word of it."""

import re
from copy import deepcopy
from typing import NamedTuple

from gm_assistant.formats.battlescribe import openings, orders, predicates, subjects, tails, terms
from gm_assistant.formats.battlescribe.draft import Draft, Fields, Frame, NotRead, require
from gm_assistant.formats.battlescribe.subjects import Found, Part, Take
from gm_assistant.formats.battlescribe.wording import LONGEST, sentences
from gm_assistant.rules.anima.clauses import STANDING

_MOST_SENTENCES = 60
_BETWEEN = re.compile(r"[ ,/]*(?:(?:and|then|additionally|at any (?:point|time) you may have)\b[ ,]*)*")
_JOINT = re.compile(r",? (?:and|but|though|although) ")
_OPENS_A_LIST = re.compile(r":$|\bfollowing (?!turn)|\bdepends\b")
# A sentence that limits the one before it. Unless both are understood, neither is applied.
_QUALIFIES = re.compile(
    r"\b(?:this|that|these|the) (?:bonus|penalt|effect|state|extra|additional)"
    r"|\b(?:instead|otherwise|unless)\b|\bonly (?:applies|works|counts)|\b(?:applies|works|counts) only",
    re.IGNORECASE,
)
_END = r"(?![\w#'])"


class Read(NamedTuple):
    draft: Draft
    unread: list[str]


def read(draft: Draft, text: str) -> Read:
    """What follows a sentence that is not understood may depend on it: only terms of use are read there."""
    unread: list[str] = []
    lost = False
    last: tuple[Draft, str] | None = None  # the sentence that was read last, and the draft without it
    for place, sentence in enumerate(sentences(text)):
        trial = None
        in_a_list = any(_OPENS_A_LIST.search(it) for it in unread[:_MOST_SENTENCES])
        if len(sentence) <= LONGEST and place < _MOST_SENTENCES and not in_a_list:
            trial = _sentence(draft, draft.wording.spelt(sentence), lost)
        if trial is None and last and _QUALIFIES.search(sentence):
            (draft, taken_back), last = last, None
            unread.append(taken_back)
        if trial is None:
            unread.append(f"{sentence}.".replace(":.", ":"))
            lost, last = True, None
        else:
            last = (draft, f"{sentence}.") if len(trial.clauses) > len(draft.clauses) else None
            draft = trial
    return Read(draft, unread)


def _copy(draft: Draft) -> Draft:
    return deepcopy(draft, {id(draft.wording): draft.wording})


def _sentence(before: Draft, words: str, lost: bool) -> Draft | None:
    draft = _copy(before)
    draft.earlier, draft.frame = before.frame, Frame(start=len(before.clauses))
    try:
        if whole := _terms(words, terms.STANDALONE if lost else terms.TERMS):
            for take, found in whole:
                take(draft, found)
            return draft
        require(not lost)
        draft = _phrases(draft, words)
        for clause in draft.made:
            _settle(draft, clause)
    except NotRead:
        return None
    return draft


def _terms(words: str, parts: list[Part]) -> list[tuple[Take, Found]]:
    """The sentence as one term, or as two that are joined. The second may leave out its subject."""

    def term(*spellings: str) -> list[tuple[Take, Found]]:
        fits = ((take, re.fullmatch(pattern, it)) for it in spellings for pattern, take in parts)
        return next(([(take, found)] for take, found in fits if found), [])

    if whole := term(words):
        return whole
    for joint in _JOINT.finditer(words):
        rest = words[joint.end() :]
        if (first := term(words[: joint.start()])) and (second := term(rest, f"this {rest}")):
            return first + second
    return []


def _take(draft: Draft, words: str, parts: list[Part]) -> tuple[Draft, str] | None:
    """The first of the parts that fits the start of the words, and the words that it leaves."""
    for pattern, take in parts:
        if found := re.match(f"(?:{pattern}){_END}", words):
            trial = _copy(draft)
            try:
                take(trial, found)
            except NotRead:
                continue
            rest = words[found.end() :]
            between = _BETWEEN.match(rest)
            return trial, rest[between.end() if between else 0 :]
    return None


def _phrases(draft: Draft, words: str) -> Draft:
    """Openings, and then orders or subjects with their predicates, each with what trails it."""
    lead = _BETWEEN.match(words)
    words = words[lead.end() if lead else 0 :]
    while taken := _take(draft, words, openings.OPENINGS):
        draft, words = taken
    said = False
    while words:
        taken = _take(draft, words, orders.ORDERS) or _take(draft, words, predicates.PREDICATES)
        if not taken and (subject := _take(draft, words, subjects.SUBJECTS)):
            taken = _take(*subject, predicates.PREDICATES)
        if not taken and said:
            taken = _take(draft, words, tails.TAILS) or _closing(draft, words)
        require(taken)
        assert taken
        (draft, words), said = taken, True
    require(said)
    return draft


def _closing(draft: Draft, words: str) -> tuple[Draft, str] | None:
    """A passive may name its moment last."""
    taken = _take(draft, words, openings.OPENINGS) if draft.passive and draft.frame.when == "always" else None
    if taken is None or taken[1] or taken[0].frame.when == "always":
        return None
    for clause in taken[0].made:
        clause.update(when=taken[0].frame.when, needs=list(taken[0].frame.needs))
    return taken


def _settle(draft: Draft, clause: Fields) -> None:
    """Give a clause its moment, and refuse one that would never be played as it is written."""
    timed, stands = clause.pop("timed", False), clause["do"] in STANDING
    if clause["when"] != "always":
        # What an ability leaves behind with no time given stays.
        if stands and clause["when"] == "after" and not timed:
            clause["until"] = "game"
        require(not stands or timed or clause["when"] in ("after", "use"))
    elif draft.passive:
        require(stands and not timed)
    elif draft.action != "effect" and (timed or not stands):
        clause["when"] = "use"
    lasts = any(it["do"] in STANDING for it in draft.made)
    require(stands or not timed or clause["when"] != "always" or lasts)
