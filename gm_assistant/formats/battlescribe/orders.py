"""Orders, and other sentences whose subject is not at the front. `deeds.py` says what each means."""

from gm_assistant.formats.battlescribe import deeds
from gm_assistant.formats.battlescribe import words as w
from gm_assistant.formats.battlescribe.deeds import STAT
from gm_assistant.formats.battlescribe.subjects import (
    GROUP,
    OPTIONAL,
    OTHER,
    REFS,
    SIGNED_STATES,
    STATE,
    TOKEN,
    Part,
    group,
)

_A_GROUP = rf"(?:(?P<other>{OTHER})|{GROUP})"
_THAT_ENEMY = r"(?:that|the chosen) enemy(?: unit)?"
_STAYS_HIDDEN = (
    rf"(?:(?:stays|remains) hidden|{w.IS_NOT} revealed|{w.NOT} loses? (?:self's )?hidden stat(?:us|e))"
)
_FITS = rf"where self {w.MAY} (?:normally |legally )?(?:stand|be (?:moved|placed))(?: {w.AS_USUAL})?"
_SEEK_ROLL = rf"(?:the )?(?:seek {w.ROLL}|(?:success )?roll (?:of|for) the seek(?: {w.ROLL})?)"
_IN_THE_SEEK = r"(?:during|for) (?:the|this) seek(?: action)?(?: of this)?"
_UPKEPT = rf"(?:{w.THAT} are )?(?:being )?(?:upkept|maintained|sustained)"
_COST = r"(?:the (?:ap )?cost of (?:that|the) action|(?:its|that action's) (?:ap )?cost)"

