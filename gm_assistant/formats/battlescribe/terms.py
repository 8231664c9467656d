"""Whole sentences that set an ability's terms of use."""

import re
from collections.abc import Callable

from gm_assistant.formats.battlescribe import words as w
from gm_assistant.formats.battlescribe.draft import Draft, Fields, need, opposite, require
from gm_assistant.formats.battlescribe.remarks import REMARKS
from gm_assistant.formats.battlescribe.subjects import (
    BEFORE_STRIKING,
    FACT,
    PHASE,
    TOKEN,
    Found,
    Part,
    facts,
    number,
    token_name,
)

_ONLY = (
    rf"(?:(?:this )?(?:may only|may) be {w.USED}|(?:{w.ACTOR} may )?(?:only )?{w.USE} this"
    r"|(?:this is )?(?:only )?usable)(?: only)?"
)
# Leave to use it in one case does not forbid the others.
_ONLY_SO = rf"(?=.*\bonly\b|{w.USE} ){_ONLY}"
_TO_USE = rf"(?:(?:in order |as an? {w.MORE} cost )?to {w.USE} this)"
_AT_PHASE = rf"(?:(?:at|in|during) (?:the )?(?:end of the )?{PHASE}|{w.AS} the {PHASE} ends)"
# A passive that says one of these is something that its player does.
SWITCHED_ON = re.compile(
    rf"{_TO_USE}|this may only be {w.USED}|^at any (?:point|time)|^{BEFORE_STRIKING},? {w.ACTOR} may"
    rf"|^if self {w.SACRIFICE}|{w.REACTIVELY}"
)


def _difficulty(draft: Draft, found: Found) -> None:
    require(draft.difficulty is None)
    draft.difficulty = int(found["n"])


def _upkeep(draft: Draft, found: Found) -> None:
    draft.set(upkeep=int(found[1]) if found[1] in "123456789" else len(found[1]))


def _limit(draft: Draft, found: Found) -> None:
    if not draft.passive:
        return draft.set(limit=found["span"])
    require(draft.clauses and all(it["when"] != "always" for it in draft.clauses))
    for clause in draft.clauses:
        clause["limit"] = found["span"]
    return None


def _at_phase(draft: Draft, found: Found) -> None:
    draft.set(moment="turn_start")
    if found["once"]:
        draft.set(limit=found["span"] or "turn")


def _cost(draft: Draft, found: Found) -> None:
    if found["life"]:
        draft.set(sacrifice=int(found["life"]))
    else:
        draft.set(token=token_name(found), tokens=number(found["n"]))
    if found.groupdict().get("phase"):
        draft.set(moment="turn_start")


def _follows(draft: Draft, found: Found) -> None:
    """What must have just happened, by the words that name it."""
    words = found["what"]
    refs = [draft.wording.named(it) for it in re.findall(r"@\d+", words)]
    plain = re.sub(
        r"\b(?:self|has|completed|completing|finishing|makes|making|resolving|an?|the|with|unit"
        r"|ranged|attack|or|against|enemy)\b|@\d+",
        " ",
        words,
    ).split()
    throws = rf"{w.THAT} (?:{w.CAUSE} (?:throw|(?:its )?target to be thrown)|throws(?: its)?(?: target)?)"
    if re.fullmatch(f"(?:successful )?(?:charge )?{throws}", " ".join(plain)):
        # The rules do not tell one kind of Throw from another.
        require("attack" in words and not refs and "ranged" not in words)
        draft.demand(need("after_throw"))
    elif plain == ["charge"] and not refs:
        draft.demand(need("after_charge"))
    elif plain == ["successful", "charge"]:
        # Another of the card's charges may be named beside it.
        require(all(name in draft.charges for name in refs))
        draft.demand(need("after_hit", name="charge"))
    else:
        require(plain in (["hits"], ["successful", "hit"]) and len(refs) == 1)
        draft.demand(need("after_hit", name=refs[0]))


def _same_target(draft: Draft, found: Found) -> None:
    looking_back = [it for it in draft.fields.get("needs", ()) if it["what"].startswith("after_")]
    require(looking_back)
    looking_back[-1]["of"] = "other"


def _answers(what: str) -> Callable[[Draft, Found], None]:
    def take(draft: Draft, found: Found) -> None:
        draft.set(reactive=True)
        draft.demand(need(what, "other"))
        if what == "after_dodge":
            draft.set(aim="friend", most=1)

    return take


