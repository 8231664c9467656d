"""An action's picks on the surface, and the keys that change them."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QRect

from gm_assistant.rules.core.answers import Shares
from gm_assistant.services.session.composer import Composer
from gm_assistant.text.catalog import tr
from gm_assistant.text.keyboard import written
from gm_assistant.views.core.form import FlagPick, FormulaUse, OptionPick, Pick, TargetPick, TextPick
from ui.fight.aiming import NumberKeys, next_share, toggled, without_last
from ui.fight.option_faces import card_widths, option_face
from ui.fight.surface import Field, FormSurface
from ui.theme.look import px
from ui.widgets.buttons import Face
from ui.widgets.keys import is_digit
from ui.widgets.labels import cited, markup
from ui.widgets.painting import width

_TARGETS_SHOWN = 12


def _titled(pick: Pick) -> str:
    return f"{pick.title}  [{written(pick.key)}]" if pick.key else pick.title


class Picks:
    def __init__(self, surface: FormSurface, composer: Composer, tell: Callable[[str], object]) -> None:
        self._surface = surface
        self._composer = composer
        self._tell = tell
        self._numbers = NumberKeys()
        self._rollers: dict[str, str] = {}  # whose names each formula field last offered
        self.barred: list[str] = []  # why each option that is not chosen is not allowed

    @property
    def tool_field(self) -> TextPick | None:
        """The field that a GM's tool is mainly about: the first that it lacks, or else its number."""
        composer = self._composer
        if not self._is_tool():
            return None
        texts = [pick for pick in composer.form.picks if isinstance(pick, TextPick)]
        lacking = [pick for pick in texts if pick.required and not pick.value]
        numbers = [pick for pick in texts if pick.numeric or pick.signed]
        return next(iter(lacking or numbers), None)

    @property
    def search(self) -> TextPick | None:
        return next((it for it in self._composer.form.picks if isinstance(it, TextPick) and it.search), None)

    def aims(self, key: str, searched: str) -> bool:
        """In a search, a digit is a target unless it goes on from a space, a sign or a number."""
        if self._composer.target_pick is None:
            return False
        if is_digit(key) or key == ",":
            return not searched or searched[-1].isalpha()
        return key == "Backspace" and not searched

    @property
    def holds_target(self) -> bool:
        """A tool that is opened on someone selected stays hers, and digits go to its field."""
        draft, aimed = self._composer.draft, self._composer.target_pick
        if not (draft.singled_out and aimed and aimed.value) or draft.choices.aim or self.search:
            return False
        return aimed is draft.form.picks[0] and self.tool_field is not None

    def press(self, key: str) -> bool:
        composer, aimed = self._composer, self._composer.target_pick
        if aimed and is_digit(key) and not self.holds_target:
            self._aim_by_number(aimed, key)
            return True
        self.end_number()
        if aimed and key in ("/", "Backspace", ","):
            self._edit_targets(aimed, key)
            return True
        for pick in composer.form.picks:
            options = pick.options if isinstance(pick, OptionPick) else ()
            if option := next((option for option in options if option.key == key), None):
                self._choose(pick, option.value)
                return True
            if pick.key == key:
                self.turn_to(pick)
                return True
        return key in ("Left", "Right") and self.step_option(1 if key == "Right" else -1)

    def end_number(self) -> None:
        self._numbers.finish()

    def leave_field(self) -> None:
        self._composer.cursor = ""
        self._surface.setFocus()

    def turn_to(self, pick: Pick) -> None:
        if isinstance(pick, OptionPick):
            self.step_option(1, pick)
        elif isinstance(pick, FlagPick):
            self._set(pick, not pick.value)
        elif isinstance(pick, TargetPick):
            self.leave_field()
            self._composer.aim(pick.name)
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

    def draw(self) -> None:
        surface, before, self.barred = self._surface, None, []
        picks = self._composer.form.picks
        for place, pick in enumerate(picks):
            self._draw_remarks(place)
            if type(pick) is not before or isinstance(pick, TargetPick):
                surface.new_line(8)
            before = type(pick)
            if isinstance(pick, OptionPick):
                self._draw_options(pick)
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
                said = f"<b>{cited(remark, 'harm')}</b>" if remark in form.warnings else cited(remark)
                self._surface.paragraph(f"remark:{number}", said)

    def _is_tool(self) -> bool:
        plan = self._composer.plan
        return plan is not None and plan.action.group == "gm" and not self._composer.midway

    def _aim_by_number(self, pick: TargetPick, digit: str) -> None:
        composer, fight = self._composer, self._composer.fight
        targets = self._numbers.press(digit, fight, self._own(pick), pick.many, pick.among)
        if targets is None:
            return
        self._set(pick, targets)
        dropped = fight.present([id for id in pick.value if id not in targets])
        added = fight.present([id for id in targets if id not in pick.value])
        # The digit may have been meant for the tool's number.
        if composer.plan and self._is_tool() and not self.search and dropped and added:
            names = {"name": added[0].name, "former": dropped[0].name}
            self._tell(tr("fight.re_aimed", action=composer.plan.action.label, **names))

    def _edit_targets(self, pick: TargetPick, key: str) -> None:
        if key == "/":
            if pick.shares:
                self._set(pick, next_share(pick.value))
            return
        if self.holds_target:
            self._set(pick, pick.value)
            self.turn_to(pick)
        if key == "Backspace":
            self._set(pick, without_last(pick.value))

    def _own(self, pick: TargetPick) -> Shares:
        """The first target that the GM names takes the place of a preselected one."""
        composer = self._composer
        return (
            pick.value
            if composer.shown is not composer.draft or pick.name in composer.draft.choices.picked
            else {}
        )

    def _set(self, pick: Pick, value: object) -> None:
        self._composer.pick(pick.name, value, remember=not isinstance(pick, TextPick))

    def _choose(self, pick: Pick, value: object) -> None:
        """An option that brings a field to fill in leads to it, or the text would be taken for keys."""
        before = {it.name for it in self._composer.form.picks}
        self._set(pick, value)
        lacking = next(iter(self._composer.form.missing), None)
        if isinstance(lacking, TextPick) and lacking.name not in before:
            self.turn_to(lacking)

    def _title(self, pick: Pick, with_odds: bool = False) -> None:
        odds = [tr("fight.chances_to_hit")] if with_odds else []
        if self._composer.question:
            self._surface.paragraph("prompt", markup(pick.title), "large")
            for it in odds:
                self._surface.caption(it)
        else:
            self._surface.caption(" · ".join([_titled(pick), *odds]))

    def _draw_options(self, pick: OptionPick) -> None:
        surface, composer = self._surface, self._composer
        weighed = composer.weigh(pick)
        as_cards = any(outlook.odds for _, outlook in weighed)
        self._title(pick, as_cards)
        faces = [
            option_face(option, plan, outlook, as_cards)
            for option, (plan, outlook) in zip(pick.options, weighed, strict=True)
        ]
        widths = card_widths(faces, surface.width()) if as_cards else [0] * len(faces)
        for option, face, wide in zip(pick.options, faces, widths, strict=True):
            if face.barred and option.value != pick.value and not composer.reasons:
                self.barred.append(f"{face.label}: {face.hint.partition('; ')[0]}")
            face = face._replace(tone="chosen" if option.value == pick.value else "plain")
            surface.button(
                face,
                partial(self._choose, pick, option.value),
                wide=wide,
                tab=not pick.key and not option.key,
            )

    def _draw_targets(self, pick: TargetPick) -> None:
        surface, who = self._surface, self._composer.fight.who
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
        commas = pick.many and not named and self._composer.fight.joined > 9
        hint = "many_keys" if commas else "one_key"
        if self.holds_target:
            hint = "held_keys"
        elif pick.shares and named:
            hint = "share_keys"
        surface.aside(tr(f"fight.{hint}"))

    def _draw_text(self, pick: TextPick) -> None:
        surface, title = self._surface, _titled(pick)
        if pick.numeric:
            kind, least = ("change" if pick.signed else "number"), 76
        else:
            kind, least = "text", (190 if pick.formula else 140 if pick.hint else 290)
        rect = surface.take(max(px(least), width(title, "caption"), width(pick.hint) + px(24)), px(47))
        surface.write(QRect(rect.x(), rect.y(), rect.width(), px(16)), title, "caption", "muted")
        place = rect.adjusted(0, px(17), 0, 0)
        edited = partial(self._set, pick)
        field = surface.field(
            pick.name, kind, place, pick.value, edited, pick.title, pick.hint, is_default=pick.hint_is_default
        )
        if pick.formula:
            self._help_with(field, pick.formula)

    def _help_with(self, field: Field, use: FormulaUse) -> None:
        from gm_assistant.views.core.formula_help import fight_scope
        from ui.widgets.formula_field import FormulaHelper

        play = self._composer.play
        scope = partial(fight_scope, play.system.ruleset, play.fight, use.roller, check=use.check)
        helper = field.findChild(FormulaHelper) or FormulaHelper(field, scope, beside=True)
        helper.scope = scope
        if self._rollers.setdefault(field.id, use.roller) != use.roller:
            self._rollers[field.id] = use.roller
            helper.follow_scope()
