"""The classes of words that patterns are made of, in the one spelling of `wording.py`.

A class holds words of one meaning only. Yes and no are never in the same class, and no class has a
wildcard, so a sentence cannot be read as its opposite.
"""


def _either(*words: str) -> str:
    return f"(?:{'|'.join(words)})"


def _verb(*stems: str) -> str:
    return f"(?:{_either(*stems)}(?:e?s)?)"


def aside(words: str) -> str:
    """Words that may stand in brackets."""
    return rf"(?:\((?:{words})\)|(?:{words}))"


# Modals and negation
MAY = _either("may", "could", "(?:is|are) (?:able|allowed) to")
MUST = _either("must", "has to", "have to", "needs to")
CANNOT = _either("cannot", "may never", "(?:is|are) (?:unable|not able|not allowed) to")
NOT = _either(CANNOT, "(?:does|do|will) not", "never")
IS = _either("is", "are", "will be")
IS_NOT = _either("(?:is|are) (?:not|never)", "(?:cannot|will not|may never) be")
ALSO = "(?:(?:also|still|even) )?"

# Joining words
IF = _either("if", "when", "whenever", "(?:each|every|any) time")
AS = _either("when", "whenever", "as", "as soon as", "(?:in|at) the moment(?: that| when| in)?")
AFTER = _either("(?:immediately |right |just |straight )?after", "following")
EVEN_IF = "(?:even (?:if|though|when)|although)"
THAT = _either("that", "which", "who")
FROM = _either("from", "due to", "caused by", "because of", "through")
PER = _either("for every", "for each", "per")
EQUAL_TO = _either("equal to", "equivalent to", "matching")
INSTEAD_OF = _either("instead of", "in place of", "rather than")
START = _either("start", "beginning")

# Verbs
USE = _verb("use", "activate", "active", "execute", "play", "perform")
USED = _either("used", "activated", "executed", "played", "performed")
GAIN = _verb("gain", "get", "obtain", "receive")
GIVE = _verb("give", "grant", "add")
SUFFER = _verb("suffer", "take", "sustain", "receive")
CAUSE = _verb("cause", "deal", "inflict", "do")
MAKE = _either(_verb("make", "perform", "execute", "launch"), "carries out", "carry out")
DECLARE = _either(MAKE, _verb("declare", "announce"), "is (?:declaring|announcing|proclaiming|making)")
RECOVER = _verb("recover", "regain", "regenerate")
PAY = _verb("spend", "pay")
SACRIFICE = _either(_verb("sacrifice"), "gives? up")
DESTROY = _verb("destroy", "kill", "eliminate", "slay")
DESTROYED = _either("destroyed", "killed", "eliminated", "slain")
DIES = _either("dies", f"is {DESTROYED}")
HURT = _verb("damage", "harm", "hurt", "wound")
IGNORE = _verb("ignore", "bypass", "disregard")
PREVENT = _either(_verb("prevent", "stop", "block", "absorb", "negate"), "nullif(?:y|ies)")
PUT = _verb("put", "place")
SHIFT = _verb("move", "relocate", "shift", "teleport")
RAISE = _verb("increase", "raise", "improve", "extend")
LOWER = _verb("reduce", "lower", "decrease", "cut")
RAISED = _either("increased", "raised", "extended", "widened")
LOWERED = _either("reduced", "lowered", "decreased", "cut")
NEED = _verb("need", "require")
SEE = _either("see", "(?:draw|trace) (?:a )?line of sight to")
TRY = _either(_verb("attempt"), "try", "tries")
ESCAPE = f"(?:{_verb('escape')}(?: (?:from )?(?:melee|combat))?)"
RESOLVED = _either("resolved", "made", "rolled", "carried out")

# Nouns
THIS = _either("this", "it")
ACTOR = _either("self", "you")
FOE = "(?:an|any|1) enemy unit"
FRIEND = "(?:an?|any|1) friendly unit"
SOMEONE = "(?:(?:an?|any|another) )?(?:(?:enemy|friendly) )?unit"
TARGET = "(?:(?:the|its) (?:target|defender|victim)(?: unit)?)"
TARGETS_ARMOR = f"{TARGET}'s armor(?: value)?"
TABLE = "(?:the )?(?:table|board|battlefield)"
MELEE = _either("melee", "combat")
ROLL = _either("roll", "check", "test", "control")
MOVEMENT = "(?:move(?:ment)?(?: action)?)"
RANGE = _either("range", "distance", "reach")
SIGHT = "(?:(?:a )?(?:clear )?line of sight|sight)"
ZONE = "(?:self's control zone)"
LIFE = "(?:the )?(?:(?:amount|number) of )?lp"

# Qualifiers
NEAREST = _either("closest", "nearest")
MORE = _either("additional", "extra", "further", "more")
USUAL = _either("normal", "usual", "ordinary", "regular", "basic")
CHOSEN = _either("of your (?:choice|choosing)", "you (?:choose|like|wish)")
AS_USUAL = _either("normally", f"as {USUAL}", f"in (?:a|the) {USUAL} way")
AT_MOST = _either("up to", "at most", "no more than", "a maximum of", "maximum", "max")
SINGLE = _either("1", "any 1", "a single", "a specific")
AT_ALL = _either("at all", "for any reason", "by any means", "in any way")
FREELY = _either("for free", "as a free action", "at no cost", "without (?:spending|paying)(?: any)? ap")
ENGAGED = _either(f"engaged(?: in {MELEE})?", f"(?:locked )?in {MELEE}")
TOUCHING = _either("engaged", "in contact", f"in melee(?: {RANGE})?")
INTERCEPTED = "intercepted(?: (?:by|with) (?:the|a) shield(?: maneuver)?)?"
NEXT_TO = f"(?:{TOUCHING} (?:with|of) self(?:'s base)?)"
WITHIN = _either("within", "up to", "no farther than")
AWAY = "(?:(?:directly |straight )?away)"
ANYWHERE = _either("anywhere", "(?:at|to) (?:any other|another|any) (?:position|spot|place|point)")
DURING = _either("in", "on", "during")
UNFAILINGLY = _either("automatically", "always")
REACTIVELY = _either("as a reactive action", "as a reaction", "reactively")
FULL = _either("starting", "maximum", "full")
ANY_KIND = rf"(?: \({USUAL} (?:or|and) special(?: ones)?\))?"
HAS_MOVED = "self (?:has )?(?:already )?(?:moved?|walked|run)"

_AFFECT = _either(_verb("affect"), "appl(?:y|ies) to", "works? on")


def affects(cause: str, thing: str) -> str:
    """In either voice."""
    return _either(
        f"{cause} {ALSO}{_AFFECT} {thing}(?: too| as well)?",
        f"{thing} {IS} {ALSO}affected(?: by {cause})?(?: too| as well)?",
    )


def spares(cause: str, thing: str, verbs: str = _AFFECT) -> str:
    """The opposite of `affects`. `verbs` say more exactly what the cause fails to do."""
    return _either(
        f"{cause} (?:{NOT} (?:{_AFFECT}|{verbs})|has no effect on) {thing}",
        f"{thing} (?:{IS_NOT} affected|{IS} unaffected)(?: by {cause})?",
    )
