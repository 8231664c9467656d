"""An action's picks on the surface, and the keys that change them."""

from collections.abc import Callable
from functools import partial
from typing import Any

from PySide6.QtCore import QRect

from gm_assistant.rules.core.answers import Option
from gm_assistant.rules.core.dice import Tweaks
from gm_assistant.services.session import composing
from gm_assistant.services.session.composing import Outlook, Plan
from gm_assistant.text.catalog import tr
from gm_assistant.text.keyboard import written
from gm_assistant.text.percent import percent
from gm_assistant.text.sentences import reasons_text, say
from gm_assistant.views.core.form import FlagPick, OptionPick, Pick, TargetPick, TextPick
from ui.fight.aiming import NumberKeys, next_share, toggled
from ui.fight.composer import Composer
from ui.fight.surface import FormSurface
from ui.theme.look import px
from ui.widgets.buttons import Face
from ui.widgets.keys import is_digit
from ui.widgets.labels import cited, markup
from ui.widgets.painting import width

_TARGETS_SHOWN = 12


def _titled(pick: Pick) -> str:
    return f"{pick.title}  [{written(pick.key)}]" if pick.key else pick.title


class Picks:
    def __init__(self, surface: FormSurface, composer: Composer, on_change: Callable[[], None]) -> None:
        self._surface = surface
        self._composer = composer
        self._on_change = on_change
        self._numbers = NumberKeys()
        self.barred: list[str] = []  # why each option that is not chosen is not allowed

    def press(self, key: str) -> bool:
        composer, aimed = self._composer, self._composer.target_pick
        if aimed and is_digit(key):
            fight = composer.play.fight
            targets = self._numbers.press(key, fight, self._own(aimed), aimed.many, aimed.among)
            if targets is not None:
                self._set(aimed, targets)
            return True
        self._numbers.finish()
        if aimed and key in ("/", "Backspace", ","):
            if key == "/" and aimed.shares:
                self._set(aimed, next_share(aimed.value))
            elif key == "Backspace":
                self._set(aimed, dict(list(aimed.value.items())[:-1]))
            return True
        for pick in composer.form.picks:
            options = pick.options if isinstance(pick, OptionPick) else ()
            if option := next((option for option in options if option.key == key), None):
                self._set(pick, option.value)
                return True
            if pick.key == key:
                self.turn_to(pick)
                return True
        return key in ("Left", "Right") and self.step_option(1 if key == "Right" else -1)

    def turn_to(self, pick: Pick) -> None:
        if isinstance(pick, OptionPick):
            self.step_option(1, pick)
        elif isinstance(pick, FlagPick):
            self._set(pick, not pick.value)
        elif isinstance(pick, TargetPick):
            self._composer.aim = pick.name
            self._surface.setFocus()
            self._on_change()
        else:
            self._surface.focus(pick.name)

    def step_option(self, by: int, pick: OptionPick | None = None) -> bool:
        pick = pick or next((it for it in self._composer.form.picks if isinstance(it, OptionPick)), None)
        if pick:
            values = [option.value for option in pick.options]
            self._set(pick, values[(values.index(pick.value) + by) % len(values)])
        return pick is not None

    def click(self, id: str) -> bool:
        aimed = self._composer.target_pick
        if aimed is None or (aimed.among is not None and id not in aimed.among):
            return False
        self._set(aimed, toggled(self._own(aimed), id, aimed.many))
        return True

    def draw(self, tweaks: Tweaks) -> None:
        surface, before, self.barred = self._surface, None, []
        picks = self._composer.form.picks
        for place, pick in enumerate(picks):
            self._draw_remarks(place)
            if type(pick) is not before or isinstance(pick, TargetPick):
                surface.new_line(8)
            before = type(pick)
            if isinstance(pick, OptionPick):
                self._draw_options(pick, tweaks)
            elif isinstance(pick, TargetPick):
                self._draw_targets(pick)
            elif isinstance(pick, TextPick):
                self._draw_text(pick)
            else:
                face = Face(
                    f"{'☑' if pick.value else '☐'} {pick.title}",
                    pick.key,
                    "chosen" if pick.value else "plain",
                )
                surface.button(face, partial(self.turn_to, pick), tab=not pick.key)
        self._draw_remarks(len(picks))

    def _draw_remarks(self, place: int) -> None:
        form = self._composer.form
        for number, remark in enumerate(form.remarks):
            if form.remark_places[number] == place:
                self._surface.paragraph(f"remark:{number}", cited(remark))

    def _own(self, pick: TargetPick) -> dict[str, Any]:
        """The first target that the GM names takes the place of a preselected one."""
        return pick.value if pick.name in self._composer.picked or self._composer.question else {}

    def _set(self, pick: Pick, value: Any) -> None:
        self._composer.pick(pick.name, value, remember=not isinstance(pick, TextPick))
        self._on_change()

    def _title(self, pick: Pick, with_odds: bool = False) -> None:
        odds = [tr("fight.chances_to_hit")] if with_odds else []
        if self._composer.question:
            self._surface.paragraph("prompt", markup(pick.title), "large")
            for it in odds:
                self._surface.caption(it)
        else:
            self._surface.caption(" · ".join([_titled(pick), *odds]))

    def _draw_options(self, pick: OptionPick, tweaks: Tweaks) -> None:
        surface, composer = self._surface, self._composer
        ruleset, fight = composer.play.system.ruleset, composer.play.fight
        plans: list[Plan | None] = [None] * len(pick.options)
        if question := composer.question:
            outlooks = [composing.outlook_midway(question, it.value, tweaks) for it in pick.options]
        else:
            if pick.weighed and composer.plan:
                plans = list(composing.alternatives(ruleset, fight, composer.plan, pick, composer.picked))
            outlooks = [composing.outlook(ruleset, fight, it, tweaks) if it else Outlook() for it in plans]
        as_cards = any(outlook.odds for outlook in outlooks)
        self._title(pick, as_cards)
        across = min(len(plans), 4)
        wide = (surface.width() - px(6) * (across - 1)) // across if as_cards else 0
        for option, plan, outlook in zip(pick.options, plans, outlooks, strict=True):
            face = _option_face(option, plan, outlook, as_cards)
            if face.barred and option.value != pick.value and not composer.reasons:
                self.barred.append(f"{face.label}: {face.hint.partition('; ')[0]}")
            face = face._replace(tone="chosen" if option.value == pick.value else "plain")
            surface.button(
                face, partial(self._set, pick, option.value), wide=wide, tab=not pick.key and not option.key
            )

    def _draw_targets(self, pick: TargetPick) -> None:
        surface, who = self._surface, self._composer.play.fight.who
        aimed = pick is self._composer.target_pick
        if self._composer.question:
            self._title(pick)
        title = tr("tools.targets") if self._composer.question else _titled(pick)
        surface.text(title, "caption", "accent" if aimed else "muted")
        named = [(who[id], share) for id, share in pick.value.items() if id in who]
        for one, share in named[-_TARGETS_SHOWN:]:
            name = one.name if share == "whole" else f"{one.name}: {tr(f'share.{share}')}"
            after = next_share(pick.value, one.id) if pick.shares else toggled(pick.value, one.id, True)
            hint = tr("fight.click_share" if pick.shares else "fight.click_remove")
            surface.button(Face(name, str(one.number), "chosen", hint=hint), partial(self._set, pick, after))
        if len(named) > _TARGETS_SHOWN:
            surface.text(tr("players.more", count=len(named) - _TARGETS_SHOWN), ink="muted")
        if not aimed:
            surface.button(
                Face(tr("fight.change") if named else pick.empty or "…"),
                partial(self.turn_to, pick),
                tab=True,
            )
            return
        if not named and not pick.required:
            surface.text(pick.empty or tr("tools.nobody"))
        # Only from ten combatants on can 1 and 2 be taken for 12.
        commas = pick.many and not named and self._composer.play.fight.joined > 9
        hint = "share_keys" if pick.shares and named else "many_keys" if commas else "one_key"
        surface.text(tr(f"fight.{hint}"), "small", "muted")

    def _draw_text(self, pick: TextPick) -> None:
        surface, title = self._surface, _titled(pick)
        least = 76 if pick.numeric else 140 if pick.hint else 290
        rect = surface.take(max(px(least), width(title, "caption"), width(pick.hint) + px(24)), px(47))
        surface.write(QRect(rect.x(), rect.y(), rect.width(), px(16)), title, "caption", "muted")
        kind, place = "number" if pick.numeric else "text", rect.adjusted(0, px(17), 0, 0)
        surface.field(pick.name, kind, place, pick.value, partial(self._set, pick), pick.title, pick.hint)


def _option_face(option: Option, plan: Plan | None, outlook: Outlook, as_card: bool) -> Face:
    reasons = [*option.reasons, *(plan.reasons if plan else ())]
    note, figure = say(option.note), "–" if as_card else ""
    if odds := outlook.odds:
        figure = percent(odds.hit)
        chances = tr("fight.fells", chance=percent(odds.down))
        note = f"{chances}\n{note}" if note else chances
    if as_card:
        note += "\n" * (1 - note.count("\n"))
    return Face(say(option.label), option.key, "plain", bool(reasons), note, figure, reasons_text(reasons))
