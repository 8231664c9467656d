"""Rosters as tables: CSV, TSV, XLSX and pasted cells."""
