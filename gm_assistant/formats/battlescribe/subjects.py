"""The parts of a sentence that say of whom it speaks, and what is so of them."""

import re
from collections.abc import Callable

from gm_assistant.formats.battlescribe import words as w
from gm_assistant.formats.battlescribe.draft import Draft, Fields, need, opposite, require
from gm_assistant.rules.anima.sheet import CATEGORIES
from gm_assistant.rules.anima.vocabulary import STATES

Found = re.Match[str]
Take = Callable[[Draft, Found], object]
Part = tuple[str, Take]

KIND = "|".join((*CATEGORIES, "dark", "light", "neutral"))
STATE = "|".join(STATES)
TOKEN = r"(?P<token>[a-z]+) token"
NEAR = r"within (?P<inches>\d+) in(?: (?:of|from) self)?"
_SIGHT = r"(?:line of )?sight"
GROUP = (
    rf"(?:(?P<count>self or a|another|all|every|each|any|the {w.NEAREST}|an?|1) )?(?:single |target )?"
    rf"(?P<before>(?:(?:{KIND}|unengaged|hidden) )*)(?P<side>enemy or friendly |friendly |enemy )?"
    rf"(?:(?P<kind>{KIND}) )?unit"
    r"(?:,? (?:that are |also )?(?:(?P<zone>in zone)"
    rf"|(?P<contact>{w.NEXT_TO})"
    rf"|{NEAR}))?"
    rf"(?P<sight>,? (?:and )?(?:(?:in|within) (?:self's {_SIGHT}|{_SIGHT} of self)"
    rf"|{w.THAT} self (?:has {_SIGHT} (?:with|to)|may see)))?"
    r"(?P<except>,? \(?except self\)?)?,?"
)
OTHER = (
    rf"{w.TARGET}|it's target|target unit|the (?:affected|enemy) unit|that unit"
    rf"|the unit {w.THAT} (?:(?:inflicted|caused|dealt) (?:it|the damage)|dodges)"
)
_ATTACKS = (
    r"(?:all (?:of )?)?self(?:'s)? (?P<manner>melee |ranged )?attacks(?! all| every| each)"
    r"|(?:any )?(?P<made>melee |ranged )?attacks? made by self"
)
BEFORE_STRIKING = rf"before self (?:{w.DECLARE} an attack or (?:a )?charge|attacks or charges)"
OPTIONAL = rf"(?P<may>{w.MAY} )?"
REFS = r"@\d+(?:(?:,| and| or) @\d+)*"
SIGNED_STATES = r"(?P<which>negative|positive) states?(?: token)?"
PHASE = r"(?:recovery|maintenance|upkeep) phase"


def number(word: str | None) -> int:
    return int(word) if word and word.isdigit() else 1


def token_name(found: Found) -> str:
    return found["token"].capitalize()


def manner(word: str | None) -> list[Fields]:
    return [need("manner", name=word.strip())] if word else []


_FEW_LP = rf"(?:(?=\d+ lp or less)|{w.AT_MOST} )(\d+) lp(?: or less)?(?: remaining| left)?"
_ENEMY = r"an enemy(?: unit)?"
_NO_LOWER = r"(?:equal|the same) or (?:greater|best)"  # "higher" is spelt "best"
_FACTS: list[tuple[str, Callable[[Found], list[Fields]]]] = [
    (rf"self (?:is|be|(?:attacks|{w.MAKE} an attack) while) hidden", lambda _: [need("hidden")]),
    (r"self is not hidden", lambda _: [opposite(need("hidden"))]),
    (r"self (?:is|be) flying", lambda _: [need("power", name="flight")]),
    (rf"self (?:is|be) (?:removed from|off) {w.TABLE}", lambda _: [need("off_table")]),
    (rf"self (?:is|suffers) ({STATE})", lambda it: [need("state", name=it[1])]),
    (rf"self ha(?:s|ve) {_FEW_LP}", lambda it: [need("life_at_most", number=int(it[1]))]),
    (r"self (?:has (?:no|0)|is out of) ap(?: left| remaining)?", lambda _: [opposite(need("has_ap"))]),
    (
        rf"self is (?:not (?:within|inside|in) {w.FOE}|outside (?:every|any) enemy unit)'s control zone",
        lambda _: [opposite(need("watched"))],
    ),
    (rf"{w.TARGET} is an? ({KIND})", lambda it: [need("kind", "other", name=it[1])]),
    (
        rf"{w.TARGET} is (?:less|closer|nearer) than (\d+) in(?: {w.AWAY})?(?: (?:from|to) self)?",
        lambda it: [need("nearer_than", number=int(it[1]))],
    ),
    (rf"an? ({STATE}) unit", lambda it: [need("state", "other", name=it[1])]),
    (rf"({KIND}) unit", lambda it: [need("kind", "other", name=it[1])]),
    (rf"{_ENEMY} (?:of|with) {_NO_LOWER} level", lambda _: [need("level_not_lower", "other")]),
    (
        rf"{_ENEMY} (?:with|{w.THAT} has) {_FEW_LP}",
        lambda it: [need("life_at_most", "other", number=int(it[1]))],
    ),
    (
        rf"{_ENEMY} (?:of|at|with) lv (\d+) or less",
        lambda it: [need("level_at_most", "other", number=int(it[1]))],
    ),
    (r"(?:an )?enemy unit", lambda _: []),
    (r"(melee|ranged) attacks", lambda it: manner(it[1])),
]
FACT = "|".join(pattern for pattern, _ in _FACTS)


