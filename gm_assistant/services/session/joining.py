"""Throwing someone into a fight, or an encounter, by typing "five bandits"."""

import re
from functools import partial

from gm_assistant.rules.core.answers import Option
from gm_assistant.rules.core.commands import Command
from gm_assistant.rules.core.events import Refused, Word
from gm_assistant.rules.core.model import Model, Name, Positive, fold
from gm_assistant.services.fights.lineups import join_command
from gm_assistant.services.fights.play import Play
from gm_assistant.services.library.roster import Roster, RosterEntry
from gm_assistant.text.catalog import LANGUAGES, template, tr
from gm_assistant.text.collation import searchable
from gm_assistant.views.core.form import Action, Form

_OFFERED = 5
_LONGEST_ENDING = 3
_FLEETING_VOWEL = re.compile("(?<=.)[ео](?=.$)")
_CASE_ENDINGS = ("а", "я", "ы", "и", "ов", "ев", "ей")
_PLURALS = (("ves", "f"), ("ches", "ch"), ("xes", "x"), ("ss", "ss"), ("s", ""), ("men", "man"), ("ов", ""))


class _Newcomer(Model):
    name: Name
    life: Positive


def how_many(text: str) -> tuple[int, str]:
    """ "5 bandits", "five bandits" and "bandit x5" are all five of the rest."""
    words = text.split()
    numbers = {
        spelling: number
        for language in LANGUAGES
        for number, spellings in enumerate((template("app.numbers", language) or "").split(), 1)
        for spelling in spellings.split("/")
    }
    if len(words) > 1:
        first, last = fold(words[0]), fold(words[-1])
        if first in numbers:
            return numbers[first], " ".join(words[1:])
        if _is_count(first.rstrip("xх×*")):
            return int(first.rstrip("xх×*")), " ".join(words[1:])
        if _is_times(last):
            return int(last[1:]), " ".join(words[:-1])
    return 1, " ".join(words)


def count_and_name(roster: Roster, text: str) -> tuple[int, str]:
    """As `how_many`, except that a sheet's own name, such as Two Headed Troll, holds no count."""
    count, rest = how_many(text)
    whole = " ".join(text.split())
    if rest == whole:
        return 1, whole
    if _is_a_sheet(roster, whole):
        return 1, whole
    name, _, last = whole.rpartition(" ")
    if _is_times(last) and _is_a_sheet(roster, name):
        return int(last[1:]), name
    typed = _plain(whole)
    begins_a_name = any(_plain(entry.name).startswith(typed) for entry in roster.search(typed))
    if begins_a_name and not _is_a_sheet(roster, rest):
        return 1, whole
    return count, rest


def _is_a_sheet(roster: Roster, name: str) -> bool:
    plain = _plain(name)
    return any(_plain(entry.name) == plain for entry in roster.search(plain))


def _is_times(word: str) -> bool:
    return fold(word)[0] in "xх×*" and _is_count(word[1:])


def _plain(name: str) -> str:
    return " ".join(fold(name).replace("-", " ").split())


def _is_count(word: str) -> bool:
    return word.isdecimal() and len(word) < 7 and int(word) > 0


def likely_sheets(roster: Roster, name: str) -> list[RosterEntry]:
    """Endings are cut off until something is found, so that "wolves" and "волков" find their wolf."""
    words = fold(name).split()
    for cut in range(_LONGEST_ENDING + 1):
        found = roster.search(" ".join(word[: max(3, len(word) - cut)] for word in words))
        if found:
            exact, close = fold(name), searchable(name)
            return sorted(found, key=lambda it: (searchable(it.name) != close, fold(it.name) != exact))
    return [it for it in roster.entries() if all(_is_a_form_of(word, it.name) for word in words)]


def _is_a_form_of(word: str, name: str) -> bool:
    """A Russian noun may lose its last vowel: пёс and пса, лев and львов."""
    word = word.replace("ь", "")
    stem = word[: max(3, len(word) - _LONGEST_ENDING)]
    for part in fold(name).replace("ь", "").split():
        short, lost = _FLEETING_VOWEL.subn("", part)
        if part.startswith(stem) or (lost and word.removeprefix(short) in _CASE_ENDINGS):
            return True
    return False


def singular(plural: str) -> str:
    """A guess from the commonest endings, which the form shows before anyone joins."""
    for ending, instead in _PLURALS:
        if plural.endswith(ending) and len(plural) > len(ending) + 2:
            plural = plural.removesuffix(ending) + instead
            break
    return plural[:1].upper() + plural[1:]


def usual_side(kind: str) -> str:
    return tr("app.party_side" if kind == "pc" else "app.foes_side")


def join_action(play: Play) -> Action:
    return Action("join", tr("fight.join"), "Ins", partial(_join, play), "flow")


def _join(play: Play, form: Form) -> Command:
    typed = form.text("who", tr("tools.who"), required=True, hint=tr("fight.join_hint"))
    count, name = count_and_name(play.campaign.roster, typed)
    found = likely_sheets(play.campaign.roster, name)[:_OFFERED] if name else []
    options = [Option(it.id, it.name, note=Word(f"roster.{it.kind}")) for it in found]
    options.append(Option(0, Word("fight.someone_new")))
    sheet_id = form.option("sheet", tr("fight.join_sheet"), options) if found else 0
    life = None if sheet_id else form.number("life", tr("tools.life"), required=True)
    if count > 1 and not sheet_id and form.flag("one_name", tr("fight.one_name", name=typed), key="F4"):
        count, name = 1, typed

    kind = next((it.kind for it in found if it.id == sheet_id), "npc")
    friendly = {one.side for one in play.fight.who.values() if one.sheet.kind == "pc"}
    sides = play.fight.sides()
    likely = next((side for side in sides if (side in friendly) == (kind == "pc")), usual_side(kind))
    if not friendly and play.fight.turn:
        likely = play.fight.who[play.fight.turn].side  # most likely a summons
    choices = [Option(side, side) for side in dict.fromkeys([*sides, likely])]
    side = form.option(
        "side", tr("tools.side"), [*choices, Option("", Word("fight.new_side"))], likely, key="F2"
    )
    side = side or form.text("new_side", tr("tools.side"), required=True)
    gm_only = form.flag("gm_only", tr("tools.gm_only"), key="F3")
    if form.missing:
        raise Refused([])
    if kind != "template" and any(one.sheet_id == sheet_id for one in play.fight.who.values()):
        form.remark(tr("fight.already_here"))
    if sheet_id:
        if count > 1:
            chosen = next(it for it in found if it.id == sheet_id)
            form.remark(tr("fight.numbered", name=chosen.name, count=count))
        return join_command(play, sheet_id, count, side, gm_only=gm_only)
    newcomer = _Newcomer.model_validate({"name": singular(name) if count > 1 else name, "life": life})
    sheet = play.system.presenter.quick_sheet(newcomer.name, newcomer.life)
    facts = (fact for section in play.system.presenter.sections(sheet) for fact in section.facts)
    form.remark(tr("fight.starts_with", facts=", ".join(f"{label} {value}" for label, value in facts)))
    if count > 1:
        form.remark(tr("fight.numbered", name=sheet.name, count=count))
    return join_command(play, sheet, count, side, gm_only=gm_only)
