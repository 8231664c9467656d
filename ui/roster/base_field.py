"""A sheet's base on a map: a size by its name, or a diameter."""

from gm_assistant.rules.core.geometry.layout import BASE_SIZES
from gm_assistant.text.catalog import tr
from ui.widgets.parts import Line


class BaseLine(Line):
    def __init__(self) -> None:
        super().__init__(tr("map_ui.base"), 96, empty=tr("map_ui.small"), hint=tr("map_ui.base_hint"))

    def get(self) -> str | None:
        text = self.edit.text().strip().lower()
        named = (it for it in BASE_SIZES if text and tr(f"map_ui.{it}").startswith(text))
        return next(named, text or None)

    def put(self, value: object) -> None:
        super().put(tr(f"map_ui.{value}") if value in BASE_SIZES else value)
