"""Bringing rosters in, and taking sheets and logs out."""
