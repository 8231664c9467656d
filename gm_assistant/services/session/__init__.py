"""The step in hand: from an action to a command, and the questions that it asks."""
