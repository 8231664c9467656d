"""The wordings of what happens. `deeds.py` says what each of them means."""

from gm_assistant.formats.battlescribe import deeds
from gm_assistant.formats.battlescribe import words as w
from gm_assistant.formats.battlescribe.deeds import STAT
from gm_assistant.formats.battlescribe.draft import need, require
from gm_assistant.formats.battlescribe.subjects import (
    FACT,
    GROUP,
    NEAR,
    OPTIONAL,
    REFS,
    SIGNED_STATES,
    STATE,
    Part,
)

_GETS = rf"(?:(?:also |each )?(?:{w.GAIN}|suffers?|becomes?|has|causes?|deals?|inflicts?|give) )?"
_STATS = rf"{STAT}(?:(?:,| and) {STAT}(?! [+-]\d))*"
_POWERS = {
    "critical mastery": "critical_mastery",
    "flight": "flight",
    "the flying ability": "flight",
    "intangible": "intangible",
}
_THESE_STATES = r"(?:the (?:next|following)|these)(?: status| states)?"
_STATES = rf"(?:{STATE})(?:,? (?:or )?(?:{STATE}))*"
_MISSING_LIFE = (
    rf"(?:the (?:difference|gap) between self's {w.FULL}(?: lp)? and (?:self's )?current lp"
    rf"|{w.LIFE} (?:that )?self (?:has lost|is missing)|self's missing lp)"
)
_LIFE_LEFT = (
    rf"(?:{w.LIFE} (?:that )?{w.TARGET}(?: of this)? has (?:left|remaining)|{w.TARGET}'s remaining lp)"
)
_DEALT = rf"the damage (?:(?:that )?{w.THIS} {w.CAUSE}|dealt|caused|inflicted)"
_THE_FALLEN = rf"the (?:{w.DESTROYED}|fallen|dead) unit"
_BEST = r"(?:keep(?:s|ing)?|takes?|taking|choo?ses?|choosing|uses?|using) the best"
_ANY_ROLL = rf"(?:{w.IF} it {w.USE}|on|for) (?:any|every) (?:action or {w.ROLL}|roll)"
_ATTACK_ROLL = r"(?:the (?:attack roll|roll (?:for|of) the attack))"
_FIRST_TARGET = r"the (?:same|original|first) target"
_ONE_MORE = rf"(?:another|(?:an?|1) {w.MORE}|a second|a(?= free))"
_RIGHT_AFTER = rf"{w.AFTER} the first(?: attack)?(?: resolves| is {w.RESOLVED})?"
_BUT_THE_TARGET = w.aside(r"(?:except|other than|besides) the (?:charge|original|first) target")

