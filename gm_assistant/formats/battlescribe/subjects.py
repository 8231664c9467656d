"""The parts of a sentence that say when, on what condition, and of whom."""

import re
from collections.abc import Callable

from gm_assistant.formats.battlescribe.draft import Draft, Fields, need, opposite, require
from gm_assistant.rules.anima.sheet import CATEGORIES
from gm_assistant.rules.anima.vocabulary import STATES

Found = re.Match[str]
Part = tuple[str, Callable[[Draft, Found], object]]

KIND = "|".join((*CATEGORIES, "dark", "light", "neutral"))
STATE = "|".join(STATES)
TOKEN = r"(?P<token>[a-z]+) token"
NEAR = r"within (?P<inches>\d+) in(?: (?:of|from) self)?"
GROUP = (
    r"(?:(?P<count>self or a|another|all|every|each|any|the closest|an?|1) )?(?:single |target )?"
    rf"(?P<before>(?:(?:{KIND}|unengaged|hidden) )*)(?P<side>enemy or friendly |friendly |enemy )?"
    rf"(?:(?P<kind>{KIND}) )?unit"
    r"(?:,? (?:that are |also )?(?:(?P<zone>in zone)"
    r"|(?P<contact>(?:in contact|in melee range|engaged) (?:with|of) self(?:'s base)?)"
    rf"|{NEAR}))?"
    r"(?P<sight>,? (?:(?:in|within) (?:self's line of sight|line of sight of self)"
    r"|and that self has line of sight with))?"
    r"(?P<except>,? \(?except self\)?)?,?"
)
OTHER = (
    r"(?:the|its|it's) target(?: unit)?|target unit|the (?:defender|affected unit|enemy unit)|that unit|they"
    r"|the unit (?:who|that) (?:inflicted it|dodges)"
)
_ATTACKS = (
    r"(?:all (?:of )?)?self(?:'s)? (?P<manner>melee |ranged )?attacks(?! all| every| each)"
    r"|(?:any )?(?P<made>melee |ranged )?attacks? made by self"
)
PHASE = r"(?:recovery|maintenance|upkeep) phase"


def number(word: str | None) -> int:
    return int(word) if word and word.isdigit() else 1


def token_name(found: Found) -> str:
    return found["token"].capitalize()


def _manner(word: str | None) -> list[Fields]:
    return [need("manner", name=word.strip())] if word else []


