"""A card's text as sentences in one spelling, so that a few patterns can read many ways of writing."""

import re
from collections.abc import Iterator, Sequence
from difflib import get_close_matches

from gm_assistant.formats.tables.cells import spellings
from gm_assistant.formats.tables.columns import plain
from gm_assistant.rules.anima.vocabulary import STATES

LONGEST = 400  # characters of a sentence that is read

# A word of a name that is also a word of the game never stands for the character.
_GAME_WORDS = (
    *("the", "of", "dark", "light", "gear", "attack", "damage", "defense", "armor", "charge", "throw"),
    *("shield", "magic", "ki", "life", "control", "zone"),
)
_DIGITS = {"one": "1", "two": "2", "three": "3", "four": "4", "five": "5", "six": "6"}
_SPELLINGS = [
    (r"[“”\"](?=\w)|(?<=[a-z])[“”\"]", ""),
    (r"(?<=\d) ?(?:inch(?:es)?\b|in\b(?=\)|$)|\")", " in"),
    (r"\d+ ?cm ?/ ?(\d+) ?\w*", r"\1 in"),
    (r"\b(?:units|characters?|models?)\b", "unit"),
    (r"\benemies\b(?! only)", "enemy unit"),
    (r"\b(?:friends?|ally|allies)\b", "friendly unit"),
    (
        r"\b(an|any|every|each|1|closest|nearest|unengaged|hidden) enemy\b(?! (?:\w+ )?unit| or| of|\))",
        r"\1 enemy unit",
    ),
    (r"\b(?:life points?|lps?)\b", "lp"),
    (r"\b(?:damage points|points of damage)\b", "damage"),
    (r"\bactions? points?\b", "ap"),
    (r"\b(?:counters?|tokens?|toke)\b", "token"),
    (r"\bdice\b", "die"),
    (r"\bdefence\b", "defense"),
    (r"\bskill\b", "ability"),
    (r"\b(?:can ?not|can't|may not)\b", "cannot"),
    (r"\bcan\b", "may"),
    (r"\b(does|do|is|are|has)n't\b", r"\1 not"),
    (r"\bwon't\b", "will not"),
    (r"\b(is|the|a|an|of|to) \1\b", r"\1"),  # typed twice
    (r"\baffected but\b", "affected by"),
    (r"\b(?:retires?|discards?|removes)\b", "remove"),
    (r"\b(?:hand-to-hand(?: combat)?|close combat)", "melee"),
    (r"\b(?:base-to-base|base) contact\b", "contact"),
    (r"\b(?:he|she|him|himself|herself|itself)\b", "self"),
    (r"\bhis\b|\bher(?= (?!in\b|to\b|and\b|with\b)\w)|\bself's\b|\bself'", "self's"),
    (r"\bher\b", "self"),
    (r"\b(?:within|inside|in) (?:self's|self) control zone\b", "in zone"),
    (
        r"\b(?:until (?:the )?end of|(?:for|during) the rest of) (?:the )?turn\b|\bduring this turn\b",
        "this turn",
    ),
    (r"\b(?:for|during) the rest of the game\b", "this game"),
    (r"\b(?:this (?:ranged |melee )?attack|this (?:ability|charge|dodge))\b", "this"),
    (r"\b(?:value|attribute)s?\b", "value"),
    (r"\b(?:highest|higher|best)(?: result| roll| value)?\b", "best"),
    (r"\b(?:or fewer|or lower|or below)\b", "or less"),
    (r"\b(\d+) or less lp\b", r"\1 lp or less"),
    (r"\bcritical hit\b", "critical"),
]


def state_named(word: str) -> str | None:
    """Catalogues are typed by hand, so a near spelling counts."""
    near = get_close_matches(plain(word), spellings(STATES), n=1, cutoff=0.8)
    return spellings(STATES)[near[0]] if near else None


def sentences(text: str) -> Iterator[str]:
    text = re.sub(r"\b(?:lvl?|level)\.? ?(?=\d)", "Lv ", text.replace("−", "-"), flags=re.IGNORECASE)
    text = re.sub(r"\b(in|inch)\.(?=\))|\b(vs)\.", r"\1\2", text, flags=re.IGNORECASE)
    text = re.sub(r"(?<!against)(?<!vs)(?<!and),? (?=Effect:? \d|Upkeep:|Limit:|Difficulty:)", ". ", text)
    for piece in re.split(r"[.;\n]", text):
        if sentence := " ".join(piece.split()):
            yield sentence


class Wording:
    """In the one spelling the character is `self`, and the ability that is being read is `this`."""

    def __init__(self, character: str, own: str, others: Sequence[str]) -> None:
        words = [word for word in re.findall(r"\w{3,}", character) if word.lower() not in _GAME_WORDS]
        name = "|".join(map(re.escape, words)) or "(?!)"
        # With no name to go by, whoever a sentence begins with is taken for the character.
        whole = re.escape(character) or r"^(?:the )?(?!(?:target|\w*one)\b)\w+(?= (?:gains|gets|becomes)\b)"
        whole += f"|the (?:{name})"
        self._character = re.compile(rf"\b(?:(?i:{whole})|(?:The )?(?:{name})(?:,? (?:of )?(?:{name}))*)\b")
        self._own = own
        self._others = others

    def spelt(self, sentence: str) -> str:
        sentence = re.sub(r"[’`]", "'", sentence)
        sentence = re.sub(r"[A-Z][\w-]*(?::? (?:[A-Z][\w-]*|of|the))*", self._with_names, sentence)
        sentence = self._character.sub("self", sentence).lower()
        sentence = re.sub(rf"\b(?:{'|'.join(_DIGITS)})\b", lambda found: _DIGITS[found[0]], sentence)
        for pattern, spelling in _SPELLINGS:
            sentence = re.sub(pattern, spelling, sentence)
        return re.sub(r"\blv (\d) (\w+)|\b(\w+) lv (\d)", _state, _states_after_verbs(sentence))

    def named(self, mark: str) -> str:
        """The ability or passive that a mark such as `@2` stands for."""
        return self._others[int(mark.removeprefix("@"))]

    def _with_names(self, found: re.Match[str]) -> str:
        """Marks the card's own entries in a run of capitalized words, the longest name first."""
        words, marked = found[0].split(), []
        while words:
            marks = ((size, self._mark(" ".join(words[:size]))) for size in range(min(len(words), 6), 0, -1))
            size, mark = next(((size, mark) for size, mark in marks if mark), (1, words[0]))
            marked.append(mark)
            words = words[size:]
        return " ".join(marked)

    def _mark(self, run: str) -> str:
        if run.lower() in _GAME_WORDS or plain(run) in spellings(STATES):
            return ""
        for mark, name in (
            ("this", self._own),
            *((f"@{place}", it) for place, it in enumerate(self._others)),
        ):
            for spelling in (name, name.rpartition(": ")[2]):
                same_length = len(run.split()) == len(spelling.split()) > 2
                if run == spelling or (same_length and get_close_matches(run, [spelling], cutoff=0.92)):
                    return mark
        return ""


def _states_after_verbs(sentence: str) -> str:
    """Puts "Lv 2 Doom" the other way round, so that the word before it is not taken for the state."""
    return re.sub(
        r"\b(\w+ )?lv (\d) (\w+)",
        lambda it: (
            f"{it[1] or ''}{it[3]} lv {it[2]}"
            if state_named(it[3]) and not state_named(it[1] or "")
            else it[0]
        ),
        sentence,
    )


def _state(found: re.Match[str]) -> str:
    state = state_named(found[2] or found[3])
    return f"{state}#{found[1] or found[4]}" if state else found[0]
