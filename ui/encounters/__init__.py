"""Preparing encounters, and reading finished ones."""
