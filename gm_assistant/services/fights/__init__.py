"""Encounters and their stored steps, and the party between them."""