PREDICATES: list[Part] = [
    (
        rf"{_GETS}(?:an {w.MORE} )?(?:(?P<n>[+-]\d+) (?:to )?(?:self's |(?P<theirs>the target's ))?"
        rf"(?P<stats>{_STATS})"
        rf"|(?P<stat>{STAT}) (?P<after>[+-]\d+))(?: \(both attacks\))?",
        deeds.bonus,
    ),
    (rf"{_GETS}(?P<state>{STATE})#(?P<n>[1-9])", deeds.state),
    (
        rf"{_GETS}(?:(?:(?:a|1|any) positive state {w.CHOSEN}|any positive state)"
        rf"(?: \((?:each|they) {w.MAY} (?:be different|differ)\))? at lv (?P<n>[1-9])"
        rf"|lv (?P<level>[1-9]) (?:of|in) (?:1|any) of {_THESE_STATES}: (?P<listed>{_STATES}))",
        deeds.any_positive,
    ),
    (
        rf"{_GETS}(?P<power>{'|'.join(_POWERS)})",
        lambda draft, it: deeds.lasting(draft, "power", name=_POWERS[it["power"]]),
    ),
    (
        rf"{OPTIONAL}(?:(?:make|have) (?:it|(?:the|that) attack(?: or charge)?) )?{w.CAUSE} throw"
        r"(?P<at_will> at your discretion| if you wish)?",
        deeds.throw,
    ),
    (rf"{w.CAUSE} no damage|{w.NOT} {w.CAUSE} (?:any )?damage(?=$|,| and)", deeds.does("no_damage")),
    (
        rf"{w.UNFAILINGLY} (?:{w.CAUSE}|scores?) a critical|is {w.UNFAILINGLY} a critical",
        deeds.does("sure_critical"),
    ),
    (
        rf"(?:is (?:resolved|treated)|counts) as (?:(?:though|if) {w.ACTOR} (?:had )?rolled|a roll of) "
        r"(?:an? )?(?P<n>\d+)",
        deeds.counted("fixed_die"),
    ),
    (rf"{w.IGNORE} (?:all )?(?:{w.TARGETS_ARMOR}|armor)", deeds.does("ignore_armor")),
    (rf"{w.IGNORE} (?P<n>\d+) (?:points? )?(?:of )?(?:{w.TARGETS_ARMOR}|armor)", deeds.counted("pierce")),
    (rf"uses? (?:self's |its )?secondary (?P<stats>{_STATS})(?: value)?", deeds.secondary),
    (
        rf"(?:may )?(?:rolls?|throws?) (?:2|(?:an|1) {w.MORE}) die,? "
        rf"(?:{w.IF} they (?P<rolls>attack(?: or dodge)?|dodge){w.ANY_KIND},? )?"
        rf"\(?(?:and )?{_BEST}\)?(?P<any> {_ANY_ROLL})?",
        deeds.extra_die,
    ),
    (
        rf"{_GETS}(?:(?:an? (?P<stat>attack|damage) bonus|(?:a bonus to|{w.MORE}) (?P<to>attack|damage))"
        rf"(?: (?:on|for) this)? {w.EQUAL_TO}|\+x (?P<x>attack|damage),? where x "
        rf"(?:equals|is(?: {w.EQUAL_TO})?)) "
        rf"(?:(?P<armor>{w.TARGETS_ARMOR})|{_MISSING_LIFE})",
        deeds.in_proportion,
    ),
    (
        rf"(?:{w.RECOVER}|heals?) (?:lp {w.EQUAL_TO}|as many lp as) {_DEALT}",
        deeds.does("heal", when="damage", number=1, per="amount"),
    ),
    (
        rf"(?:{w.RECOVER}|is healed|heals?) (?P<n>1d10|\d+) "
        rf"lp(?: {w.PER} (?P<levels>\d+) levels of {_THE_FALLEN}"
        rf"|(?P<each_turn> each {w.DURING} (?:the|every) recovery phase))?",
        deeds.heals,
    ),
    (
        rf"(?:{w.SUFFER} damage|loses? lp) {w.EQUAL_TO} {_LIFE_LEFT}",
        deeds.does("lose_life", number=1, per="other_life"),
    ),
    (
        rf"(?:loses? (?P<n>\d+) lp|(?:each )?{w.SUFFER} (?P<taken>\d+) damage)"
        rf"(?P<instead> {w.INSTEAD_OF} (?:taking |suffering |the )?(?:{w.USUAL} )?damage(?: {w.AS_USUAL})?)?",
        deeds.loses_life,
    ),
    (rf"{w.RECOVER} all (?:of )?(?:self's |its )?ap", deeds.does("ap", number=1, per="max_ap")),
    (
        rf"{w.MAY} (?:{w.RECOVER}|{w.GAIN}) (?P<n>\d+) ap,? (?:once )?(?:per|a|each) turn,? {w.REACTIVELY}",
        deeds.ap_once_a_turn,
    ),
    (
        rf"{w.RECOVER} (?P<n>an|\d+) (?:{w.MORE} )?(?:ap|actions?)"
        rf"(?:(?P<phase> {w.DURING} the recovery phase)| {w.INSTEAD_OF} (?P<usual>\d+))?",
        deeds.recovers_ap,
    ),
    (r"loses? (?P<n>an|\d+) ap", deeds.counted("ap", -1)),
    (
        rf"(?:loses?|sheds?|(?:is|are) cured of) (?:any|all|every) {SIGNED_STATES}",
        deeds.cleanse,
    ),
    (rf"(?:loses?|forfeits?) (?:the (?:special )?abilit(?:y|ies) )?{REFS}", deeds.without),
    (
        rf"(?:{w.IS_NOT} affected by|{w.NOT} benefits? from) (?:the )?(?:rule )?{REFS}(?: rule| ability)?",
        deeds.without,
    ),
    (
        rf"{w.CANNOT} (?P<ways>(?:walk|run|charge|move)(?:,? (?:n?or )?(?:walk|run|charge))*)"
        rf"(?P<turn> {w.DURING} the turn (?:that )?(?:self {w.USE} this|this is {w.USED}))?"
        r"(?P<then> after (?:using )?this)?",
        deeds.cannot_move,
    ),
    (rf"{w.CANNOT} lose (?:any )?lp|loses no lp", deeds.does("keeps_life")),
    (
        rf"(?:{_GETS}immunity|(?:is|are|becomes?) immune) to (?:all |any )?damage|{w.CANNOT} be damaged",
        deeds.does("unharmed"),
    ),
    (rf"{w.CANNOT} (?:{w.RECOVER} (?:any )?lp|be healed)", deeds.does("bar", name="heal")),
    (
        rf"(?:may only(?: ever)? {w.SUFFER}|{w.NOT} {w.SUFFER} more than|{w.SUFFER} {w.AT_MOST}) "
        r"(?P<n>\d+) damage"
        rf"(?: {w.AT_MOST})? (?:from {w.SINGLE}|per) attack",
        deeds.counted("cap"),
    ),
    (rf"{w.CANNOT} (?:{w.DESTROY}|remove) (?P<fact>{FACT})", deeds.spare),
    (rf"(?:{w.NOT} {w.NEED}|{w.NEED} no|{w.IGNORE}) {w.SIGHT}", deeds.needs_no_sight),
    (f"{w.IS_NOT} {w.INTERCEPTED}", deeds.does("no_intercept")),
    (
        rf"{w.MAY} dodge(?: (?:any|every) attack)?(?:,? {w.FREELY})+",
        deeds.does("free", name="dodge"),
    ),
    (
        rf"{w.MAY} (?P<deed>attack|charge|dodge) for (?P<n>\d+) "
        rf"(?:(?:less|fewer) ap|ap less)(?: than {w.USUAL})?",
        deeds.cheaper,
    ),
    (
        rf"{w.MAY} {w.ALSO}(?:shoot|fire|{w.MAKE} ranged attacks) (?:even )?(?:while|when) {w.ENGAGED}",
        deeds.does("shoot_engaged"),
    ),
    (
        rf"{w.MAY} (?:{w.MAKE} melee attacks|(?:attack|strike) in melee) "
        rf"(?:(?:up to|at|from)(?: a {w.RANGE} of| up to)?"
        rf"|(?:on|against) (?:targets|{w.SOMEONE}) {w.WITHIN}) (?P<n>\d+) in(?: (?:of|from) self| away)?",
        deeds.counted("reach"),
    ),
    (
        rf"(?:their|its|self's) {w.USUAL} (?:attacks and charges|charges and attacks) {w.MAY} "
        rf"{w.ALSO}{w.HURT} "
        r"(?:the intangible|intangible (?:unit|targets))",
        lambda draft, _: draft.add("harm_intangible", needs=[need("basic")]),
    ),
    (
        rf"{w.MAY} be (?:{w.USED}|declared) (?:{w.AFTER}|once) "
        rf"(?:{_ATTACK_ROLL}(?: is (?:{w.RESOLVED}|known))?|the attacker (?:rolls|has rolled))",
        deeds.does("late_dodge"),
    ),
    (rf"(?:{w.MAY} charge|charges) (?:{w.AT_MOST}|as far as) (?P<n>\d+) in", deeds.distance),
    (
        rf"automatically {w.ESCAPE}|{w.ESCAPE} (?:automatically|without (?:a roll|rolling))",
        deeds.does("escape"),
    ),
    (
        rf"(?:{w.MAY} )?(?:moves? (?:{w.AT_MOST} )?|be (?:placed|put) {w.ANYWHERE} {w.WITHIN} )(?P<n>\d+) in"
        rf"(?: of (?:its|self's) (?:current )?position"
        rf"|(?P<away> {w.AWAY} from (?:self's target|{w.TARGET})))?",
        deeds.moves,
    ),
    (
        rf"{w.MAY} (?:move|{w.MAKE} a {w.MOVEMENT})(?: again)?,? {w.EVEN_IF} {w.HAS_MOVED}(?: this turn)?",
        deeds.does("regain_move"),
    ),
    (
        r"(?:(?:simultaneously )?(?:affects?|effects|hits|attacks|strikes)"
        rf"|{w.MAKE} (?:an?|(?P<n>\d+) consecutive) (?:single |new |free |ranged )?attacks? (?:against|on)) "
        + GROUP.replace(
            f"|{NEAR}", rf"|(?:{_BUT_THE_TARGET} )?with(?:in)? (?P<inches>\d+) in(?: (?:of|from) self)?"
        ),
        deeds.attack_on_many,
    ),
    (
        rf"(?:may )?{w.MAKE} (?P<up_to>{w.AT_MOST} )?(?P<n>\d+) "
        r"(?:consecutive |successive )?(?:ranged )?attacks"
        rf"(?P<whom> (?:against|to|on) (?:{_FIRST_TARGET}|{w.SINGLE} target(?: unit)?|the attacker))?",
        deeds.several_attacks,
    ),
    (
        rf"{OPTIONAL}{w.MAKE} {_ONE_MORE}(?: free)? attack(?: {w.FREELY})?"
        rf"(?: (?:against|on) (?P<whom>{_FIRST_TARGET}|it|1 enemy unit|another target))?"
        rf"(?: {w.WITHIN} (?P<n>\d+) in (?:of|from) {_FIRST_TARGET}| {_RIGHT_AFTER})?",
        deeds.another_attack,
    ),
    (
        rf"{w.MAKE} an? {w.USUAL} attack",
        lambda draft, _: require(draft.strikes and draft.frame.when == "always"),
    ),
    (rf"(?:{w.NOT} rolls? (?:any|a|the)|rolls no) die(?=$)", lambda draft, _: require(draft.strikes)),
    (
        rf"{_GETS}\+x (?P<stat>attack|damage)",
        lambda draft, it: draft.add("bonus", name=it["stat"], number=1, per="extra"),
    ),
]
