"""The forms of a Skill, a power, an item and a condition, on a sheet and in the library alike."""

from collections.abc import Mapping
from functools import partial
from typing import Any, Literal, get_args

from PySide6.QtWidgets import QWidget

from gm_assistant.rules.core.geometry.layout import SHAPES
from gm_assistant.rules.core.model import fold
from gm_assistant.rules.irn.derived import RUSSIAN_NAMES
from gm_assistant.rules.irn.effects import Bonus, Deed
from gm_assistant.text.catalog import tr
from gm_assistant.text.problems import Problem
from ui.irn.surroundings import Surroundings
from ui.roster.entry_form import EntryForm
from ui.widgets.formula_field import FormulaLine
from ui.widgets.labels import label
from ui.widgets.layout import Flow, Panel, column, holder, row
from ui.widgets.name_fields import AmountsLine, NameLine
from ui.widgets.parts import Flag, Line, OneOf, Part, Prose, Record, SomeOf


def title(field: str) -> str:
    return tr(f"irn_sheet.{field}")


def _line(record: Record, field: str, wide: int, empty: str = "", hint: str = "") -> Line:
    return record.add(field, Line(title(field), wide, empty=empty, hint=hint and title(hint)))


def _kind(*kinds: str) -> OneOf:
    return OneOf(title("kind"), {kind: title(f"kind_{kind}") for kind in kinds})


def _level(widget: QWidget) -> QWidget:
    return holder(column(label(" ", "small"), widget, gap=0))


def _bonus(heading: str = "bonus") -> Record:
    bonus = Record()
    lines = [bonus.add(it, Line(title(f"bonus_{it}"), 52, empty="±0")) for it in Bonus.model_fields]
    bonus.setLayout(column(label(title(heading), "small", "accent"), Flow(*lines), gap=0))
    return bonus


class _CostLine(AmountsLine):
    def has(self, folded: str, known: set[str]) -> bool:
        return folded in known or folded in ("life", "жизнь")

    def written(self, value: Mapping[str, int]) -> str:
        return super().written({title("life").lower() if it == "life" else it: n for it, n in value.items()})


class _AreaFields(Record):
    """A shape without a size is no area."""

    def __init__(self) -> None:
        super().__init__()
        shape = self.add("shape", OneOf(tr("map_ui.area"), {it: tr(f"map_ui.{it}") for it in SHAPES}))
        self.setLayout(row(shape, self.add("size", Line(tr("map_ui.size"), 56, hint=tr("map_ui.size_hint")))))

    def get(self) -> dict[str, Any] | None:
        return super().get() if self.filled() else None

    def filled(self) -> bool:
        return self.parts["size"].filled()


class _Form(EntryForm):
    def __init__(self, around: Surroundings) -> None:
        super().__init__()
        self._around = around

    def _offered(self, parts: Mapping[str, Part]) -> list[Part]:
        return [self.offer(field, part, title(field)) for field, part in parts.items()]

    def _range(self) -> Part:
        line = Line(tr("map_ui.range"), 70, empty="–", hint=tr("map_ui.range_hint"))
        return self.offer("range", line, tr("map_ui.range"))

    def _formula(self, field: str, wide: int, *, strike: bool = False, empty: str = "") -> FormulaLine:
        def typed(name: str) -> Any:
            return self.parts[name].get() if name in self.parts else None

        return FormulaLine(
            title(field),
            lambda: self._around.scope(rank=typed("rank"), skill=typed("skill"), strike=strike),
            wide,
            empty=empty,
            hint=title("formula_hint"),
        )

    def _lacks(self, what: str) -> str:
        return f"irn_sheet.no_{what}" + ("" if self._around.sheet else "_anywhere")

    def _skill(self, heading: str) -> NameLine:
        hint = title(f"{heading}_hint")
        return NameLine(title(heading), self._around.skills, 150, lacking=self._lacks("skill"), hint=hint)

    def _cost(self) -> dict[str, Part]:
        known, hint = self._around.payables, title("cost_hint")
        return {"cost": _CostLine(title("cost"), known, 170, lacking=self._lacks("payable"), hint=hint)}

    def _harm(self) -> dict[str, Part]:
        around = self._around
        return {
            "damage_type": NameLine(title("damage_type"), around.damage_types, 110, hint=title("type_hint")),
            "inflicts": NameLine(
                title("inflicts"),
                around.conditions,
                170,
                lacking="irn_sheet.no_condition",
                hint=title("inflicts_hint"),
            ),
        }


class SkillForm(_Form):
    def __init__(self, around: Surroundings) -> None:
        super().__init__(around)
        main = (
            _line(self, "name", 190),
            _line(self, "rank", 50, "0"),
            _line(self, "attacks", 50, "1"),
            self.add("damage", self._formula("damage", 150, strike=True, empty="0")),
            self.add("kind", _kind("combat", "magic", "other")),
        )
        (bonus,) = self._offered({"bonus": _bonus()})
        rare = self._offered(self._cost() | self._harm())
        self.setLayout(column(Flow(*main, *rare, self._range(), _level(self.more)), bonus, gap=2))

    def applies(self, name: str) -> bool:
        return name == "bonus" or self.parts["kind"].get() == "combat"