def _strikes_first(draft: Draft, found: Found) -> None:
    require(draft.action == "attack")
    draft.set(moment="defense")
    draft.demand(need("manner", name=found["manner"]), opposite(need("manner", name="charge")))


def _pays_for(draft: Draft, found: Found) -> None:
    """Extra AP, or life, that buys more of something."""
    named = found.groupdict()
    draft.set(extra="life" if named.get("life") else "ap")
    if named.get("single") or named.get("most"):
        draft.set(extra_most=number(named.get("most")))
    gains = named.get("gains") or ""
    if named.get("life"):
        draft.add("bonus", name=named["life"], number=1, per="extra")
    for gain in filter(None, gains.split(" and ")):
        if bonus := re.fullmatch(r"\+(\d+) (attack|damage)", gain):
            draft.add("bonus", name=bonus[2], number=int(bonus[1]), per="extra")
        elif farther := re.fullmatch(rf"\+?(\d+) in (?:of |to )?(?:{w.MORE} )?{w.RANGE}", gain):
            draft.add("bonus", name="range", number=int(farther[1]), per="extra")
        else:
            require(
                re.fullmatch(
                    f"(?:(?:an|1) {w.MORE}|another) attack (?:against|on) the same (?:target|unit)", gain
                )
            )
            draft.set(extra_attacks=1)


def _x_is_life(draft: Draft, found: Found) -> None:
    require(any(it.get("per") == "extra" for it in draft.clauses))
    draft.set(extra="life" if found["who"] == "self" else "their_life", extra_most=int(found["n"] or 0))


def _each_resisted(draft: Draft, found: Found) -> None:
    """States share a roll only if one attack causes them together."""
    occasions = [repr(it["needs"]) for it in draft.clauses if it["do"] == "state"]
    require(draft.strikes and len(set(occasions)) == len(occasions))
    _difficulty(draft, found)


def _separately(draft: Draft, found: Found) -> None:
    if draft.rests_on("attack"):
        next(it for it in draft.clauses if it["do"] == "attack")["do"] = "attack_each"
    else:
        require(draft.fields.get("around"))
        draft.set(separately=True)


def _plain_follow_ups(draft: Draft, found: Found) -> None:
    """Only attacks that follow the ability's own go without its bonuses."""
    require(not found["plain"] or draft.rests_on("attack"))
    _separately(draft, found)


def _different_targets(draft: Draft, found: Found) -> None:
    require(draft.fields.get("attacks", 1) > 1 and draft.fields.get("further") != "same")
    draft.fields["further"] = "other"


def _not_on_itself(draft: Draft, found: Found) -> None:
    require(draft.fields.get("aim") == "friend")
    draft.fields["aim"] = "ally"


def _is_no_move(draft: Draft, found: Found) -> None:
    require(draft.rests_on("move"))
    draft.fields["moves"] = False


def _not_on_the_engaged(draft: Draft, found: Found) -> None:
    side = "enemy" if "enemy" in found[0] else "friend" if "friend" in found[0] else None
    require(draft.rests_on("move") and side in (None, draft.fields.get("aim")))
    draft.demand(opposite(need("engaged", "other")))


def _charges_again(draft: Draft, found: Found) -> None:
    require(draft.action == "charge")
    draft.add("move_again")


def _unseen_in_cover(draft: Draft, found: Found) -> None:
    require(draft.rests_on("shoot_unseen"))
    for clause in draft.clauses:
        if clause["do"] == "shoot_unseen":
            clause["name"] = "in_cover"


def _demands(draft: Draft, found: Found) -> None:
    needs: list[Fields] = facts(found["fact"])
    draft.demand(*needs)


