"""The app as a player of Anima Tactics."""
