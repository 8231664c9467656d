"""An ability's heading and text as fields. Only a plain, unconditional sentence becomes a field."""

import re
from collections.abc import Callable, Iterator
from difflib import get_close_matches
from typing import Any, NamedTuple

from gm_assistant.formats.reading import excerpt
from gm_assistant.formats.tables.cells import choice_of, spellings
from gm_assistant.formats.tables.columns import plain
from gm_assistant.rules.anima.sheet import STATES
from gm_assistant.text.catalog import tr

Fields = dict[str, Any]

# "ooo — Name (Ki, Ranged Attack)": a circle for each action point, and + where more may be spent.
_HEADING = re.compile(r"(?:([oO0оО○●•]{1,12}|[1-9])(\+?) ?[—–-]+ )?(.+?)(?: ?\(([^()]*)\)?)?", re.DOTALL)
_SOURCES = {"ki": "ki", "magic": "magic", "special": "other", "subterfuge": "other"}
_ACTIONS = {
    "dodge": "dodge",
    "counterattack": "counter",
    "charge": "charge",
    "ranged": "ranged",
    "attack": "attack",
    "effect": "effect",
}
_STAT = r"(attack|damage|defense|dodge)"
_BONUS = rf"([+-]\d{{1,3}}) (?:to )?{_STAT}|{_STAT} ([+-]\d{{1,3}})"
_WHO = r"(?!(?:if|when|whenever|while|for|after|before|until|once|at|during|each time)\b)[\w'’ -]{1,90}?"
_STATE = r"(?:lv ?(\d) (\w+)|(\w+) lv ?(\d))"
_ON_DAMAGE = r"if [\w'’ -]{1,40} (?:causes?|deals?|does) (?:any )?damage,? [\w'’ ]{0,30}?(?:suffers|causes?) "
_HEDGES = re.compile(r"\b(?:may|can|cannot|if|or|unless|only|instead|except)\b")


class Parsed(NamedTuple):
    fields: Fields
    doubts: list[str]


def state_named(word: str) -> str | None:
    """Catalogues are typed by hand, so a near spelling counts."""
    near = get_close_matches(plain(word), spellings(STATES), n=1, cutoff=0.8)
    return spellings(STATES)[near[0]] if near else None


def has_cost(heading: str) -> bool:
    found = _HEADING.fullmatch(heading)
    return bool(found and found[1])


def parse(heading: str, text: str) -> Parsed:
    found = _HEADING.fullmatch(heading)
    assert found, "any text that is not empty is a heading"
    circles, more, name, tags = found[1], found[2], found[3], plain(found[4] or "").split()
    sources = [_SOURCES[tag] for tag in tags if tag in _SOURCES]
    actions = [action for tag, action in _ACTIONS.items() if tag in tags]
    fields: Fields = {
        "name": name if sources or actions or not found[4] else f"{name} ({found[4]})",
        "source": next(iter(sources), "other"),
        "action": next(iter(actions), "effect"),
        "text": text,
    }
    if not circles:
        return Parsed(fields, [tr("importing.no_cost")])
    fields["cost"] = int(circles) if circles in "123456789" else len(circles)
    doubts = [tr("importing.open_cost", cost=fields["cost"])] if more else []
    if not actions:
        doubts.append(tr("importing.no_action"))
    said = {"ki", "magic", "special", "attack", *[tag for tag in _ACTIONS if tag in tags][:1]}
    unsaid = [circles + more] * bool(more) + [tag.capitalize() for tag in tags if tag not in said]
    if unsaid and fields["name"] == name:
        fields["text"] = f"({', '.join(unsaid)}) {text}".strip()
    unread = [sentence for sentence in _sentences(text) if not _read(sentence.lower(), fields)]
    left = [f"({it})" for it in unsaid if it != "Subterfuge"] + [f"{it}." for it in unread]
    if "state" not in fields and "direct_damage" not in fields and "difficulty" in fields:
        left.append(f"Effect {fields['difficulty']}.")
    fields |= {"unapplied": "\n".join(left)} if left else {"applied": True}
    if fields["action"] in ("attack", "ranged") and any(_ALL_AROUND.fullmatch(it[:400]) for it in unread):
        # The rules' area attack is the nearest thing, though it must hit one main target first.
        fields["area"] = True
        doubts.append(tr("importing.taken_for_area"))
    if unread:
        doubts.append(tr("importing.left_as_text", text=excerpt(". ".join(unread), 90)))
    if "state" not in fields and "direct_damage" not in fields:
        fields.pop("difficulty", None)
    return Parsed(fields, doubts)


