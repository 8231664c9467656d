"""The wordings of what happens. `deeds.py` says what each of them means."""

from gm_assistant.formats.battlescribe import deeds
from gm_assistant.formats.battlescribe.deeds import STAT
from gm_assistant.formats.battlescribe.draft import need, require
from gm_assistant.formats.battlescribe.subjects import (
    FACT,
    GROUP,
    NEAR,
    OTHER,
    STATE,
    TOKEN,
    Part,
    group,
)

_GETS = r"(?:(?:also |each )?(?:gains?|gets?|obtains?|receives?|suffers?|becomes?|has|causes?|deals?|give) )?"
_STATS = rf"{STAT}(?:(?:,| and) {STAT}(?! [+-]\d))*"
_MAY = r"(?P<may>may |is able to )?"
_POWERS = {
    "critical mastery": "critical_mastery",
    "flight": "flight",
    "the flying ability": "flight",
    "intangible": "intangible",
}
_REFS = r"@\d+(?:(?:,| and| or) @\d+)*"
_A_GROUP = rf"(?:(?P<other>{OTHER})|{GROUP})"
# Orders, and other sentences whose subject is not at the front.
ORDERS: list[Part] = [
    (r"(?:distance|ranged?)(?: attack)?:? ?\(?(?P<n>\d+)(?: in)?\)?", deeds.distance),
    (rf"cast (?P<state>{STATE})#(?P<n>[1-9]) on {GROUP}", deeds.on_group(deeds.state)),
    (rf"heals? (?P<n>\d+) lp of {GROUP}", deeds.on_group(deeds.counted("heal"))),
    (rf"(?:automatically )?(?:detect|reveal) {GROUP}", deeds.on_group(deeds.does("reveal"))),
    (rf"choose {GROUP}", group),
    (
        r"remove (?:all|(?:up to )?(?P<n>\d+)) (?P<which>negative|positive) states?(?: token)?"
        r"(?: of your choice)?"
        rf" (?:from|affecting) {_A_GROUP}",
        deeds.on_group(deeds.cleanse),
    ),
    (
        rf"(?:move|relocate) {GROUP} (?:(?P<n>\d+) in in (?:the|any) direction(?: of your choice)?"
        r"|to any other (?:position|spot) in zone)",
        deeds.on_group(deeds.relocated),
    ),
    (
        rf"(?:you )?{_MAY}move the target into contact with self(?:'s base)?"
        rf"(?:, moving them in a straight line)?",
        deeds.pulled,
    ),
    (r"remove self from the (?:table|board)", deeds.leaves),
    (
        r"place self anywhere on the (?:table|board)(?: where self [a-z ]+)?",
        deeds.does("move", name="table", on="self"),
    ),
    (
        rf"(?:put|place) (?P<n>an?|\d+) {TOKEN} on (?:self|this card)(?: \(maximum (?P<most>\d+)\))?",
        deeds.token,
    ),
    (rf"(?:you )?may (?:remove|spend) (?P<n>an?|\d+) {TOKEN}(?: from self)? to", deeds.spends_token),
    (
        rf"(?:to )?increase (?:self's (?P<stat>{STAT}) value) by (?P<after>\d+)(?P<n>)(?P<stats>)"
        rf"(?P<theirs>)",
        deeds.bonus,
    ),
    (r"to increase its distance by (?P<n>\d+) in", deeds.counted("bonus", name="range")),
    (rf"self's (?P<stats>{STAT}) value is reduced to its secondary value", deeds.secondary),
    (r"self's control zone is (?P<n>\d+) in", deeds.counted("zone")),
    (r"the (?:defender|target)'s armor is ignored", deeds.does("ignore_armor")),
    (
        rf"{_REFS} attacks cannot be intercepted(?: by the shield maneuver)?",
        deeds.for_abilities("no_intercept"),
    ),
    (rf"self does not lose self's hidden status while using {_REFS}", deeds.for_abilities("stay_hidden")),
    (
        r"(?:any|all) (?P<manner>melee |ranged )?attacks(?P<by> of any friendly unit)? against "
        rf"(?:that enemy|{GROUP}) (?:gain|get|suffer) (?P<n>[+-]\d+) attack",
        deeds.exposed,
    ),
    (
        r"enemy unit that attempt to escape while engaged with self get -(?P<n>\d+) to the roll",
        deeds.counted("hold"),
    ),
    (
        r"(?:any |all )?enemy unit that use an? (?P<source>magic|ki) ability in zone "
        r"(?:automatically )?lose (?P<n>\d+) lp",
        deeds.magic_hurts,
    ),
    (
        r"(?:this gives )?(?:(?P<n>[+-]\d+) to the (?:success roll of the seek(?: control)?|seek roll)"
        r"|\+(?P<more>\d+) in to self's control zone"
        r"|during the seek action of this, self's control zone is increased by (?P<wider>\d+) in)",
        deeds.seek,
    ),
    (r"(?:all )?unit within (?P<n>\d+) in of the target(?: unit)? (?:also )?suffer the attack", deeds.area),
    (
        r"(?:magic and ki|ki and magic) abilities that are being upkept by " + GROUP + " are cancell?ed",
        deeds.on_group(deeds.does("end_upkeeps")),
    ),
    (rf"this (?:nullifies|prevents) up to (?P<n>\d+) damage from a single attack to {GROUP}", deeds.soak),
    (r"reduce the cost of that action by (?P<by>\d+) ap(?P<n>)(?P<deed>)", deeds.cheaper),
]

