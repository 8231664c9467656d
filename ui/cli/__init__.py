"""The entry point and the commands that need no window."""
