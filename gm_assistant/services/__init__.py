"""All that the window and the commands call."""
