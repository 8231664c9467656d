"""Anima Tactics characters from BattleScribe game systems, catalogues and rosters."""