_FACTS: list[tuple[str, Callable[[Found], list[Fields]]]] = [
    (r"self (?:is|be) hidden|self makes an attack while hidden", lambda _: [need("hidden")]),
    (r"self (?:is|be) flying", lambda _: [need("power", name="flight")]),
    (r"self is removed from (?:the )?(?:table|board)", lambda _: [need("off_table")]),
    (rf"self (?:is|suffers) ({STATE})", lambda it: [need("state", name=it[1])]),
    (
        r"self ha(?:s|ve) (\d+) lp or less(?: remaining)?",
        lambda it: [need("life_at_most", number=int(it[1]))],
    ),
    (r"self has no ap", lambda _: [opposite(need("has_ap"))]),
    (r"self is not within an enemy unit's control zone", lambda _: [opposite(need("watched"))]),
    (rf"the target is an? ({KIND})", lambda it: [need("kind", "other", name=it[1])]),
    (r"the target is less than (\d+) in away from self", lambda it: [need("nearer_than", number=int(it[1]))]),
    (rf"an? ({STATE}) unit", lambda it: [need("state", "other", name=it[1])]),
    (rf"({KIND}) unit", lambda it: [need("kind", "other", name=it[1])]),
    (r"an enemy(?: unit)? of equal or greater level", lambda _: [need("level_not_lower", "other")]),
    (r"an enemy unit with (\d+) lp or less", lambda it: [need("life_at_most", "other", number=int(it[1]))]),
    (r"an enemy unit of lv (\d+) or less", lambda it: [need("level_at_most", "other", number=int(it[1]))]),
    (r"(?:an )?enemy unit", lambda _: []),
    (r"(melee|ranged) attacks", lambda it: _manner(it[1])),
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
    if draft.passive or frame.aura:
        require(found["zone"] or frame.aura)
        require(not (kinds or found["before"] or found["sight"]))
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
    if found["count"] == "the closest":
        draft.left_over = "…the closest…"
    draft.demand(*kinds, *[opposite(need("engaged", "other"))] * ("unengaged" in found["before"]))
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


def _attacks(draft: Draft, found: Found) -> None:
    require(not draft.strikes)
    draft.frame.on, draft.frame.of_attacks = "self", True
    draft.frame.needs += _manner(found["manner"] or found["made"])
    draft.frame.needs += facts(found["against"]) if found["against"] else []


def _nth(draft: Draft, found: Found) -> None:
    nth = ("first", "second", "third", "fourth").index(found[1]) + 1
    require(draft.fields.get("attacks", 1) >= nth)
    draft.frame.needs = [*(it for it in draft.frame.needs if it["what"] != "nth"), need("nth", number=nth)]
    draft.frame.on, draft.frame.of_attacks = "self", True


NTH = r"(?:the|this) (first|second|third|fourth)(?: attack)?"
SUBJECTS: list[Part] = [
    (rf"(?:{_ATTACKS})(?: against (?P<against>{FACT}))?", _attacks),
    (NTH, _nth),
    (OTHER, _other),
    (GROUP, group),
    (r"this(?! turn| game)|the attack|both attacks|it", _this),
    (r"self(?!'s)|you", _self),
]


def _at(when: str, *needs: Fields) -> Callable[[Draft, Found], None]:
    def take(draft: Draft, found: Found) -> None:
        of_an_attack = when in ("hit", "damage", "critical", "kill", "after", "dodges")
        require(draft.frame.when == "always" and (draft.passive or of_an_attack))
        require(
            draft.action != "effect" and (when != "dodges" or draft.action in ("dodge", "counter", "passive"))
        )
        draft.frame.when = when
        draft.frame.needs += needs
        named = found.groupdict()
        draft.frame.needs += _manner(named.get("manner"))
        draft.frame.needs += [need("kind", "other", name=named["kind"])] if named.get("kind") else []
        draft.frame.needs += [need("source", name="magic")] if named.get("magic") else []
        draft.frame.needs += [need("dodging")] if named.get("dodged") else []
        if when == "kill" and named.get("enemy"):
            draft.frame.needs.append(need("enemy", "other"))

    return take


def _nth_damages(draft: Draft, found: Found) -> None:
    _nth(draft, found)
    draft.frame.when = "damage"


def _before_attack(draft: Draft, found: Found) -> None:
    """A Reactive ability that goes with one attack."""
    require(draft.action == "effect")
    if found.groupdict().get("side"):
        group(draft, found)
    draft.set(moment="attack")
    draft.demand(*_manner(found.groupdict().get("manner")))
    draft.frame.until, draft.frame.of_attacks = "attack", True


def _after_death(draft: Draft, found: Found) -> None:
    require(draft.action == "effect")
    draft.set(reactive=True)
    draft.demand(need("after_death"))


def _in_aura(draft: Draft, found: Found) -> None:
    require(draft.action == "effect")
    draft.frame.aura = "anyone"


def _on_use(draft: Draft, found: Found) -> None:
    require(not draft.passive)


def _tokens_held(draft: Draft, found: Found) -> None:
    """A line of a table: what so many of the card's tokens give."""
    (name,) = {it["name"] for it in draft.clauses if it["do"] == "token"} or [""]
    require(name)
    draft.frame.needs.append(need("tokens", name=name, number=int(found[1])))


def _with_attacks(draft: Draft, found: Found) -> None:
    require(draft.passive)
    draft.frame.of_attacks = True
    if "charge" not in found[0]:
        draft.frame.needs.append(opposite(need("manner", name="charge")))


def _for_life(draft: Draft, found: Found) -> None:
    draft.set(sacrifice=int(found["life"]), moment="turn_start")


def _next(draft: Draft, found: Found) -> None:
    """It follows something that the ability does as it is used, and so is simply the ability's attack."""
    require(draft.clauses and all(it["when"] in ("use", "always") for it in draft.clauses))


_IF = r"(?:if|when|whenever|each time|every time)"
_DOER = r"(?:this|the attack|it|you|self(?:'s attacks)?)"
# Each may stand at the start of a sentence, and a passive's also at its end.
OPENINGS: list[Part] = [
    (r"[—–-] ?(\d+)\+:", _tokens_held),
    (
        rf"{_IF} {_DOER} (?:causes?|deals?|does|do) (?:any )?damage(?: to an enemy unit)?"
        r"(?: with (?:an? )?(?P<manner>melee |ranged )?attack"
        r"(?P<dodged> that the enemy unit attempted to dodge)?)?"
        rf"|{_IF} damage occurs with this",
        _at("damage"),
    ),
    (rf"{_IF} {NTH} (?:causes|deals) damage", _nth_damages),
    (rf"{_IF} {_DOER} (?:hits(?: (?:its|the) target)?|is successful)", _at("hit")),
    (
        rf"{_IF} {_DOER} (?:causes?|makes|scores?) a critical"
        r"(?: with this| on any attack| when self charges or attacks)?",
        _at("critical"),
    ),
    (rf"{_IF} {_DOER} destroys an? (?P<enemy>enemy )?(?:(?P<kind>{KIND}) )?unit", _at("kill")),
    (
        rf"{_IF} self (?:suffers|takes) damage(?: in (?P<manner>melee)| from a (?P<magic>magic)"
        rf"(?:al)? ability)?",
        _at("is_damaged"),
    ),
    (rf"{_IF} self (?:successfully dodges|dodges(?: an attack)? successfully)", _at("dodges")),
    (rf"{_IF} self dies", _at("dies")),
    (rf"{_IF} a unit dies in zone", _at("death_near")),
    (
        rf"{_IF} an enemy unit (?:in melee range of|engaged with) self attempts to escape(?: from combat)?"
        r"(?:, regardless [a-z ]+ or not)?",
        _at("foe_escapes"),
    ),
    (
        r"after (?:using this|resolving this|(?:this|the attack(?: roll)?) is resolved)|once this is over",
        _at("after"),
    ),
    (r"at the (?:start|beginning) of the game", _at("game_begins")),
    (r"at the (?:start|beginning) of each recovery phase", _at("turn_begins")),
    (r"at the end of each (?:maintenance|upkeep) phase", _at("upkeep_ends")),
    (
        rf"(?:activate this )?when {GROUP} (?:makes|declares|is proclaiming) an? (?P<manner>melee "
        rf"|ranged )?attack",
        _before_attack,
    ),
    (r"before self makes an attack or charge", _before_attack),
    (rf"{_IF} a friendly unit in zone (?:is destroyed|dies)", _after_death),
    (rf"if self sacrifices (?P<life>\d+) lp during the {PHASE}", _for_life),
    (r"after this(?= self)", _next),
    (r"while in zone", _in_aura),
    (
        r"(?:when|while) (?:self )?(?:rolling for|making|makes|using) this|(?:when"
        r"|each time) this is used|this turn",
        _on_use,
    ),
    (r"whenever self (?:makes an attack|attacks or charges(?: \(basic or special ones\))?)", _with_attacks),
    (rf"(?:if|while) (?P<fact>{FACT})", lambda draft, it: draft.frame.needs.extend(facts(it["fact"]))),
]
