"""The main window, and all that is not one screen's own."""
