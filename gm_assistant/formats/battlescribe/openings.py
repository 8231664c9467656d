"""The words that open a sentence, and say when or on what condition it holds."""

from gm_assistant.formats.battlescribe import words as w
from gm_assistant.formats.battlescribe.draft import Draft, Fields, need, opposite, require
from gm_assistant.formats.battlescribe.subjects import (
    BEFORE_STRIKING,
    FACT,
    GROUP,
    KIND,
    NTH,
    PHASE,
    Found,
    Part,
    Take,
    facts,
    group,
    manner,
    nth_attack,
)


def _at(when: str, *needs: Fields) -> Take:
    def take(draft: Draft, found: Found) -> None:
        of_an_attack = when in ("hit", "damage", "critical", "kill", "after", "dodges")
        require(draft.frame.when == "always" and (draft.passive or of_an_attack))
        require(
            draft.action != "effect" and (when != "dodges" or draft.action in ("dodge", "counter", "passive"))
        )
        draft.frame.when = when
        draft.frame.needs += needs
        named = found.groupdict()
        draft.frame.needs += manner(named.get("manner") or named.get("by"))
        draft.frame.needs += [need("kind", "other", name=named["kind"])] if named.get("kind") else []
        draft.frame.needs += [need("source", name="magic")] if named.get("magic") else []
        draft.frame.needs += [need("dodging")] if named.get("dodged") else []
        if when == "kill" and named.get("enemy"):
            draft.frame.needs.append(need("enemy", "other"))

    return take


def _nth_damages(draft: Draft, found: Found) -> None:
    nth_attack(draft, found)
    draft.frame.when = "damage"


def _before_attack(draft: Draft, found: Found) -> None:
    """A Reactive ability that goes with one attack."""
    require(draft.action == "effect")
    if found.groupdict().get("side"):
        group(draft, found)
    draft.set(moment="attack")
    draft.demand(*manner(found.groupdict().get("manner")))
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


_DOER = r"(?:this|the attack|it|you|self(?:'s attacks)?)"
_AN_ATTACK = r"(?:an? )?(?P<manner>melee |ranged )?attack"
_DODGED = rf"{w.THAT} (?:the enemy unit|{w.TARGET}|it) (?:attempted|tried|{w.TRY}) to dodge"
_STRIKES = rf"(?:attacks or charges|charges or attacks){w.ANY_KIND}"
_SUCCEEDS = r"(?:is successful|succeeds)"
_EITHER_WAY = rf"(?:regardless (?:if|of whether)|whether) it {_SUCCEEDS} or (?:not|fails)"
_EACH = r"(?:each|every)"
# Each may stand at the start of a sentence, and a passive's also at its end.
OPENINGS: list[Part] = [
    (r"[—–-] ?(\d+)\+:", _tokens_held),
    (
        rf"{w.IF} {_DOER} (?:{w.CAUSE} (?:any )?damage(?: (?:to|on) (?:{w.FOE}|{w.TARGET}))?"
        rf"|{w.HURT} (?:{w.FOE}|{w.TARGET}))(?: with {_AN_ATTACK}(?P<dodged> {_DODGED})?)?"
        rf"|{w.IF} damage occurs with this",
        _at("damage"),
    ),
    (rf"{w.IF} {NTH} {w.CAUSE} (?:any )?damage", _nth_damages),
    (rf"{w.IF} {_DOER} (?:hits(?: {w.TARGET})?|{_SUCCEEDS})|on a hit", _at("hit")),
    (
        rf"{w.IF} {_DOER} (?:{w.CAUSE}|makes|scores?) a critical"
        rf"(?: with this| (?:on|with) any attack| {w.IF} self {_STRIKES})?|on a critical",
        _at("critical"),
    ),
    (rf"{w.IF} {_DOER} {w.DESTROY} an? (?P<enemy>enemy )?(?:(?P<kind>{KIND}) )?unit", _at("kill")),
    (
        rf"{w.IF} self (?:{w.SUFFER} damage|is (?:damaged|wounded))(?: in (?P<manner>melee)"
        rf"| (?:{w.FROM}|by) a (?:(?P<magic>magic)(?:al)? ability|(?P<by>melee|ranged) attack))?",
        _at("is_damaged"),
    ),
    (
        rf"{w.IF} self (?:successfully dodges(?: an attack)?|dodges(?: an attack)? successfully)",
        _at("dodges"),
    ),
    (rf"{w.IF} self {w.DIES}", _at("dies")),
    (rf"{w.IF} (?:a|any) unit (?:{w.DIES} in zone|in zone {w.DIES})", _at("death_near")),
    (rf"{w.IF} {w.FOE} {w.NEXT_TO} {w.TRY} to {w.ESCAPE}(?:,? {w.aside(_EITHER_WAY)})?", _at("foe_escapes")),
    (
        r"after (?:using this|resolving this|(?:this|the attack(?: roll)?) is resolved)|once this is over",
        _at("after"),
    ),
    (rf"at the {w.START} of the game|{w.AS} the game (?:starts|begins)", _at("game_begins")),
    (rf"(?:at the {w.START} of|in|during) {_EACH} recovery phase", _at("turn_begins")),
    (rf"(?:at the (?:end|close) of|after) {_EACH} (?:maintenance|upkeep) phase", _at("upkeep_ends")),
    (rf"(?:{w.USE} this )?{w.AS} {GROUP} {w.DECLARE} an? (?P<manner>melee |ranged )?attack", _before_attack),
    (BEFORE_STRIKING, _before_attack),
    (rf"{w.IF} {w.FRIEND} (?:in zone {w.DIES}|{w.DIES} in zone)", _after_death),
    (rf"if self {w.SACRIFICE} (?P<life>\d+) lp (?:during|in) the {PHASE}", _for_life),
    (r"after this(?= self)", _next),
    (r"(?:while|as long as)(?: they (?:are|stay|remain))? in zone", _in_aura),
    (
        rf"(?:when|while) (?:self )?(?:rolling for|making|makes|using|uses) this|{w.IF} this is "
        rf"{w.USED}|this turn",
        _on_use,
    ),
    (rf"(?:whenever|{_EACH} time) self (?:{_STRIKES}|{w.MAKE} an attack|attacks(?=,))", _with_attacks),
    (
        rf"(?:if|while|as long as) (?P<fact>{FACT})",
        lambda draft, it: draft.frame.needs.extend(facts(it["fact"])),
    ),
]
