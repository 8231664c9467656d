"""The clauses and fields that each kind of predicate stands for."""

import re
from collections.abc import Callable

from gm_assistant.formats.battlescribe.draft import Draft, need, opposite, require
from gm_assistant.formats.battlescribe.subjects import (
    STATE,
    Found,
    aim_of,
    facts,
    group,
    number,
    takes_all,
    token_name,
)
from gm_assistant.rules.anima.vocabulary import POSITIVE

STAT = r"(?:attack|damage|defense|dodge|armor|resistance)"
Take = Callable[[Draft, Found], None]


def lasting(draft: Draft, do: str, **fields: object) -> None:
    """What holds for a time. On a critical, a change to the attack itself is part of that same attack."""
    frame = draft.frame
    of_this_hit = do in ("pierce", "ignore_armor") or (do, fields.get("name")) == ("bonus", "damage")
    if frame.when == "critical" and of_this_hit:
        draft.add(do, **fields | {"when": "always", "on": "self", "needs": [*frame.needs, need("critical")]})
    else:
        draft.add(do, **fields)


def does(do: str, **fields: object) -> Take:
    return lambda draft, found: lasting(draft, do, **fields)


def counted(do: str, sign: int = 1, **fields: object) -> Take:
    return lambda draft, found: lasting(draft, do, number=sign * number(found["n"]), **fields)


def bonus(draft: Draft, found: Found) -> None:
    value = int(found["n"] or found["after"])
    for stat in re.findall(STAT, found["stats"] or found["stat"]):
        of_attack = draft.frame.of_attacks or (draft.strikes and not draft.frame.on)
        if stat == "armor" and (of_attack or found["theirs"]):
            require(value < 0 and of_attack)
            lasting(draft, "pierce", number=-value)
        else:
            require(not found["theirs"] and (stat != "dodge" or draft.action in ("dodge", "counter")))
            lasting(draft, "bonus", name="defense" if stat == "dodge" else stat, number=value)


def changed(draft: Draft, found: Found) -> None:
    """A stat of the character's own, raised or lowered by so much."""
    require(draft.frame.on != "other" and found["stat"] != "dodge")
    lasting(draft, "bonus", name=found["stat"], number=int(found["n"]) * (1 if found["up"] else -1))


def inflicted(draft: Draft, do: str, **fields: object) -> None:
    """What an attack causes falls on its target, as does what has no subject in a passive about damage."""
    frame = draft.frame
    if frame.of_attacks or (frame.when in ("damage", "hit") and not frame.on):
        fields |= {"on": "other", "when": "damage" if frame.when == "always" else frame.when}
    draft.add(do, **fields)


def state(draft: Draft, found: Found) -> None:
    caused = found[0].startswith(("cause", "inflict"))
    if caused and draft.frame.on == "other" and draft.frame.when != "always":
        draft.frame.of_attacks = True
    if found[0].startswith("get") and not draft.frame.on:
        draft.frame.on = "self"
    inflicted(draft, "state", name=found["state"], number=int(found["n"]))


def any_positive(draft: Draft, found: Found) -> None:
    require(not found["listed"] or set(re.findall(STATE, found["listed"])) == set(POSITIVE))
    draft.add("state", name="", number=int(found["n"] or found["level"]))


def throw(draft: Draft, found: Found) -> None:
    frame = draft.frame
    require(frame.when in ("always", "critical", "hit", "damage"))
    when = "critical" if frame.when == "critical" else "damage"
    draft.add("throw", when=when, on="other", optional=bool(found["may"] or found["at_will"]))


def secondary(draft: Draft, found: Found) -> None:
    for stat in re.findall(STAT, found["stats"]):
        require(stat in draft.secondary)
        lasting(draft, "secondary", name=stat)


def recovers_ap(draft: Draft, found: Found) -> None:
    """In the Recovery Phase, or in place of the usual number, it is the card's recovery that changes."""
    if found["usual"] or found["phase"]:
        require(draft.passive and draft.frame.when == "always")
        draft.add(
            "bonus",
            name="recovery",
            number=number(found["n"]) - (number(found["usual"]) if found["usual"] else 0),
        )
    else:
        draft.add("ap", number=number(found["n"]))


