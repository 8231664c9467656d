"""The encounter simulator's dialog."""