class PowerForm(_Form):
    def __init__(self, around: Surroundings, kind: Literal["irn", "spell", "use"]) -> None:
        super().__init__(around)
        main: list[QWidget] = []
        if kind != "use":
            time = "casting_time" if kind == "spell" else "delay"
            main += [_line(self, "name", 190), _line(self, time, 76, title("at_once"), "time_hint")]
        main += [
            self.add("damage", self._formula("damage", 110)),
            self.add("heal", self._formula("heal", 90)),
            _line(self, "difficulty", 56, "–"),
            self.add("aimed", Flag(title("aimed"), level=True)),
        ]
        main += self._offered(
            {
                "rank": Line(title("rank"), 44, empty="0"),
                "ignores_armor": Flag(title("ignores_armor"), level=True),
                **({"kind": _kind("spell", "prayer")} if kind == "spell" else {}),
                "rounds": Line(title("rounds"), 56, empty="1", hint=title("time_hint")),
            }
        )
        text = self.add("text", Prose("", 1, empty=title("text")))
        (bonus,) = self._offered({"bonus": _bonus()})
        main += self._offered({**self._cost(), "skill": self._skill("skill"), **self._harm()})
        targets = Line(title("usual_targets"), 56, empty="1", hint=title("usual_targets_hint"))
        main += self._offered({"usual_targets": targets})
        main += [self._range(), self.offer("area", _AreaFields(), tr("map_ui.area"))]
        fields = column(Flow(*main), bonus, row((text, 1), self.more), gap=4)
        if kind == "use":
            fields = column(Panel(label(title("use"), "small", "accent"), fields, gap=0, margin=6))
        self.setLayout(fields)

    def is_common(self, name: str) -> bool:
        if name == "cost":
            return "casting_time" in self.parts and self._around.has_reserves()
        if name == "rank":
            typed = fold(" ".join(self.parts[it].get() or "" for it in ("damage", "heal")))
            return "rank" in typed or RUSSIAN_NAMES["rank"] in typed
        return name == "rounds" and self.parts["bonus"].filled()

    def applies(self, name: str) -> bool:
        return name != "rank" or not self.parts["skill"].filled()


class _UseForm(PowerForm):
    """With nothing in it there is no use, unless the item came with one that does nothing."""

    def __init__(self, around: Surroundings) -> None:
        super().__init__(around, "use")
        self._bare = False

    def get(self) -> dict[str, Any] | None:
        fields = {name: it for name, it in (super().get() or {}).items() if it is not False}
        return fields if fields or self._bare else None

    def put(self, value: Mapping[str, Any] | None) -> None:
        super().put(value)
        self._bare = value == {}

    def filled(self) -> bool:
        return self.get() is not None


class ItemForm(_Form):
    def __init__(self, around: Surroundings) -> None:
        super().__init__(around)
        main: list[QWidget] = [_line(self, "name", 190)]
        if around.sheet:
            worn = Flag(title("worn"), level=True, hint=title("worn_hint"))
            main += [_line(self, "count", 56, "1"), self.add("worn", worn)]
        main += [self.offer("skill", self._skill("weapon"), title("weapon"))]
        use = self.offer("use", _UseForm(around), title("use"))
        bonus = self.offer("bonus", _bonus("worn_bonus"), title("worn_bonus"))
        main += self._offered({"damage": self._formula("damage", 130, strike=True), **self._harm()})
        text = self.add("text", Prose("", 1, empty=title("item_text")))
        self.setLayout(column(Flow(*main), bonus, use, row((text, 1), self.more), gap=4))

    def is_common(self, name: str) -> bool:
        return name == "damage" or (name == "skill" and self.parts["damage"].filled())

    def applies(self, name: str) -> bool:
        return name not in ("damage", "damage_type", "inflicts") or self.parts["skill"].filled()

    def blame(self, problems: list[Problem]) -> list[Problem]:
        # The one fault of an item as a whole is damage without a Skill.
        return super().blame([Problem(it.place or ("skill",), it.message) for it in problems])


class ConditionForm(_Form):
    def __init__(self, around: Surroundings) -> None:
        super().__init__(around)

        def formula(field: str, heading: str, hint: str = "each_round_hint") -> FormulaLine:
            return self.add(field, FormulaLine(title(heading), around.scope, 130, hint=title(hint)))

        def flag(field: str) -> Flag:
            return self.add(field, Flag(title(field), hint=title(f"{field}_hint")))

        main = (
            _line(self, "name", 190),
            self.add(
                "rounds", Line(title("lasts"), 120, empty=title("until_ended"), hint=title("time_hint"))
            ),
            formula("damage", "damage_each_round"),
            formula("heal", "heal_each_round"),
            formula("at_life", "at_life", "at_life_hint"),
        )
        bonus = self.add("bonus", _bonus("bonus_or_penalty"))
        bars = self.add("bars", SomeOf({deed: title(f"bars_{deed}") for deed in get_args(Deed)}))
        flags = Flow(flag("stacks"), flag("from_next_round"), gap=14)
        checks = self._offered({field: self._check(field) for field in ("resist", "save")})
        text = self.add("text", Prose("", 1, empty=title("text")))
        barred = column(label(title("bars"), "small", "accent"), bars, gap=2)
        self.setLayout(column(Flow(*main), bonus, barred, flags, *checks, row((text, 1), self.more), gap=8))

    def _check(self, field: str) -> Record:
        record = Record()
        scope = partial(self._around.any_scope, check=True)
        check = record.add("check", FormulaLine(title("check"), scope, 260, hint=title("check_hint")))
        fields = Flow(check, _line(record, "difficulty", 70, "0"))
        record.setLayout(column(label(title(field), "small", "accent"), fields, gap=0))
        return record