def heals(draft: Draft, found: Found) -> None:
    if found["each_turn"]:
        # It goes on for as long as the ability does, for whoever is in the zone.
        require(draft.fields.get("everyone") and draft.fields.get("within") == "zone")
        draft.add("heal", number=number(found["n"]), when="turn_begins", on="self", aura=draft.fields["aim"])
    elif found["levels"]:
        draft.add("heal", number=number(found["n"]), per="amount", every=int(found["levels"]))
    else:
        draft.add("heal", number=number(found["n"]), per="die" if found["n"] == "1d10" else None)


def loses_life(draft: Draft, found: Found) -> None:
    draft.add("lose_life", number=int(found["n"] or found["taken"]))
    if found["instead"]:
        require(draft.strikes and draft.frame.when == "hit")
        draft.add("no_damage", when="always", on="self")


def cannot_move(draft: Draft, found: Found) -> None:
    for way in re.findall(r"walk|run|charge|move", found["ways"]):
        when = "use" if found["turn"] else "after" if found["then"] else draft.frame.when
        draft.add("bar", name=way, when=when, timed=bool(found["then"]))


def extra_die(draft: Draft, found: Found) -> None:
    if found["any"]:
        lasting(draft, "extra_dice", name="any", number=1)
        return
    of_attack = draft.frame.of_attacks or draft.frame.until == "attack" or draft.strikes
    require(found["rolls"] or of_attack or draft.action == "dodge")
    rolls = re.findall("attack|dodge", found["rolls"] or ("dodge" if draft.action == "dodge" else "attack"))
    for roll in rolls:
        lasting(draft, "extra_dice", name=roll, number=1)


def cheaper(draft: Draft, found: Found) -> None:
    named = found.groupdict().get("deed")
    require(named or draft.frame.of_attacks)
    for deed in [named] if named else ["attack", "charge"]:
        draft.add("cost", name=deed, number=-number(found["n"]))


def moves(draft: Draft, found: Found) -> None:
    draft.add("move", name="away" if found["away"] else "anywhere", number=int(found["n"]))


def attack_on_many(draft: Draft, found: Found) -> None:
    frame, aim = draft.frame, aim_of(found)
    require(takes_all(found) and aim in ("enemy", "anyone") and not (found["kind"] or found["before"]))
    require(found["inches"] or found["contact"])
    radius = int(found["inches"] or 0)
    if frame.when != "always":
        draft.add("attack", on="enemies_near" if aim == "enemy" else "all_near", reach=radius)
    elif draft.passive:
        require(frame.of_attacks and not radius)
        draft.add("sweep", name="enemies" if aim == "enemy" else "all")
    else:
        require(draft.action in ("attack", "ranged") and not frame.needs)
        draft.set(around=True, aim=aim, radius=radius, attacks=number(found["n"]))
        draft.set(**({"range": radius} if draft.action == "ranged" else {}))


def area(draft: Draft, found: Found) -> None:
    require(draft.frame.when == "hit" and draft.action in ("attack", "ranged") and not draft.frame.needs)
    draft.set(area=True, radius=int(found["n"]))


def several_attacks(draft: Draft, found: Found) -> None:
    frame = draft.frame
    returned = draft.action == "counter" and frame.when == "dodges"
    require(draft.strikes and not frame.needs and (frame.when == "always" or returned))
    draft.set(attacks=int(found["n"]), may_stop=bool(found["up_to"]))
    if found["whom"]:
        draft.set(further="same")
    else:
        draft.fields.setdefault("further", "any")


def another_attack(draft: Draft, found: Found) -> None:
    frame, whom = draft.frame, found["whom"] or ""
    if draft.passive or draft.fields.get("around"):
        require(frame.when != "always" or not draft.passive)
        chosen = "enemy" in whom or "another" in whom
        when = frame.when if draft.passive else "after"
        draft.add("attack", when=when, on="an_enemy" if chosen else "other", optional=bool(found["may"]))
        return
    require(draft.strikes and frame.when in ("hit", "after") and not frame.needs)
    further = "other" if "another" in whom else "same" if whom and "enemy" not in whom else "any"
    draft.set(attacks=2, further=further, while_hitting=frame.when == "hit", may_stop=bool(found["may"]))
    draft.set(**({"radius": int(found["n"])} if found["n"] else {}))