def facts(words: str) -> list[Fields]:
    found = next(((it, made) for pattern, made in _FACTS if (it := re.fullmatch(pattern, words))), None)
    require(found)
    assert found
    return found[1](found[0])


def aim_of(found: Found) -> str:
    side = (found["side"] or "").strip()
    if side == "friendly":
        return "ally" if found["except"] else "friend"
    require(not found["except"])
    return "enemy" if side == "enemy" or "hidden" in found["before"] else "anyone"


def takes_all(found: Found) -> bool:
    return found["count"] in (None, "all", "every", "each", "any")


def group(draft: Draft, found: Found, *, any_one: bool = False) -> None:
    """Some of the characters: an effect's targets, or those in a passive's aura."""
    frame, aim = draft.frame, aim_of(found)
    kinds = [need("kind", "other", name=it) for it in re.findall(KIND, f"{found['before']} {found['kind']}")]
    nearest = re.fullmatch(f"the {w.NEAREST}", found["count"] or "")
    if draft.passive or frame.aura:
        require(found["zone"] or frame.aura)
        require(not (kinds or found["before"] or found["sight"] or nearest))
        if not (takes_all(found) or any_one):
            require(draft.passive and aim == "friend" and frame.when != "always")
            frame.on = "a_friend"
            return
        frame.aura, frame.on = aim, "self"
        if not draft.passive:
            draft.set(aim=aim, everyone=True, within="zone")
        return
    require(draft.action == "effect" and frame.when == "always" and not (kinds and takes_all(found)))
    frame.on = "other"
    draft.demand(*kinds, *[opposite(need("engaged", "other"))] * ("unengaged" in found["before"]))
    draft.demand(*[need("nearest", "other")] * bool(nearest))
    _aim_at(draft, aim)
    draft.set(**({"everyone": True} if takes_all(found) else {"most": 1}))
    within = (
        "zone" if found["zone"] else "contact" if found["contact"] else "sight" if found["sight"] else None
    )
    draft.set(within=within, range=int(found["inches"]) if found["inches"] else None)


def _aim_at(draft: Draft, aim: str) -> None:
    """One ability may treat friends in one way, and enemies in another."""
    before = draft.fields.get("aim", aim)
    if before != aim:
        require({before, aim} == {"friend", "enemy"} and draft.fields.get("everyone"))
        is_enemy = {"enemy": need("enemy", "other"), "friend": opposite(need("enemy", "other"))}
        for clause in draft.clauses:
            clause["needs"].append(is_enemy[before])
        draft.frame.needs.append(is_enemy[aim])
    draft.fields["aim"] = aim if before == aim else "anyone"


def _self(draft: Draft, found: Found) -> None:
    frame = draft.frame
    frame.on, frame.of_attacks = "self", frame.of_attacks and not draft.made and not frame.on


def _this(draft: Draft, found: Found) -> None:
    require(draft.action != "effect" or draft.frame.until)
    draft.frame.on, draft.frame.of_attacks = "self", True


def _other(draft: Draft, found: Found) -> None:
    require(draft.frame.when != "always" or (draft.action == "effect" and "aim" in draft.fields))
    draft.frame.on, draft.frame.of_attacks = "other", False


def _they(draft: Draft, found: Found) -> None:
    """It may stand for one person. The fallen do nothing, and in a passive it could be either of two."""
    if draft.frame.when == "kill":
        return _self(draft, found)
    require(not draft.passive or found["causing"] is not None)
    return _other(draft, found)


def _attacks(draft: Draft, found: Found) -> None:
    require(not draft.strikes)
    draft.frame.on, draft.frame.of_attacks = "self", True
    draft.frame.needs += manner(found["manner"] or found["made"])
    draft.frame.needs += facts(found["against"]) if found["against"] else []


def nth_attack(draft: Draft, found: Found) -> None:
    nth = ("first", "second", "third", "fourth").index(found[1]) + 1
    require(draft.fields.get("attacks", 1) >= nth)
    draft.frame.needs = [*(it for it in draft.frame.needs if it["what"] != "nth"), need("nth", number=nth)]
    draft.frame.on, draft.frame.of_attacks = "self", True


NTH = r"(?:the|this) (first|second|third|fourth)(?: attack)?"
SUBJECTS: list[Part] = [
    (rf"(?:{_ATTACKS})(?: against (?P<against>{FACT}))?", _attacks),
    (NTH, nth_attack),
    (OTHER, _other),
    (r"they(?P<causing>(?= (?:cause|inflict) ))?", _they),
    (GROUP, group),
    (r"this(?! turn| game)|the attack|both attacks|it", _this),
    (r"self(?!'s)|you", _self),
]