def _sentences(text: str) -> Iterator[str]:
    text = re.sub(r"\b(?:lvl?|level)\.? ?(?=\d)", "Lv ", text.replace("−", "-"), flags=re.IGNORECASE)
    text = re.sub(r"\b(in|inch)\.(?=\))", r"\1", text, flags=re.IGNORECASE)
    text = re.sub(r",? (?=Effect:? \d|Upkeep:|Limit:)", ". ", text)
    for piece in re.split(r"[.\n]", text):
        sentence = " ".join(piece.split())
        # "Distance (16 inches), +5 Attack" is two statements; "If it hits, +5 Damage" is one.
        if re.match(rf"distance|ranged|{_BONUS}", sentence, re.IGNORECASE):
            yield from filter(None, re.split(r", | ?/ ?(?=[+-])|(?<=\)) (?=[+-])", sentence))
        elif sentence:
            yield sentence


def _read(sentence: str, fields: Fields) -> bool:
    """Whether the fields now say all that the sentence does."""
    for pattern, actions, take in _PLAIN:
        if (not actions or fields["action"] in actions) and (found := re.fullmatch(pattern, sentence[:400])):
            taken = take(found)
            if taken and taken.keys().isdisjoint(fields):
                fields.update(taken)
                return True
    return False


def _bonuses(found: re.Match[str]) -> Fields:
    pairs = [(a or b, int(c or d)) for c, a, b, d in re.findall(_BONUS, found[0])]
    return {"defense" if stat == "dodge" else stat: number for stat, number in pairs}


def _state(found: re.Match[str]) -> Fields:
    level, state = int(found[1] or found[4]), state_named(found[2] or found[3])
    return {"state": state, "level": level} if state and level else {}


def _unhedged(take: Callable[[re.Match[str]], Fields]) -> Callable[[re.Match[str]], Fields]:
    return lambda found: {} if _HEDGES.search(found[0].replace("enemy or friendly", "")) else take(found)


def _number(field: str) -> Callable[[re.Match[str]], Fields]:
    return lambda found: {field: int(found[1])}


_STRIKES = ("attack", "ranged", "charge", "counter")
_EFFECT = ("effect",)
_ALL_AROUND = re.compile(
    r"(?!if )[\w'’ ]*\b(?:affects|effects|hits|attacks|attack against) (?:all|every|each) [\w'’ -]+",
    re.IGNORECASE,
)
_PLAIN: list[tuple[str, tuple[str, ...], Callable[[re.Match[str]], Fields]]] = [
    (r"(?:distance|ranged?)(?: attack)?:? ?\(?(\d{1,3}) ?(?:inch(?:es)?|in|\")?\)?", (), _number("range")),
    (r"distance \(\d+ cm ?/ ?(\d{1,3}) ?\w*\)", (), _number("range")),
    (rf"(?:{_BONUS})(?: (?:and )?(?:{_BONUS}))*", (), _bonuses),
    (r"effect:? (\d{1,3})(?: \(enemies only\))?", (), _number("difficulty")),
    (r"upkeep:? ([o0]{1,9})", (), lambda found: {"upkeep": len(found[1])}),
    (r"upkeep:? ([1-9])", (), _number("upkeep")),
    (
        r"limit:? (?:once|1) per (turn|game)",
        (),
        lambda found: {"limit": choice_of(("turn", "game"), found[1])},
    ),
    (
        r"(?:this attack |wh\w+ (?:rolling for|making) this attack,? (?:\w+ )?)?"
        r"(?:rolls?|throw) (?:two|2) dice and keeps? the (?:highest|best)(?: result| roll)?",
        (),
        lambda _: {"extra_dice": 1},
    ),
    (
        r"(?:when|if) this attack hits[\w ]*, (?:then )?all \w+ within [\w\" ]+ suffer the attack",
        _STRIKES,
        lambda _: {"area": True},
    ),
    (_ON_DAMAGE + _STATE, _STRIKES, _state),
    (rf"{_WHO} (?:gains?|gets?|suffers?|obtains?|becomes) {_STATE}", _EFFECT, _unhedged(_state)),
    (rf"cast {_STATE} on [\w'’ ]+", _EFFECT, _unhedged(_state)),
    (
        rf"{_WHO} (?:gains?|gets?|obtains?) (?:{_BONUS})(?:(?:,| and) (?:{_BONUS}))*"
        r"(?: until the end of the turn| this turn)",
        _EFFECT,
        _unhedged(_bonuses),
    ),
    (
        rf"(?:heals?|{_WHO} (?:recovers?|is healed)) (\d{{1,3}}) (?:life points|lp)(?: of [\w'’ ]+)?",
        _EFFECT,
        _unhedged(_number("heal")),
    ),
    (
        r"an? [\w ]*enemy [\w'’ ]*loses (\d{1,3}) (?:life points|lp)",
        _EFFECT,
        _unhedged(_number("direct_damage")),
    ),
]
