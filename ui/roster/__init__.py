"""The roster screen and the sheet editor."""
