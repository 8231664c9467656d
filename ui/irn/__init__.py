"""Irn's own widgets: the sheet, and the form that begins a round."""

from importlib import import_module

from ui.systems import Screens

# Each is imported when first shown, which keeps it out of start-up.
SCREENS = Screens(
    sheet=lambda record, desk: import_module("ui.irn.sheet").lay_out(record, desk),
    shelves=lambda desk: import_module("ui.irn.sheet").shelves(desk),
    forms={"begin_round": lambda: import_module("ui.irn.round_form").RoundForm()},
)
