"""Anima Tactics' own widgets: the character's card, and the turn panel."""

from importlib import import_module

from ui.systems import Screens

# Each is imported when first shown, which keeps it out of start-up.
SCREENS = Screens(
    sheet=lambda record, desk: import_module("ui.anima.sheet").lay_out(record, desk),
    shelves=lambda desk: import_module("ui.anima.sheet").shelves(desk),
    turn_panel=lambda: import_module("ui.anima.sides").SidesPanel(),
)
