"""Sentences that add nothing: each confirms how the rules play something that is already read."""

from gm_assistant.formats.battlescribe import words as w
from gm_assistant.formats.battlescribe.draft import Draft, require
from gm_assistant.formats.battlescribe.subjects import Found, Part, Take


def _has(**fields: object) -> Take:
    return lambda draft, _: require(all(draft.fields.get(name) == value for name, value in fields.items()))


def _rests_on(do: str, *names: str) -> Take:
    return lambda draft, _: require(draft.rests_on(do, *names))


def _given_once(draft: Draft, found: Found) -> None:
    """An aura does end at the zone's edge."""
    require(draft.fields.get("everyone") and not any(it["aura"] for it in draft.clauses))


def _same_cap(draft: Draft, found: Found) -> None:
    require(any(it["do"] == "cap" and it["number"] == int(found["n"]) for it in draft.clauses))


def _same_spared(draft: Draft, found: Found) -> None:
    level = int(found["level"]) if found["level"] else None
    spared = [it["needs"] for it in draft.clauses if it["do"] == "spare"]
    require([level] in [[it.get("number") for it in needs] or [None] for needs in spared])


def _moves_the_engaged(draft: Draft, found: Found) -> None:
    require(draft.rests_on("move"))
    require(not any(it["what"] == "engaged" for it in draft.fields.get("needs", ())))


def _comes_after(draft: Draft, found: Found) -> None:
    require(draft.fields.get("reactive") and not draft.fields.get("moment"))


def _aims_at_one(draft: Draft, found: Found) -> None:
    """Only what takes everyone around may fall on the hidden."""
    require(draft.strikes or draft.rests_on("shoot_unseen"))
    require(not draft.fields.get("around"))


_GIFT = "(?:the|this|these) (?:bonus(?:es)?|effects?)"
_STAYS = f"(?:{w.IS} (?:kept|retained)|(?:stay|remain|last|persist)s?|{w.IS_NOT} lost)"
_LEAVES = "(?:leaves?|exits?|(?:moves?|steps?) out of)"
_THE_MOVE = f"(?:this|the) {w.MOVEMENT}"
_OBSTACLES = "(?:(?:any|all|intervening) )*obstacles"
_CARRIES = f"(?:{w.SHIFT}|{w.PUT})"
_IT_MAY = f"{w.THIS} (?:{w.MAY}|will) {w.ALSO}(?:be {w.USED} to )?"
_THE_ENGAGED = f"(?:{w.SOMEONE} (?:{w.THAT} {w.IS} )?{w.ENGAGED}|(?:an )?engaged unit)"
_INTO_CONTACT = f"{_CARRIES} {w.SOMEONE} in(?:to)? (?:contact|{w.MELEE})(?: with (?:another|{w.SOMEONE}))?"
_LOSS = "(?:(?:this|the|that) )?(?:loss(?: of lp)?|lp loss)"
_SACRIFICES = f"(?:{_LOSS} {w.FROM} )?(?:a )?sacrifices?"
_SEVERAL = "(?:(?:multiple|several|consecutive|separate|later) )+attacks"
_ANY_ATTACK = "(?:self|an attack|(?:any of )?self's attacks)"
_FELLS = f"(?:would )?(?:{w.LOWER}|brings?|drops?)"
_NO_LIFE = "(?:to (?:0|zero)|(?:to (?:having )?less than|below) 1) lp"
_LIVES_ON = f"(?:{w.IS} left|(?:remain|stay)s?(?: in play)?|survives?) (?:with|at|on) 1 lp"
_FOLLOW_UPS = f"(?:these|such|the|each) (?:{w.MORE}|free|new) attacks?"
_THEIRS = "(?:the (?:enemy(?: unit)?|attacker|target)|that unit)"
_THEIR_ATTACK = f"(?:{_THEIRS}'s|that|the incoming) attack"
_COMES = f"(?:{w.IS} {w.RESOLVED}|happens|resolves|strikes)"
_FAILS = f"(?:{w.IS_NOT} {w.RESOLVED}|{w.IS} (?:cancell?ed|lost)|{w.NOT} happens?)"
_ITS_ROLL = "(?:rolls|has rolled)(?: (?:for )?its(?: own)? attack| to attack)?"
_BELOW = "(?:(?:as )?(?:detailed|shown|listed) )?(?:below|(?:on|in) the following (?:chart|table|list))"

REMARKS: list[Part] = [
    (f"{_GIFT} {_STAYS} (?:{w.EVEN_IF}|{w.IF}) (?:the|a|that) unit {_LEAVES} {w.ZONE}", _given_once),
    (w.affects(w.THIS, "special charges"), _rests_on("cost", "charge")),
    (w.affects(w.THIS, "special attacks"), _rests_on("cost", "attack")),
    (
        f"{w.THIS} {w.NOT} (?:(?:be {w.USED} to )?targets?|be (?:{w.USED}|aimed) (?:on|at|against)) "
        "(?:an? )?hidden (?:enemy )?unit",
        _aims_at_one,
    ),
    (w.spares(w.THIS, "charges"), _rests_on("reach")),
    (f"{_THE_MOVE} {w.IGNORE} {_OBSTACLES}|{w.spares(_OBSTACLES, _THE_MOVE, w.PREVENT)}", _rests_on("move")),
    (f"{_IT_MAY}{w.SHIFT} {_THE_ENGAGED}(?:,? or {_INTO_CONTACT})?", _moves_the_engaged),
    (f"{_IT_MAY}{_INTO_CONTACT}", _rests_on("move")),
    (
        f"self {w.CANNOT} (?:engage(?: in)?|enter|end in) {w.MELEE} (?:using|with|during|after) {_THE_MOVE}",
        _rests_on("escape"),
    ),
    (
        w.spares("armor(?: value)?", _LOSS, f"{w.PREVENT}|{w.LOWER}") + f"|{_LOSS} {w.IGNORE} armor",
        _rests_on("lose_life"),
    ),
    (w.spares(w.THIS, _SACRIFICES, w.PREVENT), _rests_on("unharmed")),
    (rf"{_SEVERAL} (?:{w.MAY} )?each {w.CAUSE} (?:{w.AT_MOST} )?(?P<n>\d+) damage", _same_cap),
    (
        rf"{w.IF} {_ANY_ATTACK} {_FELLS} {w.FOE}(?: of lv (?P<level>\d+) or less)? {_NO_LIFE},? "
        f"(?:it|they|that unit) {_LIVES_ON}(?: instead)?",
        _same_spared,
    ),
    (
        f"{_FOLLOW_UPS} {w.MAY} {w.ALSO}(?:{w.CAUSE}|trigger|lead to) (?:{w.MORE} attacks|another)"
        f"(?: {w.FROM} (?:the )?this(?: rules?)?)?",
        _rests_on("attack"),
    ),
    (f"{w.THIS} {_COMES} (?:before {_THEIR_ATTACK}|first)", _has(moment="defense")),
    (
        f"{w.IF} {w.THIS} {w.DESTROY} (?:{w.TARGET}|{_THEIRS}),? (?:then )?{_THEIR_ATTACK} {_FAILS}",
        _has(moment="defense"),
    ),
    (f"{w.THIS} {_COMES} {w.AFTER} (?:{_THEIRS} {_ITS_ROLL}|{_THEIR_ATTACK})", _comes_after),
    (
        f"(?:having )?[a-z]+ token(?: on self)? (?:will )?{w.GIVE} (?:self )?(?:{w.MORE} |these |the )?"
        f"(?:abilities|bonuses|benefits)(?: {_BELOW})?:",
        _rests_on("token"),
    ),
]
