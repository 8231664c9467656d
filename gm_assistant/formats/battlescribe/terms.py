"""Whole sentences that set an ability's terms of use, or that only confirm what the rules do anyway."""

import re
from collections.abc import Callable

from gm_assistant.formats.battlescribe.draft import Draft, Fields, need, opposite, require
from gm_assistant.formats.battlescribe.subjects import (
    FACT,
    PHASE,
    TOKEN,
    Found,
    Part,
    facts,
    number,
    token_name,
)

_ONLY = r"(?:(?:this )?(?:may only|may) be (?:used|executed)(?: only)?|self may only use this|activate this)"
_TO_USE = r"(?:to (?:use|activ\w+) this|as an additional cost to use this)"
_AT_PHASE = rf"(?:at|in|during) (?:the )?(?:(?:end of|moment in|moment) the )?{PHASE}(?: ends)?"
_RIGHT_AFTER = r"(?:immediately after|following)"
# A passive that says one of these is something that its player does.
SWITCHED_ON = re.compile(
    rf"{_TO_USE}|this may only be used|^at any (?:point|time)|^before self makes an attack or charge you may"
    r"|^if self sacrifices|as a reactive action"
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
        r"\b(?:self|has|completed|making|resolving|an?|the|with|unit|ranged|attack|or|against|enemy)\b|@\d+",
        " ",
        words,
    ).split()
    if plain in (
        ["which", "causes", "its", "target", "to", "be", "thrown"],
        ["successful", "charge", "that", "causes", "throw"],
    ):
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
        elif farther := re.fullmatch(r"(\d+) in of additional distance", gain):
            draft.add("bonus", name="range", number=int(farther[1]), per="extra")
        else:
            require(re.fullmatch(r"an additional attack against the same target", gain))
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
    require(draft.rests_on("move"))
    draft.demand(opposite(need("engaged", "other")))


def _so_if(test: Callable[[Draft], object]) -> Callable[[Draft, Found], None]:
    return lambda draft, _: require(test(draft))


def _has(**fields: object) -> Callable[[Draft, Found], None]:
    return _so_if(lambda draft: all(draft.fields.get(name) == value for name, value in fields.items()))


def _rests_on(do: str) -> Callable[[Draft, Found], None]:
    return _so_if(lambda draft: draft.rests_on(do))


def _demands(draft: Draft, found: Found) -> None:
    needs: list[Fields] = facts(found["fact"])
    draft.demand(*needs)