def token(draft: Draft, found: Found) -> None:
    name, limit = token_name(found), "game" if draft.frame.when == "game_begins" else None
    room = [opposite(need("tokens", name=name, number=int(found["most"])))] if found["most"] else []
    draft.add(
        "token",
        name=name,
        number=number(found["n"]),
        on="self",
        limit=limit,
        needs=[*draft.frame.needs, *room],
    )


def spends_token(draft: Draft, found: Found) -> None:
    draft.set(token=token_name(found), tokens=number(found["n"]))


def without(draft: Draft, found: Found) -> None:
    for name in map(draft.wording.named, re.findall(r"@\d+", found[0])):
        if draft.passive:
            require(draft.rests_on("attack"))
            next(it for it in draft.clauses if it["do"] == "attack")["name"] = name
        else:
            draft.add("lose", name=name, on="self")


def on_group(take: Take) -> Take:
    """For an order such as "heal a friendly unit", whose subject comes last."""

    def taken(draft: Draft, found: Found) -> None:
        if found.groupdict().get("other"):
            require(draft.frame.when != "always")
            draft.frame.on = "other"
        else:
            group(draft, found)
        take(draft, found)

    return taken


def cleanse(draft: Draft, found: Found) -> None:
    counted = found.groupdict().get("n")
    draft.add("cleanse", name=found["which"], number=int(counted) if counted else 0)


def relocated(draft: Draft, found: Found) -> None:
    draft.add("move", name="anywhere" if found["n"] else "zone", number=int(found["n"] or 0))


def pulled(draft: Draft, found: Found) -> None:
    draft.add("move", name="contact", on="other", optional=bool(found["may"]))


def distance(draft: Draft, found: Found) -> None:
    draft.set_plainly(range=int(found["n"]))


def for_abilities(do: str) -> Take:
    """A passive that names the abilities that it changes."""

    def take(draft: Draft, found: Found) -> None:
        require(draft.passive)
        for name in map(draft.wording.named, re.findall(r"@\d+", found[0])):
            draft.add(do, needs=[need("ability", name=name)])

    return take


def exposed(draft: Draft, found: Found) -> None:
    """Attacks on someone are the better or the worse for it."""
    if found["side"]:
        group(draft, found, any_one=True)
    else:
        require(draft.fields.get("aim") == "enemy")
        draft.frame.on = "other"
    manner = [need("manner", name=found["manner"].strip())] if found["manner"] else []
    by_friends = [need("enemy", "other")] if found["by"] else []
    draft.add("exposed", number=int(found["n"]), needs=[*manner, *by_friends])


def soak(draft: Draft, found: Found) -> None:
    draft.set(moment="defense")
    group(draft, found)
    draft.add("soak", number=int(found["n"]), until="attack")


def in_proportion(draft: Draft, found: Found) -> None:
    """A bonus that is as large as some other number."""
    per = "other_armor" if found["armor"] else "life_missing"
    lasting(draft, "bonus", name=found["stat"] or found["to"] or found["x"], number=1, per=per)


def leaves(draft: Draft, found: Found) -> None:
    require(draft.action == "effect")
    draft.add("off_table", on="self", until="game")


def needs_no_sight(draft: Draft, found: Found) -> None:
    """Only a shot is played without sight, so the words must be about shots alone."""
    frame = draft.frame
    of_shots = frame.of_attacks and need("manner", name="ranged") in frame.needs
    require(frame.when == "always" and (draft.action == "ranged" or of_shots))
    draft.add("shoot_unseen", name="in_the_open")


def spare(draft: Draft, found: Found) -> None:
    draft.add("spare", needs=facts(found["fact"]))


def seek(draft: Draft, found: Found) -> None:
    require(draft.fields.get("within") == "zone" and draft.rests_on("seek"))
    seek = next(it for it in draft.clauses if it["do"] == "seek")
    seek["number" if found["n"] else "reach"] = int(found["n"] or found["more"] or found["wider"])


def magic_hurts(draft: Draft, found: Found) -> None:
    draft.set(aim="enemy", everyone=True, within="zone")
    source = [need("source", name=found["source"])]
    draft.add("lose_life", number=int(found["n"]), when="uses_ability", aura="enemy", on="self", needs=source)


def ap_once_a_turn(draft: Draft, found: Found) -> None:
    draft.set(limit="turn")
    draft.add("ap", number=int(found["n"]))
