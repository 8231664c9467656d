"""Anima Tactics, one file for each chapter of its rules."""