_PAYS = rf"(?:sacrifice (?P<life>\d+) lp|remove (?P<n>an?|\d+) {TOKEN})"
# These say nothing of the sentences around them, and so are read even after one that is not.
STANDALONE: list[Part] = [
    (r"effect:? (?P<n>\d+)(?: \((?:enemies only|only if used on (?:an )?enemy)\))?", _difficulty),
    (r"upkeep:? ([o0]{1,9}|[1-9])", _upkeep),
    (r"(?:limit:?|this is limited to) (?:once|1(?: ap)?) per (?P<span>turn|game)", _limit),
    (rf"{_ONLY} (?:if|on|against) (?P<fact>{FACT})", _demands),
    (
        rf"(?:{_TO_USE},? )?self must (?P<rest>(?:be|have) [a-z0-9 ]+?)(?: in the moment self uses this)?",
        lambda draft, it: draft.demand(*facts(f"self {it['rest']}")),
    ),
    (
        rf"{_TO_USE},? (?:self|you) must {_PAYS}(?:(?P<phase> {_AT_PHASE})"
        rf"| during any moment in self's activation)?",
        _cost,
    ),
    (rf"self must {_PAYS} to use this", _cost),
    (rf"using this costs (?P<n>an?|\d+) {TOKEN}(?P<life>)", _cost),
    (rf"{_ONLY}(?P<once> once(?: per (?P<span>turn|game))?)? {_AT_PHASE}", _at_phase),
]
TERMS: list[Part] = [
    *STANDALONE,
    (rf"{_ONLY} {_RIGHT_AFTER} (?P<what>[a-z@0-9 ]+)", _follows),
    (
        r"(?:the target of (?:the attack|the charge|this)|this's target) must be the same "
        r"(?:unit that|as) [a-z@0-9' ]+",
        _same_target,
    ),
    (
        rf"{_ONLY} in the moment that self (?:sustains|suffers|takes) damage from an enemy unit"
        r" and must target the same unit[a-z ]*",
        _answers("after_damage"),
    ),
    (
        rf"{_ONLY} when an enemy unit engaged with"
        rf" self makes an attack against a friendly unit other than self",
        _answers("after_friend_attacked"),
    ),
    (rf"{_ONLY} when a friendly unit successfully dodges(?: an attack)?", _answers("after_dodge")),
    (rf"{_ONLY} when an enemy unit declares a (?P<manner>melee|ranged) attack against self", _strikes_first),
    (
        r"self may spend (?:(?P<single>an)|any number of) additional ap(?: to gain (?P<gains>.+)"
        r"| when paying for this)",
        _pays_for,
    ),
    (
        r"for each additional ap spent(?: in this way)?,? (?:this(?: attack)?|it|self) (?:gets|gains"
        r"|makes) (?P<gains>.+)",
        _pays_for,
    ),
    (
        r"self gains a bonus to (?P<life>attack|damage) equal to the lp self sacrifices(?: \(maximum "
        r"(?P<most>\d+)\))?",
        _pays_for,
    ),
    (
        r"each (?:new )?attack must be rolled separately(?: as a normal melee attack(?: \([a-z' ]+\))?)?",
        _separately,
    ),
    (r"each attack must target a different unit(?:, or it cannot be made)?", _different_targets),
    (
        r"x equals the (?:amount of )?lp (?P<who>that unit|self) sacrifices(?: for this)?(?:, up to "
        r"(?P<n>\d+) lp)?",
        _x_is_life,
    ),
    (
        r"each (?:of these )?states? causes? a separate resistance (?:check|roll) (?:vs"
        r"|against) effect (?P<n>\d+)",
        _each_resisted,
    ),
    (r"self cannot use this on self", _not_on_itself),
    (r"this does not count as (?:a )?movement(?: for the current turn)?", _is_no_move),
    (
        r"this has no effect on unit engaged in melee(?:, though it may put a unit in contact with another)?",
        _not_on_the_engaged,
    ),
    (
        r"this allows self to charge even if self has already moved(?: or charged)? this turn",
        lambda draft, _: draft.add("move_again"),
    ),
    # What follows only confirms how the rules play something that is already read.
    (r"the (?:bonus|effect) is kept even if the unit leaves? self's control zone", _has(everyone=True)),
    (r"special charges are also affected(?: by this)?", _rests_on("cost")),
    (r"charges are not affected(?: by this)?", _rests_on("reach")),
    (r"this move ignores (?:intervening )?obstacles", _rests_on("move")),
    (
        r"this may (?:even |be used to )?(?:move|relocate) (?:a )?unit (?:that (?:is )+)?engaged in "
        r"(?:combat|melee)(?:, or move a unit into contact with an enemy unit)?",
        _rests_on("move"),
    ),
    (r"self cannot engage in melee using this movement(?: action)?", _rests_on("escape")),
    (r"armor(?: value)? has no effect on this loss(?: of lp)?", _rests_on("lose_life")),
    (r"this does not prevent the loss of lp caused by sacrifices?", _rests_on("unharmed")),
    (r"(?:multiple )?consecutive attacks (?:could|may) each do \d+ damage", _rests_on("cap")),
    (r"if [a-z0-9@', ]+ (?:remain in play|(?:is|are) left) with 1 lp instead", _rests_on("spare")),
    (r"these additional attacks may cause more attacks(?: due to the this rules?)?", _rests_on("attack")),
    (r"this is resolved before the enemy unit's attack", _has(moment="defense")),
    (
        r"if this destroys its target, then the enemy unit's attack (?:isn't|is not) resolved",
        _has(moment="defense"),
    ),
    (
        r"this is made after the enemy unit rolls[a-z ]*",
        _so_if(lambda draft: draft.fields.get("reactive") and not draft.fields.get("moment")),
    ),
    (r"having [a-z]+ token on self (?:will )?grants? self additional abilities[a-z ]*:", _rests_on("token")),
]