PREDICATES: list[Part] = [
    (
        rf"{_GETS}(?:an additional )?(?:(?P<n>[+-]\d+) (?:to )?(?:self's |(?P<theirs>the target's ))?"
        rf"(?P<stats>{_STATS})"
        rf"|(?P<stat>{STAT}) (?P<after>[+-]\d+))(?: \(both attacks\))?",
        deeds.bonus,
    ),
    (rf"{_GETS}(?P<state>{STATE})#(?P<n>[1-9])", deeds.state),
    (
        rf"{_GETS}(?:a positive state of your choice(?: \(each may be different\))? at lv (?P<n>[1-9])"
        r"|lv (?P<level>[1-9]) of 1 of the \w+ (?:status|states): (?P<listed>[a-z, ]+))",
        deeds.any_positive,
    ),
    (
        rf"{_GETS}(?P<power>{'|'.join(_POWERS)})",
        lambda draft, it: deeds.lasting(draft, "power", name=_POWERS[it["power"]]),
    ),
    (rf"{_MAY}(?:make the attack or charge )?causes? throw(?: at your discretion)?", deeds.throw),
    (r"(?:causes|deals) no damage", deeds.does("no_damage")),
    (r"automatically causes a critical", deeds.does("sure_critical")),
    (r"is resolved as though self rolled an? (?P<n>\d+)", deeds.counted("fixed_die")),
    (r"ignores? the (?:target|defender)'s armor", deeds.does("ignore_armor")),
    (r"ignores? (?P<n>\d+) points? of the (?:target|defender)'s armor", deeds.counted("pierce")),
    (rf"uses? (?:self's |its )?secondary (?P<stats>{_STATS})(?: value)?", deeds.secondary),
    (
        r"(?:may )?(?:rolls?|throws?) (?:2|an additional) die,? (?:each time they (?P<rolls>attack"
        r"(?: or dodge)?)"
        r"(?: \(normal or special\))? )?\(?(?:and )?(?:keeps?|keeping|takes?|choo?se) the best\)?"
        r"(?P<any> (?:when it uses|on) any (?:action or control|roll))?",
        deeds.extra_die,
    ),
    (
        rf"{_GETS}a damage bonus(?: on this)? equal to the target's armor",
        deeds.does("bonus", name="damage", number=1, per="other_armor"),
    ),
    (
        rf"{_GETS}\+x damage, where x is equal to the difference between self's maximum lp and current lp",
        deeds.does("bonus", name="damage", number=1, per="life_missing"),
    ),
    (
        r"recovers lp equal to the damage (?:this|it) (?:inflicts|deals|causes)",
        deeds.does("heal", when="damage", number=1, per="amount"),
    ),
    (
        r"(?:recovers?|regenerates?|is healed|heals?) (?P<n>1d10|\d+) lp(?: for every "
        r"(?P<levels>\d+) levels of the destroyed unit"
        r"|(?P<each_turn> each during the recovery phase))?",
        deeds.heals,
    ),
    (
        r"takes damage equal to the (?:amount of )?lp the target(?: of this)? has left",
        deeds.does("lose_life", number=1, per="other_life"),
    ),
    (
        r"(?:loses? (?P<n>\d+) lp|(?:each )?(?:takes?|suffers?) (?P<taken>\d+) damage)"
        r"(?P<instead> instead of taking damage(?: as normal)?)?",
        deeds.loses_life,
    ),
    (r"recovers all self's ap", deeds.does("ap", number=1, per="max_ap")),
    (
        r"(?:recovers?|regenerates?) (?P<n>an|\d+) (?:additional |extra )?(?:ap|actions?)"
        r"(?:(?P<phase> in the recovery phase)| instead of (?P<usual>\d+))?",
        deeds.recovers_ap,
    ),
    (r"loses? (?P<n>an|\d+) ap", deeds.counted("ap", -1)),
    (r"loses? (?:any|all) (?P<which>negative|positive) states?(?: token)?", deeds.cleanse),
    (rf"loses the (?:special )?abilit(?:y|ies) {_REFS}", deeds.without),
    (
        rf"(?:is not affected (?:by|but)|does not benefit from) (?:the )?(?:rule )?{_REFS}(?: rule"
        rf"| ability)?",
        deeds.without,
    ),
    (
        r"cannot (?P<ways>(?:walk|run|charge|move)(?:,? (?:or )?(?:walk|run|charge))*)(?: at all)?"
        r"(?P<turn> in the turn self uses this)?(?P<then> after using this)?",
        deeds.cannot_move,
    ),
    (r"cannot lose lp", deeds.does("keeps_life")),
    (rf"{_GETS}immunity to all damage", deeds.does("unharmed")),
    (r"cannot (?:recover lp|be healed)(?: for any reason)?", deeds.does("bar", name="heal")),
    (r"may only(?: ever)? take (?P<n>\d+) damage(?: maximum)? from 1 attack", deeds.counted("cap")),
    (rf"cannot (?:destroy|remove) (?P<fact>{FACT})", deeds.spare),
    (r"cannot be intercepted(?: by the shield maneuver(?: to [a-z ]+)?)?", deeds.does("no_intercept")),
    (
        r"may dodge(?: any attack)? (?:for free|as a free action(?: without spending ap)?)",
        deeds.does("free", name="dodge"),
    ),
    (r"may (?P<deed>attack|charge|dodge) for (?P<n>\d+) less ap(?: than normal)?(?P<by>)", deeds.cheaper),
    (r"may make ranged attacks while engaged(?: in combat)?", deeds.does("shoot_engaged")),
    (
        r"may make melee attacks (?:up to a distance of|on targets within) (?P<n>\d+) in"
        r"(?: of self| even if self is not in contact with the enemy)?",
        deeds.counted("reach"),
    ),
    (
        r"their basic attacks and charges may damage intangible unit",
        lambda draft, _: draft.add("harm_intangible", needs=[need("basic")]),
    ),
    (r"may be used after the (?:roll for the attack|attack roll) is made", deeds.does("late_dodge")),
    (r"may charge up to (?P<n>\d+) in", deeds.distance),
    (r"automatically escapes(?: melee| combat)?", deeds.does("escape")),
    (
        r"(?:may )?(?:moves? (?:up to )?|be placed anywhere within )(?P<n>\d+) in"
        r"(?: in a straight line| of its current position|(?P<away> directly away from self's target))?"
        r"(?: \(this (?:cannot cause collisions|is not considered a movement)\))?"
        r"(?:,? even if self has already moved? this turn)?",
        deeds.moves,
    ),
    (r"may (?:move|make a movement) even if self has already moved this turn", deeds.does("regain_move")),
    (
        r"(?:(?:simultaneously )?(?:affects?|effects|hits|attacks)"
        r"|makes? (?:an?|(?P<n>\d+) consecutive) (?:single |new |free |ranged )?attacks? (?:against|on)) "
        + GROUP.replace(
            f"|{NEAR}",
            r"|(?:\(except the charge target\) )?with(?:in)? (?P<inches>\d+) in(?: (?:of|from) self)?",
        ),
        deeds.attack_on_many,
    ),
    (
        r"(?:may )?(?:makes?|executes) (?P<up_to>up to )?(?P<n>\d+) (?:consecutive )?(?:ranged )?attacks"
        r"(?P<whom> (?:against|to|on) (?:the same target|a single target(?: unit)?|the attacker))?",
        deeds.several_attacks,
    ),
    (
        rf"{_MAY}(?:makes?|performs) (?:another|an additional|a second|a(?= free))(?: free)? attack"
        rf"(?: for free)?"
        r"(?: (?:against|on) (?P<whom>the (?:same|original) target|it|1 enemy unit|another target))?"
        r"(?: within (?P<n>\d+) in of the original target| immediately after the first attack resolves)?",
        deeds.another_attack,
    ),
    (
        r"(?:carries out|makes) a normal attack|does not roll any die(?=$)",
        lambda draft, _: require(draft.strikes),
    ),
    (
        r"may recover (?P<n>\d+) ap (?:once )?per turn as a reactive action",
        deeds.ap_once_a_turn,
    ),
    (
        rf"{_GETS}\+x (?P<stat>attack|damage)",
        lambda draft, it: draft.add("bonus", name=it["stat"], number=1, per="extra"),
    ),
]
