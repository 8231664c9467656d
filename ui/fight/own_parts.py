"""The released home of the base classes that a rule system's own widgets derive from."""

from ui.widgets.own_parts import ActionForm, TurnPanel

__all__ = ["ActionForm", "TurnPanel"]