_PAYS = rf"(?:(?:{w.SACRIFICE}|{w.PAY}) (?P<life>\d+) lp|(?:remove|{w.PAY}) (?P<n>an?|\d+) {TOKEN})"
_ENEMIES_ONLY = rf"\((?:enemies only|only (?:if {w.USED} )?(?:on|against|for) (?:an )?enemy(?: unit)?)\)"
_IN_ACTIVATION = r"(?:(?:during|at) any (?:moment|point|time) (?:in|of)|during|in) self's activation"
_LIMIT = rf"(?:limit:?|(?:this is )?(?:limited|restricted) to|{_ONLY})"
_AIMS_AT = rf"{w.MUST} (?:target|attack|be (?:made|aimed) (?:against|on|at))"
_EARLIER = (
    r"(?:(?:was|had|has) )?(?:just )?"
    rf"(?:{w.TARGET} of the (?:charge|attack)|thrown(?: away)?|hit|charged|(?:attacked|damaged|hurt) self)"
    r"|@\d+'s target(?: was)?|before"
)
_THE_SAME = (
    rf"(?:the same(?: (?:enemy )?unit| enemy| target| 1)?|that unit)(?: (?:{w.THAT}|as) (?:{_EARLIER}))?"
)
_IS_HURT = rf"(?:self {w.SUFFER} damage {w.FROM} {w.FOE}|{w.FOE} {w.HURT} self)"
_ANOTHER_FRIEND = rf"(?:another friendly unit|{w.FRIEND} (?:other than|except|besides) self)"
_DODGES = r"(?:successfully dodges(?: an attack)?|dodges(?: an attack)? successfully)"
_EACH_ATTACK = rf"(?:each|every) (?:new |{w.MORE} )?attack"
_NO_BONUS = rf"(?:they|it|these) {w.NOT} {w.GAIN} (?:any of )?(?:the|any) (?:charge )?bonus(?:es)?"
_APART = r"(?:separately|individually|on its own)"
_GIVEN_UP = rf"{w.LIFE} (?:that )?(?P<who>that unit|{w.TARGET}|self) {w.SACRIFICE}(?: for this)?"
_IT_GAINS = rf"(?:this(?: attack)?|it|self) (?:{w.GAIN}|{w.MAKE})"
_A_TARGET = f"(?:a target|{w.TARGET})"
_IS_UNSEEN = (
    f"(?:{w.ACTOR} (?:{w.NOT} {w.SEE}|has no {w.SIGHT} to) {_A_TARGET}|{_A_TARGET} is out of {w.SIGHT})"
)
# The rules have one kind of cover, that of walls and bases.
_COVER = "(?:(?:hard|full) )?cover"
_COVER_PENALTY = f"the (?:{_COVER} penalty|penalty (?:for|of) {_COVER})"
_HAS_COVER = (
    f"(?:(?:self|{w.THIS}|the attack) (?:{w.SUFFER}|appl(?:y|ies)) {_COVER_PENALTY}"
    "(?: (?:to|on) (?:its|self's|the) attack)?"
    f"|{w.TARGET} (?:has|(?:is|counts as(?: being)?) in) {_COVER})"
)
# These say nothing of the sentences around them, and so are read even after one that is not.
STANDALONE: list[Part] = [
    (rf"effect:? (?P<n>\d+)(?: {_ENEMIES_ONLY})?", _difficulty),
    (r"upkeep:? ([o0]{1,9}|[1-9])", _upkeep),
    (rf"(?:{_LIMIT} |(?=once))(?:once|1(?: ap| use)?) (?:per|a|each) (?P<span>turn|game)", _limit),
    (rf"{_ONLY_SO} (?:if|while|on|against) (?P<fact>{FACT})", _demands),
    (
        rf"(?:{_TO_USE},? )?self {w.MUST} (?P<rest>(?:be|have) [a-z0-9 ]+?)"
        rf"(?: {w.AS} self {w.USE} this| {_TO_USE})?",
        lambda draft, it: draft.demand(*facts(f"self {it['rest']}")),
    ),
    (rf"{_TO_USE},? {w.ACTOR} {w.MUST} {_PAYS}(?:(?P<phase> {_AT_PHASE})| {_IN_ACTIVATION})?", _cost),
    (rf"{w.ACTOR} {w.MUST} {_PAYS} {_TO_USE}", _cost),
    (rf"(?:using |activating )?this (?:costs|requires) (?:(?P<life>\d+) lp|(?P<n>an?|\d+) {TOKEN})", _cost),
    (rf"{_ONLY}(?P<once> once(?: per (?P<span>turn|game))?)? {_AT_PHASE}", _at_phase),
]
TERMS: list[Part] = [
    *STANDALONE,
    (rf"{_ONLY} {w.AS} {_IS_HURT},? and {_AIMS_AT} (?:{_THE_SAME}|the attacker)", _answers("after_damage")),
    (
        rf"{_ONLY} {w.AS} {w.FOE} {w.NEXT_TO} (?:attacks|{w.MAKE} an attack (?:against|on)) "
        rf"{_ANOTHER_FRIEND}",
        _answers("after_friend_attacked"),
    ),
    (rf"{_ONLY} (?:{w.AS}|{w.AFTER}) {w.FRIEND} {_DODGES}", _answers("after_dodge")),
    (
        rf"{_ONLY} {w.AS} {w.FOE} {w.DECLARE} a (?P<manner>melee|ranged) attack (?:against|on) self",
        _strikes_first,
    ),
    (rf"{_ONLY_SO} {w.AFTER} (?P<what>(?!.* and )[a-z@0-9 ]+)", _follows),
    (
        rf"(?:(?:{w.TARGET}(?: of (?:the attack|the charge|this))?|this's target) {w.MUST} be"
        rf"|{w.THIS} {_AIMS_AT}) {_THE_SAME}",
        _same_target,
    ),
    (
        rf"{w.ACTOR} {w.MAY} {w.PAY} (?:(?P<single>an|1)|up to (?P<most>\d+)|any (?:number|amount) of) "
        rf"{w.MORE} ap"
        rf"(?: to {w.GAIN} (?P<gains>.+)| (?:when paying for|when using|on) this)",
        _pays_for,
    ),
    (
        rf"{w.PER} {w.MORE} ap(?: spent| paid)?(?: (?:in )?this way| on this)?,? {_IT_GAINS} (?P<gains>.+)",
        _pays_for,
    ),
    (
        rf"(?:self|{w.THIS}) {w.GAIN} (?:a bonus to|{w.MORE}) (?P<life>attack|damage) {w.EQUAL_TO} "
        rf"{w.LIFE} (?:that )?self {w.SACRIFICE}(?:,? \(?{w.AT_MOST} (?P<most>\d+)\)?)?",
        _pays_for,
    ),
    (
        rf"(?:{_EACH_ATTACK} (?:{w.MUST} be|is) {w.RESOLVED}|(?:roll|resolve) {_EACH_ATTACK}) {_APART}"
        rf"(?P<plain> as an? {w.USUAL} (?:melee )?attack(?:,? {w.aside(_NO_BONUS)})?)?",
        _plain_follow_ups,
    ),
    (
        rf"{_EACH_ATTACK} {_AIMS_AT} (?:a different|a new|another) (?:target|(?:enemy )?unit|enemy)"
        rf"(?:,? or (?:else )?it (?:{w.IS_NOT} {w.RESOLVED}|is lost))?",
        _different_targets,
    ),
    (
        rf"x (?:equals|is(?: {w.EQUAL_TO})?) {_GIVEN_UP}(?:,? \(?{w.AT_MOST} (?P<n>\d+)(?: lp)?\)?)?",
        _x_is_life,
    ),
    (
        rf"(?:each|every) (?:of (?:these|the) )?states? (?:{w.CAUSE}|needs?|requires?|allows?) "
        rf"(?:a separate|its own) resistance {w.ROLL} (?:vs|against) effect (?P<n>\d+)",
        _each_resisted,
    ),
    (
        rf"self {w.CANNOT} {w.USE} this on self|{w.THIS} {w.CANNOT} (?:target|be {w.USED} on) self",
        _not_on_itself,
    ),
    (
        rf"{w.THIS} (?:{w.NOT} counts? as|{w.IS_NOT}(?: considered| counted as| treated as)?) (?:a |self's )?"
        rf"{w.MOVEMENT}(?: for (?:this|the(?: current)?) turn| this turn)?",
        _is_no_move,
    ),
    (w.spares(w.THIS, rf"(?:{w.SOMEONE} {w.ENGAGED}|(?:an )?engaged unit)", w.SHIFT), _not_on_the_engaged),
    (
        rf"(?:{w.THIS} (?:allows self to|lets self)|self {w.MAY}) (?:charge|{w.USE} this) {w.EVEN_IF} "
        rf"{w.HAS_MOVED}(?: or charged)?(?: this turn)?",
        _charges_again,
    ),
    (f"{w.IF} {_IS_UNSEEN},? (?:then )?{_HAS_COVER}", _unseen_in_cover),
    *REMARKS,
]
