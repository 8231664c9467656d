"""Odds of a scenario's step, and the simulator."""