ORDERS: list[Part] = [
    (r"(?:distance|ranged?)(?: attack)?:? ?\(?(?P<n>\d+)(?: in)?\)?", deeds.distance),
    (rf"cast (?P<state>{STATE})#(?P<n>[1-9]) on {GROUP}", deeds.on_group(deeds.state)),
    (rf"(?:heal|restore)s? (?P<n>\d+) lp (?:of|to|on) {GROUP}", deeds.on_group(deeds.counted("heal"))),
    (rf"(?:automatically )?(?:detect|reveal) {GROUP}", deeds.on_group(deeds.does("reveal"))),
    (rf"(?:choose|pick|select) {GROUP}", group),
    (
        rf"(?:remove|clear) (?:all|(?:{w.AT_MOST} )?(?P<n>\d+)) {SIGNED_STATES}"
        rf"(?: {w.CHOSEN})? (?:from|affecting|on) {_A_GROUP}",
        deeds.on_group(deeds.cleanse),
    ),
    (
        rf"{w.SHIFT} {GROUP} (?:(?:up to )?(?P<n>\d+) in in "
        rf"(?:(?:the|a) direction {w.CHOSEN}|any direction(?: {w.CHOSEN})?)"
        rf"|{w.ANYWHERE} in zone)",
        deeds.on_group(deeds.relocated),
    ),
    (
        rf"(?:{w.ACTOR} )?{OPTIONAL}(?:{w.SHIFT}|pulls?|drags?) {w.TARGET} in(?:to)? contact with "
        r"self(?:'s base)?",
        deeds.pulled,
    ),
    (rf"(?:remove self from|take self off|self leaves) {w.TABLE}", deeds.leaves),
    (
        rf"(?:{w.PUT}|return) self (?:back )?{w.ANYWHERE} on {w.TABLE}(?: {_FITS})?",
        deeds.does("move", name="table", on="self"),
    ),
    (
        rf"{w.PUT} (?P<n>an?|\d+) {TOKEN} on (?:self|this card)(?: \({w.AT_MOST} (?P<most>\d+)\))?",
        deeds.token,
    ),
    (rf"(?:{w.ACTOR} )?may (?:remove|{w.PAY}) (?P<n>an?|\d+) {TOKEN}(?: from self)? to", deeds.spends_token),
    (
        rf"(?:to )?(?:(?P<up>{w.RAISE})|{w.LOWER}) self's (?P<stat>{STAT})(?: value)? by (?P<n>\d+)",
        deeds.changed,
    ),
    (rf"to {w.RAISE} (?:its|the attack's) {w.RANGE} by (?P<n>\d+) in", deeds.counted("bonus", name="range")),
    (
        rf"self's (?P<stats>{STAT})(?: value)? "
        rf"(?:is (?:{w.LOWERED}|{w.RAISED}|set) to|(?:drops|changes) to|becomes) "
        r"(?:its|the|self's) secondary(?: value)?",
        deeds.secondary,
    ),
    (
        rf"(?:{w.ZONE} (?:is|becomes|measures|extends to)|self has a control zone of) (?P<n>\d+) in",
        deeds.counted("zone"),
    ),
    (
        rf"{w.TARGETS_ARMOR} (?:{w.IS} (?:ignored|bypassed)|{w.NOT} (?:counts?|apply))",
        deeds.does("ignore_armor"),
    ),
    (rf"{REFS}(?: attacks)? {w.IS_NOT} {w.INTERCEPTED}", deeds.for_abilities("no_intercept")),
    (rf"self {_STAYS_HIDDEN} (?:while|when|after|by) using {REFS}", deeds.for_abilities("stay_hidden")),
    (
        r"(?:any |all )?(?P<manner>melee |ranged )?attacks(?P<by> (?:of|by|from) "
        rf"(?:{w.FRIEND}|friendly unit))? "
        rf"(?:against|on|targeting) (?:{_THAT_ENEMY}|{GROUP}) (?:{w.GAIN}|suffer) (?P<n>[+-]\d+) "
        r"(?:to )?attack",
        deeds.exposed,
    ),
    (
        rf"(?:{w.FOE}|enemy unit) (?:{w.THAT} {w.TRY}|trying|attempting) to {w.ESCAPE} "
        rf"(?:while {w.NEXT_TO}|from self) "
        rf"(?:{w.GAIN}|{w.SUFFER}) -(?P<n>\d+) (?:to|on) (?:the|that|its|their) {w.ROLL}",
        deeds.counted("hold"),
    ),
    (
        rf"(?:any |all |every |each |an )?enemy unit (?:{w.THAT} {w.USE}|using) an? "
        r"(?P<source>magic|ki) ability "
        rf"(?:while )?in zone (?:{w.UNFAILINGLY} )?loses? (?P<n>\d+) lp",
        deeds.magic_hurts,
    ),
    (
        rf"(?:this {w.GIVE} )?(?:(?P<n>[+-]\d+) (?:to|on) {_SEEK_ROLL}|\+(?P<more>\d+) in to {w.ZONE}"
        rf"|{_IN_THE_SEEK},? {w.ZONE} (?:is {w.RAISED}|grows) by (?P<wider>\d+) in)",
        deeds.seek,
    ),
    (
        rf"(?:all |every |each )?unit within (?P<n>\d+) in of {w.TARGET} "
        rf"(?:{w.ALSO}{w.SUFFER} the attack|{w.IS} {w.ALSO}(?:hit|attacked))(?: too| as well)?",
        deeds.area,
    ),
    (
        rf"(?:all )?(?:magic and ki |ki and magic )?abilities {_UPKEPT} by {GROUP} "
        rf"(?:{w.IS} (?:cancell?ed|dispelled|ended)|end)",
        deeds.on_group(deeds.does("end_upkeeps")),
    ),
    (
        rf"(?:{w.THIS} )?{w.PREVENT} (?:{w.AT_MOST} )?(?P<n>\d+) damage (?:from|of) {w.SINGLE} attack "
        rf"(?:to|on|against) {GROUP}",
        deeds.soak,
    ),
    (rf"(?:{w.LOWER} {_COST}|{_COST} is {w.LOWERED}) by (?P<n>\d+) ap", deeds.cheaper),
]
